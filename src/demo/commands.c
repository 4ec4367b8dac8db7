// What a player can do, other than move.
#include "player.h"

#include <string.h>

#include "wend/text/print.h"

#define HOUSE "house"
#define GOLD "gold"

static void look(Player *player, const char *argument G_GNUC_UNUSED) {
    show_room(player);
}

static void quit(Player *player, const char *argument G_GNUC_UNUSED) {
    tell(player, "%s", player->game->phrases->farewell);
    player->quit = true;
}

static void map(Player *player, const char *argument G_GNUC_UNUSED) {
    if (player->maze &&
        (maze_cell(player) != NO_CELL || rooms_include(player->maze->at, player->room)))
        show_maze(player);
    else
        tell(player, "%s", player->game->phrases->no_maze);
}

static void say(Player *player, const char *words) {
    Game *game = player->game;
    tell(player, game->phrases->you_say, words);
    // Mazes and houses are not on the chart, and each player has their own.
    const Map *chart = game->world->chart;
    if (map_room(chart, map_find_id(chart, map_key(game->world->map, player->room))))
        game_announce(game, player->room, player, game->phrases->says, player->name, words);
}

static void help(Player *player, const char *subject) {
    const Game *game = player->game;
    const Feature *topic = world_feature_named(game->world, FEATURE_HELP, subject);
    if (topic) {
        tell(player, "%s", topic->text);
        return;
    }
    tell(player, "%s", game->phrases->commands);
    for (unsigned i = 0; (topic = world_feature(game->world, FEATURE_HELP, i)); i++) {
        if (i == 0)
            tell(player, "%s", game->phrases->help_heading);
        tell(player, "`%-10s` %s", topic->id, topic->name);
    }
}

static void score(Player *player, const char *argument G_GNUC_UNUSED) {
    const Game *game = player->game;
    tell(player, "%s", game->phrases->score_heading);
    const Feature *tag;
    for (unsigned i = 0; (tag = world_feature(game->world, FEATURE_TAG, i)); i++) {
        int64_t value = context_tag(player->context, tag->id);
        g_autofree char *number = g_strdup_printf("%" G_GINT64_FORMAT, value);
        tell(player, game->phrases->score_line, tag->name,
             value < g_strv_length(tag->words) ? tag->words[value] : number);
    }
    const Feature *house = world_feature(game->world, FEATURE_HOUSE, 0);
    if (house) {
        const Room *home = map_room(game->world->map, player->home);
        g_autofree char *name = text_printable(home ? home->name : game->phrases->none);
        tell(player, game->phrases->score_line, house->name, name);
    }
}

static void add_to_tag(Player *player, const char *tag, int64_t amount, int64_t limit) {
    int64_t value = MIN(context_tag(player->context, tag) + amount, limit);
    context_set_tag(player->context, tag, MAX(value, 0), (Lease){0});
}

// No room has more than one thing to open, so any name for it will do.
static void open_something(Player *player, const char *argument G_GNUC_UNUSED) {
    const Phrases *phrases = player->game->phrases;
    int cell = maze_cell(player);
    const Feature *chest = full_chest(player);
    if (chest || (cell != NO_CELL && player->labyrinth.chests[cell])) {
        int gold = chest ? chest->amount : g_rand_int_range(player->luck, 5, 50);
        if (chest)
            g_ptr_array_add(player->opened, (void *)chest);
        else
            player->labyrinth.chests[cell] = false;
        add_to_tag(player, GOLD, gold, INT64_MAX);
        tell(player, phrases->chest_opened, gold);
        return;
    }
    g_autoptr(GArray) exits = exits_here(player);
    for (unsigned i = 0; i < exits->len; i++) {
        const Feature *door = closed_door(player, g_array_index(exits, Exit, i).to);
        if (door) {
            g_ptr_array_add(player->opened, (void *)door);
            tell(player, phrases->door_opened, door->name);
            return;
        }
    }
    tell(player, "%s", phrases->nothing_to_open);
}

static void fight(Player *player, const char *argument G_GNUC_UNUSED) {
    const Game *game = player->game;
    const bool found = blocker_is_here(player);
    if (found)
        player->blocker.until = game->now;
    tell(player, "%s", found ? game->phrases->blocker_beaten : game->phrases->no_enemy);
}

static char *address(const Player *player) {
    return text_printable(context_room(player->context, player->addressee)->name);
}

static void remind_of_parcel(Player *player) {
    g_autofree char *name = address(player);
    tell(player, player->game->phrases->parcel_kept, name);
}

static void deliver(Player *player, const char *argument G_GNUC_UNUSED) {
    const Phrases *phrases = player->game->phrases;
    if (!player->errand) {
        tell(player, "%s", phrases->no_parcel);
    } else if (player->room != player->addressee) {
        remind_of_parcel(player);
    } else {
        add_to_tag(player, GOLD, player->errand->amount, INT64_MAX);
        tell(player, phrases->parcel_paid, player->errand->amount);
        player->errand = NULL;
    }
}

static void give_parcel(Player *player, const Feature *errand) {
    if (player->errand) {
        remind_of_parcel(player);
        return;
    }
    player->errand = errand;
    player->addressee =
        g_array_index(errand->to, RoomId, g_rand_int_range(player->luck, 0, (int)errand->to->len));
    g_autofree char *name = address(player);
    tell(player, player->game->phrases->parcel_given, errand->name, name);
}

static const struct {
    const char *name;
    void (*run)(Player *player, const char *argument);
} commands[] = {
    {"help", help}, {"l", look},  {"look", look},   {"map", map},    {"open", open_something},
    {"quit", quit}, {"say", say}, {"score", score}, {"kill", fight}, {"deliver", deliver},
};

static const Feature *offered(const Player *player, FeatureKind kind, const char *verb) {
    const Feature *offer;
    for (unsigned i = 0; (offer = world_feature(player->game->world, kind, i)); i++)
        if (g_ascii_strcasecmp(offer->command, verb) == 0 &&
            (offer->at->len == 0 || rooms_include(offer->at, player->room)))
            break;
    return offer;
}

static void move_house(Player *player, const Feature *house) {
    RoomId hall = g_array_index(house->to, RoomId, 0);
    player->home = player->room;
    context_drop_set(player->context, HOUSE);
    open_path(player, player->home, "home", hall, HOUSE);
    open_path(player, hall, "out", player->home, HOUSE);
}

void obey(Player *player, const char *command) {
    if (!*command || try_move(player, command))
        return;
    size_t length = strcspn(command, " ");
    g_autofree char *verb = g_strndup(command, length);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (g_ascii_strcasecmp(commands[i].name, verb) == 0) {
            commands[i].run(player, command + length + strspn(command + length, " "));
            return;
        }
    }
    const Feature *offer = offered(player, FEATURE_ERRAND, verb);
    if (offer) {
        give_parcel(player, offer);
        return;
    }
    if ((offer = offered(player, FEATURE_DEED, verb)))
        add_to_tag(player, offer->tag, offer->amount, offer->limit);
    else if ((offer = offered(player, FEATURE_HOUSE, verb)))
        move_house(player, offer);
    tell(player, "%s", offer ? offer->text : player->game->phrases->unknown_command);
}
