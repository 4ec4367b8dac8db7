// #map: where the player is, learning and undo. The other map_*.c files add their own commands.
#include "map_edit.h"

static bool run_here(const Call *call, GError **error) {
    RoomId room;
    if (!find_place(call, call->count > 0 ? call->words[0] : "here", &room, error))
        return false;
    if (call->count > 0)
        nav_place(session_nav(call->session), room);
    g_autofree char *name = describe_room(session_context(call->session), room);
    if (!call->line)
        session_notice(call->session, "You are in %s.", name);
    return true;
}

static bool run_learn(const Call *call, GError **error) {
    if (call->count > 0 && !session_set(call->session, "learn", call->words[0], error))
        return false;
    session_notice(call->session, "The rooms and links that you walk are %sadded to the map.",
                   nav_settings(session_nav(call->session))->learns ? "" : "not ");
    return true;
}

// Whether the room could be the one that the game showed last.
static bool is_on_screen(const Call *call, RoomId id) {
    const Room *room = context_room(session_context(call->session), id);
    const char *shown = nav_room_name(session_nav(call->session));
    return room && (!*shown || g_str_equal(shown, room->name));
}

static bool run_undo(const Call *call, GError **error) {
    Nav *nav = session_nav(call->session);
    const Displacement *moved = call->data;
    const bool displaced =
        moved->version == map_version(map_of(call)) && moved->to == nav_position(nav);
    g_autofree char *words = g_strdup(map_undo(map_of(call)));
    if (!words)
        return fail(error, "there is nothing to undo");
    if (displaced && is_on_screen(call, moved->from))
        nav_place(nav, moved->from);
    for (uint32_t i = 0; i < nav_candidates(nav).count; i++)
        if (!context_room(session_context(call->session), nav_candidates(nav).ids[i]))
            nav_place(nav, NO_ROOM);
    session_notice(call->session, "Undone: %s.", words);
    return true;
}

static void *create(Session *session) {
    Displacement *moved = g_new0(Displacement, 1);
    session_add_commands(session, map_exit_commands, moved);
    session_add_commands(session, map_record_commands, moved);
    session_add_commands(session, map_room_commands, moved);
    session_add_commands(session, map_show_commands, moved);
    return moved;
}

static const Command commands[] = {
    {.name = "map here",
     .usage = "[KEY]",
     .summary = "Say where you are, or ask",
     .example = "#map here 2440",
     .most = 1,
     .takes_rest = true,
     .run = run_here},
    {.name = "map learn",
     .usage = "[on|off]",
     .summary = "Say whether the rooms and links that you walk are added to the map",
     .example = "#map learn off",
     .most = 1,
     .run = run_learn},
    {.name = "map undo",
     .usage = "",
     .summary = "Take back the last change to the map, yours or the mapper's",
     .example = "#map undo",
     .run = run_undo},
    {0},
};

const Extension map_extension = {.commands = commands, .create = create, .destroy = g_free};
