// wend.plan: routes that are worked out and not walked.
#include "map_tables.h"

#define LIMIT_FIELDS                                                                               \
    "max_step?: integer, max_total?: integer, shortcuts?: boolean, commands?: string[]"
#define OPTION_FIELDS "from?: string|string[], finish?: string, " LIMIT_FIELDS

typedef struct {
    Context *context;
    RoomList starts, targets;
    RoomId finish;
    PlanOptions options;
} Query;

// What the table leaves out is as for a walk.
static PlanOptions read_limits(lua_State *lua, int table) {
    PlanOptions options = nav_plan_options(session_nav(api_session(lua)));
    options.max_step_cost = integer_field(lua, table, "max_step", 0, options.max_step_cost);
    options.max_total_cost = integer_field(lua, table, "max_total", 0, options.max_total_cost);
    if (field_slot(lua, table, "shortcuts", LUA_TBOOLEAN))
        options.no_shortcuts = !lua_toboolean(lua, -1);
    uint32_t count;
    options.allowed_commands =
        read_texts(lua, field_slot(lua, table, "commands", LUA_TTABLE), &count)
            ?: options.allowed_commands;
    return options;
}

typedef enum {
    MANY_STARTS = 1 << 0,
    MAY_FINISH = 1 << 1,
} Allowance;

static Query read_query(lua_State *lua, unsigned allowed) {
    lua_settop(lua, 2);
    const int table = optional_table(lua, 2, OPTION_FIELDS);
    if (!field_slot(lua, table, "from", LUA_TNONE))
        lua_pushliteral(lua, "here");
    Query query = {api_context(lua), read_places(lua, lua_gettop(lua))};
    luaL_argcheck(lua, query.starts.count == 1 || allowed & MANY_STARTS, 2,
                  "from must be one room");
    query.targets = read_places(lua, 1);
    query.options = read_limits(lua, table);
    const char *finish = text_field(lua, table, "finish");
    luaL_argcheck(lua, !finish || allowed & MAY_FINISH, 2, "only a tour takes finish");
    query.finish = finish ? read_place(lua, finish) : NO_ROOM;
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    return query;
}

static void push_runs(lua_State *lua, const GArray *runs) {
    lua_createtable(lua, (int)runs->len, 0);
    for (guint i = 0; i < runs->len; i++) {
        const StepRun *run = &g_array_index(runs, StepRun, i);
        lua_createtable(lua, 0, 2);
        set_command(lua, run->way);
        set_integer(lua, "count", (lua_Integer)MIN(run->count, (uint64_t)LUA_MAXINTEGER));
        append_item(lua);
    }
}

static int push_route(lua_State *lua, const Route *route) {
    lua_newtable(lua);
    set_key(lua, "from", route->from);
    set_key(lua, "to", route_end(route));
    set_integer(lua, "cost", route->cost);
    push_keys(lua, room_list(route->unvisited));
    lua_setfield(lua, -2, "unvisited");
    lua_createtable(lua, (int)route->steps->len, 0);
    for (guint i = 0; i < route->steps->len; i++) {
        const Step *step = &g_array_index(route->steps, Step, i);
        lua_createtable(lua, 0, 3);
        set_command(lua, step->way);
        set_key(lua, "to", step->to);
        set_integer(lua, "cost", step->cost);
        append_item(lua);
    }
    lua_setfield(lua, -2, "steps");
    if (route->runs->len > 0) {
        push_runs(lua, route->runs);
        lua_setfield(lua, -2, "beyond");
    }
    return 1;
}

static int answer(lua_State *lua, bool found, const Route *route) {
    if (found)
        return push_route(lua, route);
    lua_pushnil(lua);
    return 1;
}

static int nearest(lua_State *lua) {
    const Query query = read_query(lua, MANY_STARTS);
    g_autoptr(Route) route = route_new();
    return answer(lua,
                  plan_nearest(query.context, query.starts, query.targets, &query.options, route),
                  route);
}

static int tour(lua_State *lua) {
    const Query query = read_query(lua, MAY_FINISH);
    g_autoptr(Route) route = route_new();
    return answer(lua,
                  plan_tour(query.context, query.starts.ids[0], query.targets, query.finish,
                            &query.options, route),
                  route);
}

static int in_order(lua_State *lua) {
    const Query query = read_query(lua, 0);
    g_autoptr(Route) route = route_new();
    return answer(
        lua,
        plan_in_order(query.context, query.starts.ids[0], query.targets, &query.options, route),
        route);
}

static int explain(lua_State *lua) {
    const Query query = read_query(lua, 0);
    g_autoptr(Route) route = route_new();
    g_autofree char *reason = NULL;
    if (!plan_nearest(query.context, query.starts, query.targets, &query.options, route))
        reason = plan_explain(query.context, query.starts.ids[0], query.targets, &query.options);
    lua_pushstring(lua, reason);
    return 1;
}

static int dilate(lua_State *lua) {
    lua_settop(lua, 3);
    const lua_Integer steps = luaL_checkinteger(lua, 2);
    luaL_argcheck(lua, steps >= 0, 2, "steps cannot be negative");
    const PlanOptions options = read_limits(lua, optional_table(lua, 3, LIMIT_FIELDS));
    const RoomList sources = read_places(lua, 1);
    g_autoptr(GArray) found = room_ids_new();
    plan_dilate(api_context(lua), sources, (uint32_t)MIN(steps, INT32_MAX), &options, found);
    push_keys(lua, room_list(found));
    return 1;
}

#define QUERY "targets: string|string[], options?: wend.PlanOptions"

static const ApiFunction functions[] = {
    {"plan.nearest", QUERY, "route: wend.Route?",
     "The cheapest route to any of the targets. A name means every room that has it.", nearest},
    {"plan.tour", QUERY, "route: wend.Route?",
     "A short route through the targets, and on to `finish`; nil if it can take no step.", tour},
    {"plan.in_order", QUERY, "route: wend.Route?",
     "A route to each target in turn, skipping those out of reach; nil if it can take no step.",
     in_order},
    {"plan.explain", QUERY, "reason: string?", "What would open a way; nil if there is one.",
     explain},
    {"plan.dilate", "places: string|string[], steps: integer, options?: wend.PlanOptions",
     "keys: string[]",
     "The rooms within so many steps of these, nearest first, and these themselves.", dilate},
    {0},
};

static const ApiType types[] = {
    {"wend.PlanOptions", OPTION_FIELDS,
     "By default a route starts here, within the limits of `#set`. Only `nearest` takes several "
     "starts."},
    {"wend.Route",
     "from: string, to: string, cost: integer, steps: wend.Exit[], beyond?: table[], "
     "unvisited: string[]",
     "Each step has its `command` as stored, `to` and `cost`. Past a thousand rooms of a "
     "lattice or grid, the rest is in `beyond`, as runs of `command` and `count`."},
    {0},
};

const ApiModule planner_module = {"The planner", functions, types};
