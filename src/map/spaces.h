// A context's side of wend/map/space.h.
#pragma once

#include "wend/map/grid.h"
#include "wend/map/space.h"

// Each table is NULL until it is needed.
typedef struct {
    GHashTable *lattices;  // a pooled name -> DirectionSet
    GHashTable *rooms;     // RoomId -> the Room last computed for it
    GHashTable *exit_sets; // DirectionSet -> its Exits, which lead nowhere
    GHashTable *crossings; // of Crossing, as found at this version and these prices
    uint64_t crossed_version, declarations;
    int32_t crossed_prices[DIR_COUNT];
} Spaces;

void spaces_clear(Spaces *spaces);
bool context_has_spaces(const Context *context);

static inline bool coordinates_equal(Coordinates a, Coordinates b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline GridCell grid_cell_at(Coordinates at) {
    return (GridCell){(int32_t)at.x, (int32_t)at.y};
}

// For tables whose keys start with Coordinates.
guint coordinates_hash(gconstpointer at);
gboolean coordinates_same(gconstpointer a, gconstpointer b);

DirectionSet lattice_directions(const Context *context, const char *name);
bool cell_parse(const Context *context, const char *key, Cell *cell);
// False if the space has no such direction, or ends there. Obstacles and walls do not matter.
bool cell_move(const Context *context, Cell *cell, Direction direction);
// NULL if the id names no room of a space.
const Room *computed_room(const Context *context, RoomId id);
// Why a word that starts like a key of a space names no room, or NULL. The caller frees it.
char *cell_explain_key(const Context *context, const char *word);

typedef struct {
    Coordinates at;
    DirectionSet directions;
} Walls;

// Appends the Walls that the map keeps for a space.
void walls_in_space(const Context *context, const char *space, GArray *found);
