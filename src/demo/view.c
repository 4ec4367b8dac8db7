// How rooms and prompts look: Diku's way in English, and an LPC game's in Chinese.
#include "player.h"

#include "colours.h"
#include "outskirts.h"
#include "wend/text/print.h"

static bool is_chinese(const Player *player) {
    return player->game->world->language == LANGUAGE_CHINESE;
}

void tell(Player *player, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    bool marked = false;
    for (const char *next = line; *next; next++) {
        if (*next == '`')
            g_string_append(player->out, (marked = !marked) ? BOLD_YELLOW : PLAIN);
        else
            g_string_append_c(player->out, *next);
    }
    g_string_append(player->out, marked ? PLAIN "\r\n" : "\r\n");
}

static void show_diku_exits(Player *player, DirectionSet open, DirectionSet closed) {
    g_autoptr(GString) list = g_string_new(NULL);
    for (Direction direction = DIR_N; direction < DIR_COUNT; direction++)
        if ((open | closed) & DIRECTION_BIT(direction))
            g_string_append_printf(list, open & DIRECTION_BIT(direction) ? "%s " : "(%s) ",
                                   direction_short_name(direction));
    tell(player, CYAN "[ Exits: %s]" PLAIN, list->len ? list->str : "None! ");
}

static void show_lpc_exits(Player *player, DirectionSet open) {
    int count = __builtin_popcount(open), left = count;
    g_autoptr(GString) list = g_string_new(NULL);
    for (Direction direction = DIR_N; direction < DIR_COUNT; direction++) {
        if (!(open & DIRECTION_BIT(direction)))
            continue;
        g_string_append_printf(list, CYAN "%s" PLAIN, direction_long_name(direction));
        if (--left > 0)
            g_string_append(list, left > 1 ? "、" : " 和 ");
    }
    if (count == 0)
        tell(player, "    这里没有任何明显的出路。");
    else
        tell(player, "    这里%s的出口是 %s。", count == 1 ? "唯一" : "明显", list->str);
}

static void show_exits(Player *player) {
    g_autoptr(GArray) exits = exits_here(player);
    DirectionSet open = 0, closed = 0;
    for (unsigned i = 0; i < exits->len; i++) {
        Exit exit = g_array_index(exits, Exit, i);
        if (exit.way->direction != DIR_NONE && !(exit.way->flags & (WAY_HIDDEN | WAY_STALE)))
            *(closed_door(player, exit.to) ? &closed : &open) |= DIRECTION_BIT(exit.way->direction);
    }
    if (is_chinese(player))
        show_lpc_exits(player, open);
    else
        show_diku_exits(player, open, closed);
}

static void show_thing(Player *player, const char *text) {
    tell(player, "%s" YELLOW "%s" PLAIN, is_chinese(player) ? "  " : "", text);
}

void show_room(Player *player) {
    const Game *game = player->game;
    const Room *room = context_room(player->context, player->room);
    g_autofree char *floor = g_strdup_printf("%" G_GINT64_FORMAT, player->floor);
    g_autofree char *name =
        player->floor ? title_at(room->name, floor) : text_printable(room->name);
    g_autofree char *description = text_printable(room->details->description);
    tell(player, BOLD_CYAN "%s" PLAIN, name);
    // One line, for the client to wrap to its own width.
    if (*description)
        tell(player, "%s%s", is_chinese(player) ? "    " : "   ", description);
    show_exits(player);

    const Feature *npc;
    for (unsigned i = 0; (npc = world_feature(game->world, FEATURE_NPC, i)); i++)
        if (game->npc_rooms[i] == player->room)
            show_thing(player, npc->text);
    const Feature *chest = full_chest(player);
    if (chest)
        show_thing(player, chest->text);
    if (blocker_is_here(player))
        show_thing(player, game->phrases->blocker);
    int cell = maze_cell(player);
    if (cell != NO_CELL && player->labyrinth.chests[cell])
        show_thing(player, game->phrases->chest);
}

void show_gap(Player *player) {
    g_string_append(player->out, "\r\n");
}

void show_maze(Player *player) {
    const Phrases *phrases = player->game->phrases;
    tell(player, "%s",
         player->labyrinth.form == FORM_BOX ? phrases->box_legend : phrases->node_legend);
    labyrinth_draw(&player->labyrinth, maze_cell(player), player->out);
}

void show_prompt(Player *player) {
    if (is_chinese(player))
        g_string_append(player->out, "> ");
    else
        g_string_append_printf(player->out, "\r\n%dH 100M %dV > ", player->vitals.health,
                               player->vitals.moves);
}

void show_interruption(Player *player) {
    g_string_append(player->out, is_chinese(player) ? "\033[256D\033[K" : "\r\n");
}
