// What the locator's files share. `next` is the set that they work on before it is adopted.
#pragma once

#include "fit.h"
#include "locator.h"

// What the map says of a move, over all candidates.
typedef struct {
    guint unmapped; // candidates from which it leads nowhere that is known
    RoomId last_unmapped;
    bool exists;
    bool walked; // one of the links is more than a guess
} Prediction;

// candidates.c

void candidates_adopt_next(Locator *locator);
// Sets `next` to where the move leads from each candidate.
Prediction candidates_predict(Locator *locator, Move move);
// A computed room has no name, but its space may have a title.
Fit candidates_fit(const Locator *locator, RoomId id, const Sighting *seen);
// Keeps in `next` the rooms that fit best, and says how well. A room with exits hidden counts
// as much as one that fits fully, since doors close.
Fit candidates_keep_best(Locator *locator, const Sighting *seen);
// Sets `next` to the rooms anywhere that fit best.
Fit candidates_find_anywhere(Locator *locator, const Sighting *seen);
bool candidates_next_has(const Locator *locator, RoomId room);

// arrival.c

bool arrival_may_store(const Locator *locator, RoomId room);
DirectionSet arrival_listed(const Sighting *seen);
void arrival_in(Locator *locator, RoomId from, Move move, RoomId to, const Sighting *seen);
void arrival_in_new_room(Locator *locator, RoomId from, Move move, const Sighting *seen);
// One surprise may be a trap. The same one twice is where the exit leads now.
bool arrival_is_second_detour(Locator *locator, RoomId from, RoomId to);
// Whether the stored map is what led there, and not a shortcut or a temporary path.
bool arrival_is_by_stored_exit(const Locator *locator, RoomId from, Move move, RoomId to);

// locate_spaces.c

bool spaces_follow_title(Locator *locator, RoomId from, Move move, const Sighting *seen);
// Any title fits a grid that has none, so a stored room that fits well is the way out of it.
bool spaces_leave_grid(Locator *locator, RoomId from, Move move, const Sighting *seen);
void spaces_take_down_walls(Locator *locator, RoomId room, DirectionSet open);
