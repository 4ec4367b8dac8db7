#include "mapper.h"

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

static const Command commands[] = {
    {.name = "map here",
     .usage = "[KEY]",
     .summary = "Say where you are, or ask",
     .example = "#map here 2440",
     .most = 1,
     .takes_rest = true,
     .run = run_here},
    {0},
};

const Extension map_extension = {.commands = commands};
