// What the keys and the mouse do to a sketch.
#pragma once

#include "../keyboard.h"
#include "easel.h"

// Returns why the press did nothing, or NULL.
const char *easel_press(Easel *easel, KeyPress press);
// Paints on the way if the pen is down.
void easel_move_cursor(Easel *easel, GridCell to);
