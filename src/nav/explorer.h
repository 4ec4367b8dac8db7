// Chooses where to go next when mapping the unknown. Nothing in it is random.
//
// It ends because every attraction is used up: an exit is tried once, a room's monsters and loot
// draw the player once, and the target changes only when it is reached or something new is learned.
#pragma once

#include "senses.h"

typedef struct Explorer Explorer;

Explorer *explorer_new(Context *context, const Senses *senses, ExploreLimits limits);
void explorer_free(Explorer *explorer);
// As a Borrower does.
void explorer_hold_ids(const Explorer *explorer, Map *map);

// The player has been shown this room.
void explorer_visit(Explorer *explorer, RoomId room);
// An unmapped exit has been taken, or refused for good.
void explorer_note_exit(Explorer *explorer, RoomId room, const Way *way, bool refused);

// Sets the route to the next step; its `to` is NO_ROOM if it takes an unmapped exit. False when
// there is nothing more to do.
bool explorer_plan(Explorer *explorer, RoomId from, const PlanOptions *options, Route *route);
// As nav_explore_scores.
void explorer_rank(Explorer *explorer, RoomId from, const PlanOptions *options, guint most,
                   GArray *scores);
// What is left and why, or NULL if nothing is; the caller frees it. Appends those rooms to `rooms`.
char *explorer_report(Explorer *explorer, GArray *rooms);
