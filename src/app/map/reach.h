// How a map hangs together when every condition holds. Shortcuts count, and stale exits do not.
#pragma once

#include "wend/map/map.h"

// The main part is the largest set of rooms that can all reach each other. Appends the RoomIds that
// it cannot reach to `unreachable`, and those that it reaches with no way back to `traps`. Returns
// its size.
uint32_t find_main_part(const Map *map, GArray *unreachable, GArray *traps);
