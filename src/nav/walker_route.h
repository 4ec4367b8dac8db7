// Where a walker is, on the map and along its route.
#pragma once

#include "walker.h"

static inline RoomId position(const Walker *walker) {
    return locator_position(&walker->tracker->locator);
}

static inline Step *step_at(const Walker *walker, guint index) {
    return &g_array_index(walker->steps, Step, index);
}

static inline RoomId origin_of(const Walker *walker, guint index) {
    return index == 0 ? walker->from : step_at(walker, index - 1)->to;
}
