#pragma once

#include "wend/map/map.h"

// A new map with the rooms and shortcuts of `map`, which name only ids below `id_limit`. They keep
// their ids.
Map *copy_for_planning(Map *map, RoomId id_limit);
