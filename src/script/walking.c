// What library.lua builds walks, tours and their handlers from.
#include "runtime.h"

#include <string.h>

#include "map_tables.h"
#include "wend/nav/explore.h"

static Nav *nav_of(lua_State *lua) {
    return session_nav(api_session(lua));
}

static int push_new_json(lua_State *lua, json_t *value) {
    api_push_json(lua, value);
    json_decref(value);
    return 1;
}

// The name of the part of an exit that starts with `#`.
static Hook *exit_handler(const Engine *engine, const char *command) {
    const char *start = strchr(command, '#');
    g_autofree char *name = start ? g_strndup(start + 1, strcspn(start + 1, " &")) : NULL;
    return name ? hook_find(engine->exits, name) : NULL;
}

bool walking_handles_exit(const char *command, void *engine) {
    return exit_handler(engine, command);
}

void walking_take_exit(const char *command, RoomId from, RoomId to, void *engine) {
    Task *task = hook_prepare(exit_handler(engine, command));
    task_queue(task, push_new_json(task->thread,
                                   json_pack("{ss so so}", "command", command, "from",
                                             json_room_key(api_map(task->thread), from), "to",
                                             json_room_key(api_map(task->thread), to))));
}

static int handle_exit(lua_State *lua) {
    const char *name = api_text(lua, 1);
    hook_join_index(hook_for_function(lua, 2), engine_of(lua)->exits, name + (*name == '#'));
    return 1;
}

// Gives the number that the walk's event will carry. Starting may end the walk before, which is
// then "stopped", and the new one too, which is not.
static int push_walk_number(lua_State *lua, Task *task) {
    Engine *engine = engine_of(lua);
    if (engine->walk_number == engine->after_stopped_walk)
        engine->walker = task;
    lua_pushinteger(lua, (lua_Integer)engine->after_stopped_walk);
    return 1;
}

static int limit_field(lua_State *lua, int table, const char *name) {
    const int64_t limit = integer_field(lua, table, name, 1, 0);
    return (int)MIN(limit, INT_MAX);
}

static int start_walk(lua_State *lua) {
    Engine *engine = engine_of(lua);
    const char *set = api_optional_text(lua, 1);
    const char *end = set ? api_optional_text(lua, 2) : api_text(lua, 2);
    Task *task = task_about_to_wait(lua);
    engine->after_stopped_walk = engine->walk_number;
    if (set)
        nav_tour(nav_of(lua), set, end);
    else
        nav_walk(nav_of(lua), end);
    return push_walk_number(lua, task);
}

static int start_exploring(lua_State *lua) {
    Engine *engine = engine_of(lua);
    const int table = optional_table(lua, 1, EXPLORE_LIMITS);
    const ExploreLimits limits = {text_field(lua, table, "area"), limit_field(lua, table, "radius"),
                                  limit_field(lua, table, "steps")};
    Task *task = task_about_to_wait(lua);
    engine->after_stopped_walk = engine->walk_number;
    nav_explore(nav_of(lua), limits);
    return push_walk_number(lua, task);
}

static int walk_number(lua_State *lua) {
    lua_pushinteger(lua, (lua_Integer)engine_of(lua)->walk_number);
    return 1;
}

static int tour_stops(lua_State *lua) {
    const char *set = api_text(lua, 1);
    g_autoptr(GArray) rooms = room_ids_new();
    nav_tour_stops(nav_of(lua), set, rooms);
    push_keys(lua, room_list(rooms));
    return 1;
}

static int unban(lua_State *lua) {
    Context *context = session_context(api_session(lua));
    const char *from = api_text(lua, 1), *to = api_text(lua, 2);
    context_unban(context, context_place(context, from), context_place(context, to));
    return 0;
}

const luaL_Reg walking_primitives[] = {
    {"handle_exit", handle_exit},
    {"start_walk", start_walk},
    {"walk_number", walk_number},
    {"tour_stops", tour_stops},
    {"unban", unban},
    {"start_exploring", start_exploring},
    {0},
};

static int stop(lua_State *lua) {
    nav_stop(nav_of(lua), "a script stopped it");
    return 0;
}

static int pause_walk(lua_State *lua) {
    nav_pause(nav_of(lua), true);
    return 0;
}

static int resume_walk(lua_State *lua) {
    nav_pause(nav_of(lua), false);
    return 0;
}

static int walking(lua_State *lua) {
    lua_pushstring(lua, nav_walk_target(nav_of(lua)));
    return 1;
}

static int here(lua_State *lua) {
    const RoomReport room = nav_room(nav_of(lua));
    return push_new_json(lua, json_room(api_map(lua), &room));
}

static const ApiFunction functions[] = {
    {"room", NULL, "room: wend.Here", "The room last shown, and what is in it.", here},
    {"walk", "target: string", "arrived: boolean?, reason: string?",
     "Walks as #walk does, and waits for the walk's end."},
    {"tour", "set: string, fn?: fun(room: wend.Here): any, finish?: string",
     "result: any, detail: string|string[]",
     "Tours as #tour does, and pauses to call fn in each room of the set. If fn returns a true "
     "value the tour ends there and gives it. Else: true and the unvisited keys, or nil and why."},
    {"stop", NULL, NULL, "Ends the walk.", stop},
    {"pause", NULL, NULL, "Holds the walk, as for a fight.", pause_walk},
    {"resume", NULL, NULL, "Goes on with a paused walk.", resume_walk},
    {"walking", NULL, "target: string?", "Where the walk is going; nil if there is none.", walking},
    {"handle", "name: string, fn: fun(exit: wend.ScriptedExit): boolean?", "handler: wend.Handle",
     "Takes over the scripted exits whose command is #name. Afterwards the walk waits to see the "
     "far room; if fn returns true it looks at once, and if false it gives the exit up."},
    {"blocker", "fn: fun(link: {from: string, to: string}): boolean?", "handler: wend.Handle",
     "Pauses a walk that is blocked, and calls fn. If that returns true the ban is lifted and the "
     "step is tried again; otherwise the walk looks for another way."},
    {0},
};

static const ApiType types[] = {
    {"wend.Here", "key?: string, name: string, exits: string[], things: string[]",
     "A room as the game showed it. It has no key while the position is unsure."},
    {"wend.ScriptedExit", "command: string, words: string[], from: string, to: string",
     "`words` are those that follow the name."},
    {0},
};

const ApiModule walking_module = {"Walking", functions, types};
