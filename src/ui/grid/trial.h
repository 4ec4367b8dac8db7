// A route tried out in the editor: its search, which may be watched, and a walk along it.
// The search runs a slice at a time, so that the keys answer on any grid.
#pragma once

#include "wend/base/time.h"
#include "wend/map/grid.h"

typedef enum {
    TRIAL_UNSEEN,  // the search runs at full speed, and only its route is shown
    TRIAL_HELD,    // its cells are shown, and it waits
    TRIAL_SPREADS, // they are shown as it goes on
    TRIAL_WALKS,
} TrialMode;

// Start from all zero.
typedef struct {
    GridCell start, goal;
    bool has_start, has_goal;
    TrialMode mode;
    GridSearch *search; // NULL until both ends are set
    GridRoute *route;   // NULL until the search has ended
    GArray *steps;      // of GridStep, with the route
    guint walked;
    Micros next_beat;
} Trial;

void trial_clear(Trial *trial);
// Call after any change to the grid or the ends.
void trial_restart(Trial *trial, const Grid *grid);
// Each of these needs both ends.
void trial_step(Trial *trial, const Grid *grid);
void trial_toggle_spreading(Trial *trial, const Grid *grid);
void trial_toggle_walk(Trial *trial);
// Does what is due, and returns when there will be more, or NEVER.
Micros trial_run(Trial *trial, const Grid *grid, Micros now);
// The search, if its cells are to be shown; else NULL.
const GridSearch *trial_watched_search(const Trial *trial);
GridCell trial_walker(const Trial *trial);
