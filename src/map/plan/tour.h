// The parts of planning a tour. `stops` are RoomIds, each once, without the start.
#pragma once

#include "search.h"

// As plan_tour, without crossing a lattice or grid.
bool tour_stored_rooms(Context *context, RoomId start, RoomList targets, RoomId end,
                       const PlanOptions *options, Route *route);

// Sets `stops` to the targets within reach and budget, in the order of a walk round the tree of
// cheapest routes. If the rooms form a tree, as in a perfect maze, no order is better.
void tour_round_tree(Search *search, RoomId start, RoomList targets, RoomId end, GArray *stops);

// One-way links may put stops on branches that no single walk covers. Keeps those on the branch
// with the most, and appends to `stages` how many of them, in turn, can all be reached from each
// other.
void tour_choose_branch(Search *search, RoomId start, RoomId end, GArray *stops, GArray *stages);

enum {
    MOST_TO_REORDER = 256
};
// Dearer than any leg, and small enough to add MOST_TO_REORDER of.
#define NO_LEG ((int64_t)1 << 53)

// Sets `order` to a cheap path from 0 to count - 1 through all the numbers between, never dearer
// than counting up. The leg from a to b costs legs[a * count + b].
void tour_reorder(const int64_t *legs, int count, int kicks, int *order);
