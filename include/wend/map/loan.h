// The ids of computed rooms (space.h) are lent from a pool and taken back, so that walking an
// endless area grows nothing. A loan lasts while a context entry or a borrower holds it, and while
// the room is in recent use. It becomes an ordinary id once the map stores anything that names it.
#pragma once

#include "wend/map/context.h"

// Calls map_hold_id for each id that it cannot do without.
typedef void (*Borrower)(Map *map, void *data);

void map_add_borrower(Map *map, Borrower borrower, void *data);
void map_remove_borrower(Map *map, void *data);
// For a Borrower. Any id will do.
void map_hold_id(Map *map, RoomId id);
// The same for the ids in a context's entries.
void context_hold_ids(const Context *context);

// Takes loans back if it is time to. No other function does, but for context_advance, which calls
// it. Thousands of ids can then be lent; beyond those, computed exits lead to NO_ROOM.
void context_reclaim_ids(Context *context);
