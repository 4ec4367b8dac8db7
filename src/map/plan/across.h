// Routes that may cross spaces. The ordinary search gains an edge from each computed room that it
// comes to, to each way out of that room's space. Such an edge is priced by an estimate until a
// cheapest route uses it; it is then searched, and if it proves dearer the route is planned again.
#pragma once

#include "search.h"

typedef struct {
    Search *search;
    GArray *ways_out;    // the rooms of spaces that are targets or have exits of their own
    GHashTable *crossed; // RoomId -> the RoomId that a crossing last reached it from
    const char *failure; // of the first crossing that proved to have no way
} Across;

// NULL if no space can matter to a route to these targets.
Across *across_new(Search *search, RoomList targets);
void across_free(Across *across);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Across, across_free)

// Offers the crossings from the room that the search has just taken; with `forced`, even to rooms
// that may not be entered.
void across_offer(Across *across, RoomId id, bool forced);
// Whether the search's way to this room ends in a crossing.
bool across_came_to(const Across *across, RoomId id);
// Fills a route that has been reset, whatever the budget. False if there is no way.
bool across_plan(Across *across, RoomList starts, RoomList targets, Route *route);
