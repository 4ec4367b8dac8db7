// Players coming and going, the order of their answers, and what happens by itself.
#include "player.h"

#include <string.h>

#include "wend/text/print.h"

// Wanderers take a step on each beat.
#define BEAT (10 * SECOND)
enum {
    BEATS_PER_CHAT = 4,
    MOST_WAITING = 200,
};

static bool is_held(const Player *player) {
    return player->held_until != NEVER;
}

static void send_out(Player *player) {
    if (!player->quit && !is_held(player))
        show_prompt(player);
    player->listener.text(player->out->str, player->listener.data);
    g_string_truncate(player->out, 0);
}

static void end_answer(Player *player) {
    send_out(player);
    if (player->quit)
        player->listener.quit(player->listener.data);
    else if (!is_held(player))
        player->listener.answered(player->listener.data);
}

void game_announce(Game *game, RoomId room, const Player *except, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    for (unsigned i = 0; i < game->players->len; i++) {
        Player *player = game->players->pdata[i];
        if (player == except || player->quit || is_held(player) ||
            (room != NO_ROOM && player->room != room))
            continue;
        show_interruption(player);
        tell(player, "%s", line);
        send_out(player);
    }
}

static void answer(Player *player, const char *line) {
    if (strlen(line) > GAME_LINE_LIMIT) {
        tell(player, "%s", player->game->phrases->too_long);
    } else {
        g_autofree char *command = text_printable(line);
        obey(player, g_strstrip(command));
    }
    end_answer(player);
}

void game_command(Player *player, const char *line) {
    if (player->quit || player->waiting.length == MOST_WAITING)
        return;
    if (!is_held(player))
        player->held_until = roll_hazard(player, HAZARD_LAG) ?: NEVER;
    if (!is_held(player)) {
        answer(player, line);
        return;
    }
    g_queue_push_tail(&player->waiting, g_strndup(line, GAME_LINE_LIMIT + 1));
    if (player->waiting.length == MOST_WAITING) {
        tell(player, "%s", player->game->phrases->too_many);
        send_out(player);
    }
}

// Each command rolls for lag once, on its turn, so the luck does not depend on how they were timed.
static void release(Player *player) {
    player->held_until = NEVER;
    if (player->far_bank) {
        arrive(player, player->far_bank);
        player->far_bank = NO_ROOM;
        end_answer(player);
    } else {
        g_autofree char *late = g_queue_pop_head(&player->waiting);
        answer(player, late);
    }
    GQueue behind = player->waiting;
    g_queue_init(&player->waiting);
    for (const GList *line = behind.head; line; line = line->next)
        game_command(player, line->data);
    g_queue_clear_full(&behind, g_free);
}

static void wander(Game *game, const Feature *npc, RoomId *place) {
    const Room *room = map_room(game->world->map, *place);
    RoomId next = NO_ROOM;
    int choices = 0;
    for (uint32_t i = 0; i < room->exit_count; i++)
        if (rooms_include(npc->at, room->exits[i].to) &&
            g_rand_int_range(game->random, 0, ++choices) == 0)
            next = room->exits[i].to;
    if (next == NO_ROOM)
        return;
    game_announce(game, *place, NULL, game->phrases->leaves, npc->name);
    game_announce(game, next, NULL, game->phrases->arrives, npc->name);
    *place = next;
}

static void beat(Game *game) {
    const Feature *npc;
    for (unsigned i = 0; (npc = world_feature(game->world, FEATURE_NPC, i)); i++)
        wander(game, npc, &game->npc_rooms[i]);
    unsigned chats = game->world->features[FEATURE_CHAT]->len;
    if (++game->beats % BEATS_PER_CHAT == 0 && chats > 0) {
        const Feature *chat =
            world_feature(game->world, FEATURE_CHAT, (game->beats / BEATS_PER_CHAT - 1) % chats);
        game_announce(game, NO_ROOM, NULL, game->phrases->chats, chat->name, chat->text);
    }
}

void game_advance(Game *game, Micros now) {
    game->now = now;
    for (unsigned i = 0; i < game->players->len; i++) {
        Player *player = game->players->pdata[i];
        if (player->held_until <= now)
            release(player);
    }
    if (game->players->len > 0 && game->next_beat <= now) {
        game->next_beat = now + BEAT;
        beat(game);
    }
}

Micros game_deadline(const Game *game) {
    Micros deadline = game->players->len > 0 ? game->next_beat : NEVER;
    for (unsigned i = 0; i < game->players->len; i++) {
        const Player *player = game->players->pdata[i];
        deadline = MIN(deadline, player->held_until);
    }
    return deadline;
}

static GRand *random_stream(const Game *game, uint32_t stream) {
    const guint32 seeds[] = {game->seed, game->joined, stream};
    return g_rand_new_with_seed_array(seeds, G_N_ELEMENTS(seeds));
}

Player *game_join(Game *game, const PlayerListener *listener) {
    if (game->players->len == 0)
        game->next_beat = game->now + BEAT;
    game->joined++;
    Player *player = g_new(Player, 1);
    *player = (Player){
        .game = game,
        .listener = *listener,
        .name = g_strdup_printf(game->phrases->traveller, game->joined),
        .out = g_string_new(NULL),
        .context = context_new(game->world->map),
        .vitals = {.health = 50, .most_health = 50, .moves = 100, .most_moves = 100},
        .opened = g_ptr_array_new(),
        .luck = random_stream(game, 0),
        .maze_random = random_stream(game, 1),
        .held_until = NEVER,
    };
    g_ptr_array_add(game->players, player);
    for (unsigned i = 0; i < game->world->tags->len; i++) {
        const Tag *tag = &g_array_index(game->world->tags, Tag, i);
        context_set_tag(player->context, tag->key, tag->value, (Lease){0});
    }

    const Feature *start = world_feature(game->world, FEATURE_START, 0);
    if (start)
        tell(player, "%s\r\n", start->text);
    arrive(player, game->world->start);
    end_answer(player);
    return player;
}

void game_leave(Player *player) {
    g_ptr_array_remove(player->game->players, player);
    g_queue_clear_full(&player->waiting, g_free);
    g_rand_free(player->maze_random);
    g_rand_free(player->luck);
    g_ptr_array_unref(player->opened);
    context_free(player->context);
    g_string_free(player->out, true);
    g_free(player->name);
    g_free(player);
}

Game *game_new(World *world, uint32_t seed, Micros now) {
    Game *game = g_new(Game, 1);
    *game = (Game){
        .world = world,
        .phrases = phrases_of(world->language),
        .seed = seed,
        .players = g_ptr_array_new(),
        .npc_rooms = g_new(RoomId, world->features[FEATURE_NPC]->len),
        .random = g_rand_new_with_seed(seed),
        .now = now,
    };
    const Feature *npc;
    for (unsigned i = 0; (npc = world_feature(world, FEATURE_NPC, i)); i++)
        game->npc_rooms[i] = g_array_index(npc->at, RoomId, 0);
    return game;
}

void game_free(Game *game) {
    g_rand_free(game->random);
    g_free(game->npc_rooms);
    g_ptr_array_unref(game->players);
    g_free(game);
}
