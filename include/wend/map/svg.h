// A picture of a map's area, in which room names stay text.
#pragma once

#include "wend/map/map.h"

// `area` is a group's name in any letter case, and may be NULL if the map has only one. Otherwise
// the error lists some.
GBytes *svg_write(const Map *map, const char *area, uint32_t *room_count, GError **error);
