// A search finds what each cell costs to reach, and keeps no parents: straighten.c then picks the
// route with the fewest turns among all that those costs allow.
#pragma once

#include "frontier.h"
#include "grid_private.h"

// A cell's score is 0 until it is seen, then START_SCORE less its cost so far, and gains
// SCORE_CLOSED when it is closed. So one comparison tells whether a step improves on it.
#define SCORE_CLOSED 0x80000000U
#define SCORE_FORBIDDEN UINT32_MAX
#define START_SCORE (SCORE_CLOSED - 2)

G_STATIC_ASSERT(1ULL * GRID_MOST_SIDE * GRID_MOST_SIDE * GRID_MOST_COST < START_SCORE);

struct GridSearch {
    Grid *grid;
    GridCell start, goal;
    GArray *forbidden_links; // sorted
    bool exact;
    uint32_t least_cost;         // of any step: h is this times the distance
    uint32_t g_weight, h_weight; // k and 1 − k, as whole numbers

    uint32_t *scores;
    size_t band_size, place_count;
    CellRing ring;
    GArray *heap; // NULL if the ring serves

    GridCell nearest; // of the closed cells, to the goal
    uint32_t nearest_distance;
    uint32_t expanded;
    bool ended;
};

enum {
    BAND_ROWS = 4
};

// Rows are interleaved in bands, so that a line of the cache holds a square of cells.
static inline size_t place_of(const GridSearch *search, GridCell cell) {
    const size_t x = (uint32_t)cell.x, y = (uint32_t)cell.y;
    return y / BAND_ROWS * search->band_size + y % BAND_ROWS + x * BAND_ROWS;
}

static inline uint32_t cost_of_score(uint32_t score) {
    return START_SCORE - (score & ~SCORE_CLOSED);
}

// Whether the query rules out this step, by its link or by the cell that it enters.
bool search_forbids(const GridSearch *search, GridCell from, GridCell to);
// Appends the GridCells of the route to the nearest cell, from the start on.
void search_straighten(const GridSearch *search, GArray *cells);
