// Cheapest routes over a map as a context shows it. Answers are deterministic.
#pragma once

#include "wend/map/context.h"

// All zero means no limits.
typedef struct {
    int64_t max_step_cost, max_total_cost;
    bool no_shortcuts;
    const char *const *allowed_commands; // NULL-terminated, or NULL for all
    // Asked about scripted ways only: whether to leave this one out. NULL leaves none out.
    bool (*lacks_handler)(const Way *way, void *data);
    void *data;
} PlanOptions;

typedef struct {
    const Way *way;
    RoomId to;
    int32_t cost;
} Step;

typedef struct {
    const Way *way;
    uint64_t count;
} StepRun;

// No route is said to cost more.
#define ROUTE_MOST_COST (INT64_MAX / 4 - 1)

// Filled by the plan_ functions, and meant to be used again: planning then allocates nothing.
typedef struct {
    RoomId from;
    int64_t cost;
    GArray *steps;     // of Step
    GArray *unvisited; // of RoomId: the targets that the route does not reach
    // A route has steps for its first thousand computed rooms only. The rest of it is runs;
    // planning again from the last step to the first of `far_stops` gives the next thousand.
    GArray *runs;      // of StepRun
    GArray *far_stops; // of RoomId: the targets that the runs pass, in order, and where they end
} Route;

Route *route_new(void);
void route_free(Route *route);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Route, route_free)
// The room where its steps end and its runs, if any, begin.
RoomId route_after_steps(const Route *route);
// The room where it ends.
RoomId route_end(const Route *route);
// Appends all of the route as StepRuns, and returns its number of steps, or UINT64_MAX for more.
uint64_t route_as_runs(const Route *route, GArray *runs);

// From any of `starts` to the nearest of `targets`. False if there is no way.
bool plan_nearest(Context *context, RoomList starts, RoomList targets, const PlanOptions *options,
                  Route *route);

// Says what would open a way where plan_nearest found none. The caller frees it.
char *plan_explain(Context *context, RoomId start, RoomList targets, const PlanOptions *options);

// To each of `targets` in turn, skipping those that cannot be reached within the limits.
// False if it can take no step; `unvisited` is filled all the same.
bool plan_in_order(Context *context, RoomId start, RoomList targets, const PlanOptions *options,
                   Route *route);

// A short walk through as many of `targets` as one walk can reach, and then to `end` unless that
// is NO_ROOM. False if it can take no step or cannot reach `end`; `unvisited` is filled all the
// same.
bool plan_tour(Context *context, RoomId start, RoomList targets, RoomId end,
               const PlanOptions *options, Route *route);

// Appends the RoomIds within `steps` steps of `sources`, those included, nearest first.
void plan_dilate(Context *context, RoomList sources, uint32_t steps, const PlanOptions *options,
                 GArray *found);
