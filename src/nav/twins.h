// Decides whether an unmapped exit has led to a room that the map has, or to a new one like it.
#pragma once

#include "sighting.h"

// The known room that `seen` is, or NO_ROOM. A loop that closes may show that the rooms walked
// last were known too: with `may_merge` they are merged, and *from follows.
RoomId twins_identify(Map *map, RoomId *from, Direction direction, const Sighting *seen,
                      bool may_merge);
// Whether the map has a room that `seen` could be.
bool twins_exist(Map *map, const Sighting *seen);
