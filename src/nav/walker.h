// Takes the player to a goal, believing the game rather than the plan.
//
// A walk is always in one of these states:
//   sending    steps of a route leave, several at once where ahead.c allows   walker_take_command
//   draining   something went wrong, or it was told to stop or pause: the
//              commands on their way are awaited, and blamed for nothing      walker_outcome
//   holding    it waits for a time, a room or a script (Hold)                 setback.c
//   thinking   nothing is on its way: it ends, looks, probes or plans         walker_think
//
// Invariants: a step is done only when the locator puts the player in its room; only the first
// refusal since the last quiet moment is acted on; a step is never sent again for silence alone;
// every walk ends with exactly one walk_ended.
#pragma once

#include "goal.h"
#include "probe.h"
#include "tracker.h"

typedef enum {
    HOLD_NONE,
    HOLD_REST,      // until `wake`, then try again
    HOLD_ARRIVAL,   // for a room: a ferry or a slow move
    HOLD_LAST_HOPE, // no way is left, unless what seemed a refusal was a slow move
    HOLD_SCRIPT,
} Hold;

// A step that did not go as planned.
typedef struct {
    Verdict verdict; // of kind NONE if there is no setback to act on
    RoomId from;
    Step step;
    bool surprised; // it showed another room
} Setback;

// What has been tried on the link that the walk is stuck at.
typedef struct {
    Link link;
    int counts[VERDICT_KINDS];
    GPtrArray *remedies; // the last is the door's opener if the step then works
    bool is_door;
} Attempts;

typedef struct {
    char *text;
    Ticket ticket;
} Outgoing;

typedef struct {
    Context *context;
    const NavSettings *settings;
    const NavListener *listener;
    Tracker *tracker;

    Goal *goal; // NULL when not walking
    unsigned serial;
    bool paused;
    char *stop_reason;

    // The route: `steps` lead on from `from`, and the first `sent` have been queued.
    RoomId from;
    GArray *steps;
    guint done, sent;
    uint64_t planned_version;
    bool off_route;
    Route *plan;

    GQueue outbox; // of Outgoing
    char *taken;
    unsigned in_flight;

    Hold hold;
    Micros wake;
    Setback setback;
    Setback last_refusal; // in unknown words, and perhaps a slow move
    Attempts attempts;
    int setbacks;

    bool must_look, has_looked, has_reread_maze;
    Prober prober;
} Walker;

void walker_init(Walker *walker);
void walker_destroy(Walker *walker);

// Takes the goal.
void walker_start(Walker *walker, Goal *goal);
void walker_stop(Walker *walker, const char *reason);
void walker_finish(Walker *walker, WalkResult result, const char *reason);
// The position or the goal's rooms were changed from outside.
void walker_replan(Walker *walker);
void walker_outcome(Walker *walker, const Outcome *outcome);
void walker_think(Walker *walker);
void walker_tick(Walker *walker);
const char *walker_take_command(Walker *walker);
Micros walker_deadline(const Walker *walker);
PlanOptions walker_plan_options(const Walker *walker);

// As a Borrower does.
void walker_hold_ids(const Walker *walker, Map *map);

// For setback.c and walker_outcome.c.
void walker_queue(Walker *walker, const char *text, const Way *way, bool ends_way);
void walker_hold(Walker *walker, Hold hold, Micros duration);
void walker_release(Walker *walker);
