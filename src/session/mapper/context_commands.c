#include "mapper.h"

#include "wend/nav/maze.h"

static bool run_tag(const Call *call, GError **error) {
    int value;
    if (!parse_integer(call->words[1], INT_MIN, INT_MAX, &value, error))
        return false;
    context_set_tag(session_context(call->session), call->words[0], value, (Lease){0});
    return true;
}

static bool run_temp_path(const Call *call, GError **error) {
    Context *context = session_context(call->session);
    RoomId from, to;
    if (!find_place(call, call->words[0], &from, error) ||
        !find_place(call, call->words[1], &to, error))
        return false;
    const Way *way = map_way(context_map(context), &(Way){.command = call->words[2], .cost = 1});
    // A path into or out of a maze is of no use once the maze is replaced.
    const bool joins_maze = g_str_equal(context_room(context, from)->group, MAZE_SET) ||
                            g_str_equal(context_room(context, to)->group, MAZE_SET);
    context_put_path(context, from, (Exit){way, to}, true,
                     (Lease){.set = joins_maze ? MAZE_SET : NULL});
    return true;
}

static const Command commands[] = {
    {.name = "tag",
     .usage = "NAME VALUE",
     .summary = "Set a tag, which opens the exits that need it",
     .example = "#tag ride 1",
     .least = 2,
     .most = 2,
     .run = run_tag},
    {.name = "temp path",
     .usage = "FROM TO COMMAND",
     .summary = "Add a temporary one-way link, which overrides a stored exit with that command",
     .example = "#temp path gate maze:entry south",
     .least = 3,
     .most = 3,
     .takes_rest = true,
     .run = run_temp_path},
    {0},
};

const Extension context_extension = {.commands = commands};
