// Where a walk is going: to the nearest of some rooms, through all of them, or exploring.
#pragma once

#include "explorer.h"

typedef struct Goal Goal;

// NULL if the words name nothing. `end` may be NULL.
Goal *goal_for_place(Context *context, const char *place, GError **error);
Goal *goal_for_tour(Context *context, const char *set, const char *end, GError **error);
// Takes the explorer.
Goal *goal_for_explorer(Context *context, Explorer *explorer);
void goal_free(Goal *goal);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Goal, goal_free)

// As a Borrower does.
void goal_hold_ids(const Goal *goal, Map *map);

// As the player named it.
const char *goal_name(const Goal *goal);
// NULL for a walk or a tour.
Explorer *goal_explorer(const Goal *goal);
// Looks the names up again, as after a new maze diagram.
void goal_refresh(Goal *goal);
// The map or the position is not what a tour's order was chosen for.
void goal_reconsider(Goal *goal);

// The player is surely in this room.
void goal_visit(Goal *goal, RoomId room);
// Whether a tour has yet to visit the room.
bool goal_stops_at(const Goal *goal, RoomId room);
// Whether the walk is over, whichever of these rooms the player is in.
bool goal_is_met(const Goal *goal, RoomList candidates);

typedef enum {
    GOAL_MET,
    GOAL_ROUTE,
    GOAL_NO_WAY
} GoalState;

// Plans up to the next room to stop in. With `settle`, a tour gives up rooms that it cannot reach.
GoalState goal_plan(Goal *goal, RoomId from, const PlanOptions *options, bool settle, Route *route);
// Why goal_plan found no way. The caller frees it.
char *goal_explain(Goal *goal, RoomId from, const PlanOptions *options);
// The rooms that a tour has not visited, or that goal_remark spoke of. Valid until the goal
// changes.
RoomList goal_unvisited(Goal *goal);
// What an exploration has left and why, or NULL. The caller frees it.
char *goal_remark(Goal *goal);
