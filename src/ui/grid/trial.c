#include "trial.h"

#define SPREAD_BEAT (40 * MILLISECOND)
#define WALK_BEAT (120 * MILLISECOND)

enum {
    SLICE_CELLS = 200000,
    // Each beat adds a share of the cells so far, and of the square between the ends, so that a
    // huge search also ends in seconds.
    SQUARE_DIVISOR = 1000,
    SPREAD_DIVISOR = 32,
    MOST_WALK_BEATS = 200,
};

void trial_clear(Trial *trial) {
    g_clear_pointer(&trial->search, grid_search_free);
    g_clear_pointer(&trial->route, grid_route_free);
    g_clear_pointer(&trial->steps, g_array_unref);
}

static void begin(Trial *trial, const Grid *grid, TrialMode mode) {
    trial_clear(trial);
    trial->mode = mode;
    trial->walked = 0;
    if (trial->has_start && trial->has_goal)
        trial->search =
            grid_search_new(grid, &(GridQuery){trial->start, trial->goal, grid_k(grid)}, NULL);
}

void trial_restart(Trial *trial, const Grid *grid) {
    begin(trial, grid, TRIAL_UNSEEN);
}

static void advance(Trial *trial, const Grid *grid, uint32_t cells) {
    if (!grid_search_advance(trial->search, cells))
        return;
    trial->route = grid_search_route(trial->search);
    trial->steps = g_array_new(false, false, sizeof(GridStep));
    grid_route_steps(grid, trial->route, trial->steps);
}

const GridSearch *trial_watched_search(const Trial *trial) {
    return trial->mode == TRIAL_HELD || trial->mode == TRIAL_SPREADS ? trial->search : NULL;
}

static void watch_search(Trial *trial, const Grid *grid) {
    if (trial->route || !trial_watched_search(trial))
        begin(trial, grid, TRIAL_HELD);
}

void trial_step(Trial *trial, const Grid *grid) {
    watch_search(trial, grid);
    trial->mode = TRIAL_HELD;
    advance(trial, grid, 1);
}

void trial_toggle_spreading(Trial *trial, const Grid *grid) {
    watch_search(trial, grid);
    trial->mode = trial->mode == TRIAL_HELD ? TRIAL_SPREADS : TRIAL_HELD;
}

void trial_toggle_walk(Trial *trial) {
    trial->mode = trial->mode == TRIAL_WALKS && trial->route && trial->walked < trial->steps->len
                      ? TRIAL_UNSEEN
                      : TRIAL_WALKS;
    trial->walked = 0;
}

static bool has_beats_left(const Trial *trial) {
    return trial->route ? trial->mode == TRIAL_WALKS && trial->walked < trial->steps->len
                        : trial->mode == TRIAL_SPREADS;
}

static void beat(Trial *trial, const Grid *grid, Micros now) {
    if (trial->route) {
        const guint length = trial->steps->len;
        trial->walked = MIN(length, trial->walked + 1 + length / MOST_WALK_BEATS);
    } else {
        const uint32_t side = grid_distance(grid, trial->start, trial->goal);
        const uint32_t share =
            grid_search_expanded(trial->search) / SPREAD_DIVISOR + side * side / SQUARE_DIVISOR;
        advance(trial, grid, MIN(SLICE_CELLS, 1 + share));
    }
    trial->next_beat = now + (trial->mode == TRIAL_WALKS ? WALK_BEAT : SPREAD_BEAT);
}

Micros trial_run(Trial *trial, const Grid *grid, Micros now) {
    if (!trial->search)
        return NEVER;
    if (!trial->route && !trial_watched_search(trial)) {
        advance(trial, grid, SLICE_CELLS);
        if (!trial->route)
            return now;
    }
    if (has_beats_left(trial) && now >= trial->next_beat)
        beat(trial, grid, now);
    return has_beats_left(trial) ? trial->next_beat : NEVER;
}

GridCell trial_walker(const Trial *trial) {
    return trial->walked ? g_array_index(trial->steps, GridStep, trial->walked - 1).to
                         : trial->start;
}
