// The way between two cells of one space, through computed rooms only.
#pragma once

#include "view.h"

// In one route.
enum {
    MOST_COMPUTED_STEPS = 1000
};

// What the context and the map put in the way at one cell.
typedef struct {
    Coordinates at;
    DirectionSet walls; // it cannot be left in these directions
    bool closed;        // it can be the first cell or the last, but no other
} Obstacle;

typedef struct {
    Cell from, to;
    GArray *runs; // of StepRun
    int64_t cost;
    char *failure;  // why there is no way, or NULL
    bool is_routed; // the player may be on it
} Crossing;

// Forgets the crossings found so far if anything that they depend on has changed.
void crossings_prepare(const View *view);
// What the crossing costs if it has been found, else no more than that. UNREACHED for no way.
int64_t crossing_estimate(const View *view, const Cell *from, const Cell *to);
// Searches unless it, or one that passes `from`, has been found. Valid until the next
// crossings_prepare.
Crossing *crossing_find(const View *view, const Cell *from, const Cell *to);
// Appends the crossing to the route: as steps while `*room_left` lasts, and then as runs.
void crossing_append(const View *view, Crossing *crossing, uint32_t *room_left, Route *route);

void runs_append(GArray *runs, StepRun run);
// Stops at ROUTE_MOST_COST.
int64_t cost_add(int64_t cost, uint64_t count, int64_t each);

// Lattices. `obstacles` is a set of Obstacle.

// At most the number of steps; UNREACHED if these directions cannot lead there.
int64_t lattice_estimate(DirectionSet directions, Coordinates from, Coordinates to);
// Fills in the runs, or the failure.
void lattice_search(const Way *const *ways, DirectionSet directions, GHashTable *obstacles,
                    Crossing *crossing);
