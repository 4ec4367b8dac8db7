// Events as sentences, for any front end. The caller frees them. They quote room names, which are
// untrusted.
#pragma once

#include "wend/map/grid.h"
#include "wend/session/event.h"

// Its name, else its key. Not to be freed.
const char *room_label(const Context *context, RoomId id);

char *ban_in_words(const Context *context, RoomId from, RoomId to);
char *walk_in_words(const Context *context, const WalkReport *walk);
// The latest diagram: its size, its markers and the way through it.
char *maze_in_words(Context *context, int width, int height);

#define GRID_INEXACT_WORDS "with k below 0.5, a route may not be the shortest"
// Its length and cost, and then a line for each straight leg.
char *grid_route_in_words(const Grid *grid, const GridQuery *query, const GridRoute *route,
                          uint32_t most_legs);
