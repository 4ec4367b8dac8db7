// Shares the terminal out among the parts of the screen.
#pragma once

#include "canvas.h"

// A part that has no room is all zero.
typedef struct {
    Rect text, chat, rule, map, status, input;
} Arrangement;

Arrangement arrange_screen(int width, int height, bool wants_map);
// Takes room for chat panes of `rows` and a rule each from the top of the text, which keeps at
// least half of its height. Negative `rows` suit the height.
void arrange_chat(Arrangement *parts, int panes, int rows);
