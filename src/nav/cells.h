// Which room of a lattice or grid was shown, and what walking there teaches the map.
#pragma once

#include "sighting.h"
#include "wend/map/space.h"
#include "wend/match/pattern.h"

// How the rooms of one space are titled.
typedef struct {
    char *space;
    Pattern *pattern;
} SpaceTitle;

// An array of SpaceTitle *.
GPtrArray *space_titles_new(void);
// A NULL pattern takes the title away.
void space_titles_put(GPtrArray *titles, const char *space, Pattern *pattern);
// NULL if the space has none.
const SpaceTitle *space_titles_find(const GPtrArray *titles, const char *space);

typedef enum {
    CELL_ELSEWHERE, // the title is not this space's
    CELL_UNSAID,    // it is, and only counting steps can tell which room
    CELL_SAID,
} CellReading;

// With CELL_SAID, *room is the room, or NO_ROOM if the space cannot have it.
CellReading cell_read(const Context *context, const SpaceTitle *title, const Sighting *seen,
                      RoomId *room);
bool cell_is_in(const Context *context, RoomId room, const char *space);

// Stores a computed room, so that it can hold a link to the rest of the map. It keeps its exits in
// these directions only.
void cell_store(Context *context, RoomId id, const char *name, DirectionSet directions);
