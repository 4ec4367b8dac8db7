// wend.lattice: endless areas, and the coordinates and walls of computed rooms.
#include "map_tables.h"
#include "wend/map/loan.h"
#include "wend/map/space.h"

static int declare(lua_State *lua) {
    return call_with_arguments(lua, "lattice", 2, 3);
}

static int remove_lattice(lua_State *lua) {
    return call_with_arguments(lua, "unlattice", 1, 1);
}

static int cell_of(lua_State *lua) {
    const char *place = api_optional_text(lua, 1);
    const RoomId room = read_place(lua, place ? place : "here");
    Cell cell;
    if (!context_cell(api_context(lua), room, &cell))
        return 0;
    lua_newtable(lua);
    set_text(lua, "space", cell.space);
    set_integer(lua, "x", cell.at.x);
    set_integer(lua, "y", cell.at.y);
    set_integer(lua, "z", cell.at.z);
    const DirectionSet walls = context_walls(api_context(lua), room);
    lua_newtable(lua);
    for (Direction direction = DIR_N; direction < DIR_IN; direction++) {
        if (walls & DIRECTION_BIT(direction)) {
            lua_pushstring(lua, direction_short_name(direction));
            append_item(lua);
        }
    }
    lua_setfield(lua, -2, "walls");
    return 1;
}

static int key_at(lua_State *lua) {
    const char *space = api_text(lua, 1);
    const Coordinates at = {luaL_checkinteger(lua, 2), luaL_checkinteger(lua, 3),
                            luaL_optinteger(lua, 4, 0)};
    Context *context = api_context(lua);
    if (!context_space_kind(context, space))
        return luaL_error(lua, "there is no lattice or grid '%s'", space);
    context_reclaim_ids(context);
    const RoomId room = context_room_at(context, space, at);
    lua_pushstring(lua, room ? map_key(api_map(lua), room) : NULL);
    return 1;
}

static const ApiFunction functions[] = {
    {"lattice.declare", "name: string, title: string, directions?: string", OUTCOME, "As #lattice.",
     declare},
    {"lattice.remove", "name: string", OUTCOME, "As #unlattice.", remove_lattice},
    {"lattice.cell", "place?: string", "cell: wend.LatticeCell?",
     "Where a room lies in its lattice or grid; nil if it is in neither.", cell_of},
    {"lattice.key", "name: string, x: integer, y: integer, z?: integer", "key: string?",
     "The key of a lattice's or grid's room, for wend.walk; nil outside a grid or on an obstacle.",
     key_at},
    {0},
};

static const ApiType types[] = {
    {"wend.LatticeCell", "space: string, x: integer, y: integer, z: integer, walls: string[]",
     "`walls` are the directions in which it is known to have no exit."},
    {0},
};

const ApiModule lattice_module = {"Lattices", functions, types};
