// wend.grid: the map's grids. Changes go through #grid, which checks them and can be undone.
#include "wend/map/grid.h"
#include "map_tables.h"

#define ROUTE_OPTIONS "k?: number, avoid?: wend.Cell[], reuse?: wend.GridRoute"

static const Grid *read_grid(lua_State *lua) {
    const char *name = api_text(lua, 1);
    const Grid *grid = map_grid(api_map(lua), name);
    if (!grid)
        luaL_error(lua, "there is no grid '%s'", name);
    return grid;
}

static int32_t read_coordinate(lua_State *lua, int cell, int place) {
    int is_whole;
    lua_geti(lua, cell, place);
    const lua_Integer number = lua_tointegerx(lua, -1, &is_whole);
    lua_pop(lua, 1);
    if (!is_whole || number < INT32_MIN || number > INT32_MAX)
        luaL_error(lua, "a cell is two whole numbers: {x, y}");
    return (int32_t)number;
}

static GridCell read_cell(lua_State *lua, int index) {
    if (!lua_istable(lua, index))
        luaL_error(lua, "a cell is two whole numbers: {x, y}");
    return (GridCell){read_coordinate(lua, index, 1), read_coordinate(lua, index, 2)};
}

static GridCell *read_cells(lua_State *lua, int list, uint32_t *count) {
    GridCell *cells = list_space(lua, list, sizeof(GridCell), count);
    for (uint32_t i = 0; i < *count; i++) {
        cells[i] = read_cell(lua, list_item(lua, list, i));
        lua_pop(lua, 1);
    }
    return cells;
}

static void push_cell(lua_State *lua, GridCell cell) {
    lua_createtable(lua, 2, 0);
    lua_pushinteger(lua, cell.x);
    append_item(lua);
    lua_pushinteger(lua, cell.y);
    append_item(lua);
}

static int names(lua_State *lua) {
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    map_grid_names(api_map(lua), found);
    g_ptr_array_add(found, NULL);
    api_push_texts(lua, (const char *const *)found->pdata);
    return 1;
}

static int info(lua_State *lua) {
    const Grid *grid = map_grid(api_map(lua), api_text(lua, 1));
    if (!grid)
        return 0;
    lua_newtable(lua);
    set_text(lua, "shape", grid_shape_name(grid_shape(grid)));
    set_integer(lua, "width", grid_width(grid));
    set_integer(lua, "height", grid_height(grid));
    lua_pushnumber(lua, grid_k(grid));
    lua_setfield(lua, -2, "k");
    lua_newtable(lua);
    for (uint32_t i = 0; i < grid_terrain_count(grid); i++) {
        const GridTerrain *terrain = grid_terrain(grid, (uint8_t)i);
        set_integer(lua, terrain->glyph, terrain->cost);
    }
    lua_setfield(lua, -2, "costs");
    return 1;
}

static int cell(lua_State *lua) {
    const GridCell at = read_cell(lua, 2);
    const Grid *grid = read_grid(lua);
    if (!grid_contains(grid, at))
        return 0;
    lua_pushstring(lua, grid_terrain(grid, grid_terrain_at(grid, at))->glyph);
    lua_pushinteger(lua, grid_cost(grid, at));
    return 2;
}

static void push_route(lua_State *lua, const Grid *grid, const GridRoute *route) {
    lua_newtable(lua);
    set_integer(lua, "cost", route->cost);
    set_integer(lua, "expanded", route->expanded);
    set_flag(lua, "cheapest", route->cheapest);
    lua_newtable(lua);
    for (uint32_t i = 0; i < route->corner_count; i++) {
        push_cell(lua, route->corners[i]);
        append_item(lua);
    }
    lua_setfield(lua, -2, "corners");
    g_autoptr(GArray) steps = g_array_new(false, false, sizeof(GridStep));
    grid_route_steps(grid, route, steps);
    lua_newtable(lua);
    for (guint i = 0; i < steps->len; i++) {
        lua_pushstring(lua, direction_short_name(g_array_index(steps, GridStep, i).direction));
        append_item(lua);
    }
    lua_setfield(lua, -2, "steps");
}

static int route(lua_State *lua) {
    lua_settop(lua, 4);
    const int options = optional_table(lua, 4, ROUTE_OPTIONS);
    GridQuery query = {read_cell(lua, 2), read_cell(lua, 3)};
    query.forbidden_cells =
        read_cells(lua, field_slot(lua, options, "avoid", LUA_TTABLE), &query.forbidden_cell_count);
    GridRoute old = {0};
    const int reused = field_slot(lua, options, "reuse", LUA_TTABLE);
    old.corners =
        read_cells(lua, field_slot(lua, reused, "corners", LUA_TTABLE), &old.corner_count);
    const int k = field_slot(lua, options, "k", LUA_TNUMBER);
    const Grid *grid = read_grid(lua);
    query.k = k ? lua_tonumber(lua, k) : grid_k(grid);
    luaL_argcheck(lua, query.k >= 0 && query.k <= 1, 4, "k must be from 0 to 1");
    GError *error = NULL;
    if (!grid_check_open(grid, query.start, &error) || !grid_check_cell(grid, query.goal, &error))
        return api_refuse(lua, error);
    g_autoptr(GridRoute) found = grid_reroute(grid, &old, &query, NULL);
    if (!found->arrives) {
        lua_pushnil(lua);
        lua_pushfstring(lua, "there is no way to %d,%d", query.goal.x, query.goal.y);
    }
    push_route(lua, grid, found);
    return found->arrives ? 1 : 3;
}

// The arguments are the command's words; a cell becomes X,Y.
static int run_command(lua_State *lua, const char *name, int least, int most) {
    for (int i = 1; i <= lua_gettop(lua); i++) {
        if (lua_istable(lua, i)) {
            const GridCell at = read_cell(lua, i);
            lua_pushfstring(lua, "%d,%d", at.x, at.y);
            lua_replace(lua, i);
        }
    }
    return call_with_arguments(lua, name, least, most);
}

static int make(lua_State *lua) {
    return run_command(lua, "grid new", 3, 4);
}

static int load(lua_State *lua) {
    return run_command(lua, "grid load", 2, 2);
}

static int save(lua_State *lua) {
    return run_command(lua, "grid save", 2, 2);
}

static int delete_grid(lua_State *lua) {
    return run_command(lua, "grid delete", 1, 1);
}

static int paint(lua_State *lua) {
    return run_command(lua, "grid paint", 3, 4);
}

static int terrain(lua_State *lua) {
    return run_command(lua, "grid terrain", 3, 3);
}

static int set_k(lua_State *lua) {
    return run_command(lua, "grid k", 2, 2);
}

static const ApiFunction functions[] = {
    {"grid.names", NULL, "names: string[]", "The map's grids, in order.", names},
    {"grid.info", "name: string", "grid: wend.Grid?", "A grid's shape, size, k and terrains.",
     info},
    {"grid.cell", "name: string, cell: wend.Cell", "glyph: string?, cost: integer?",
     "A cell's terrain and its cost, which is 0 for an obstacle. Nothing outside the grid.", cell},
    {"grid.route", "name: string, from: wend.Cell, to: wend.Cell, options?: wend.GridOptions",
     "route: wend.GridRoute?, reason: string?, nearest: wend.GridRoute?",
     "The route between two cells. If there is none: nil, why, and the route to the nearest cell "
     "within reach.",
     route},
    {"grid.new", "name: string, width: integer, height: integer, shape?: string", OUTCOME,
     "As #grid new.", make},
    {"grid.load", "name: string, file: string", OUTCOME, "As #grid load.", load},
    {"grid.save", "name: string, file: string", OUTCOME, "As #grid save.", save},
    {"grid.delete", "name: string", OUTCOME, "As #grid delete.", delete_grid},
    {"grid.paint", "name: string, glyph: string, corner: wend.Cell, opposite?: wend.Cell", OUTCOME,
     "As #grid paint.", paint},
    {"grid.terrain", "name: string, glyph: string, cost: integer", OUTCOME, "As #grid terrain.",
     terrain},
    {"grid.set_k", "name: string, k: number", OUTCOME, "As #grid k.", set_k},
    {0},
};

static const ApiType types[] = {
    {"wend.Cell", "[1]: integer, [2]: integer", "{x, y}, counted east and south from 0."},
    {"wend.Grid",
     "shape: string, width: integer, height: integer, k: number, costs: table<string, integer>",
     "`costs` are by glyph."},
    {"wend.GridOptions", ROUTE_OPTIONS,
     "`reuse` is an earlier route, of which most is kept if the goal has moved only a little."},
    {"wend.GridRoute",
     "corners: wend.Cell[], steps: string[], cost: integer, expanded: integer, cheapest?: boolean",
     "`steps` are directions. It is known to be `cheapest` unless k is below 0.5 or it was "
     "reused."},
    {0},
};

const ApiModule grid_module = {"Grids", functions, types};
