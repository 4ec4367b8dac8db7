// Shares the terminal out among the parts of the screen.
#pragma once

#include "canvas.h"

// A part that has no room is all zero.
typedef struct {
    Rect text, rule, map, status, input;
} Arrangement;

Arrangement arrange_screen(int width, int height, bool wants_map);
