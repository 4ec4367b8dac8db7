// Lattices and grids as parts of the one graph. Their rooms are computed from their keys:
// `NAME:X,Y,Z` in a lattice, where east, north and up count upward, and `NAME:X,Y` in a grid, as
// the grid counts its cells. Every grid of the map is a space; a lattice belongs to a context.
//
// context_room, context_exits, context_place and plan_nearest answer for computed rooms, and
// context_is_temporary is true of them. Such a room has no name, its group is the space's name, and
// only context_exits says where its exits lead. A stored or temporary room with its key overrides
// it, and is how a space joins the rest of the map.
//
// A computed room's id is on loan (see loan.h): keep its Cell or a copy of its key instead.
#pragma once

#include "wend/map/context.h"

enum {
    SPACE_NAME_MOST = 64, // bytes
    CELL_KEY_SIZE = SPACE_NAME_MOST + 3 * sizeof ",-9223372036854775808"
};

typedef enum {
    SPACE_NONE,
    SPACE_LATTICE,
    SPACE_GRID,
} SpaceKind;

typedef struct {
    int64_t x, y, z;
} Coordinates;

typedef struct {
    SpaceKind kind;
    const char *space; // its name, which lives as long as the map
    Coordinates at;    // z is 0 in a grid
} Cell;

// Declares a lattice, or with no directions takes it away. It hides a grid of the same name.
void context_put_lattice(Context *context, const char *name, DirectionSet directions);
SpaceKind context_space_kind(const Context *context, const char *name);

// Whether the id's key names a place in a space, whether or not another room overrides it.
bool context_cell(const Context *context, RoomId id, Cell *cell);
// The room at these coordinates, computed or not. NO_ROOM if there is none, as on an obstacle.
RoomId context_room_at(const Context *context, const char *space, Coordinates at);
// Whether the key is a cell of one of the map's grids, or has the form of a lattice's room. A map
// does not know which lattices its worlds declare.
bool map_may_compute(const Map *map, RoomId id);
// Whether it is a room of a space that nothing overrides.
bool context_is_computed(const Context *context, RoomId id);
// The room next to this one in its space, whatever walls are known. NO_ROOM if there is none.
RoomId context_room_beside(const Context *context, RoomId id, Direction direction);

// The directions in which a computed room is known to have no exit. They are kept in the map, as
// the variable `walls:KEY`.
DirectionSet context_walls(const Context *context, RoomId id);
void context_set_walls(Context *context, RoomId id, DirectionSet walls);
// Whether the map holds any room or wall of this space.
bool context_space_is_charted(const Context *context, const char *name);
