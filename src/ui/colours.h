// Fits a style to the colours that a terminal has.
#pragma once

#include "wend/text/line.h"

enum {
    TERMINAL_DEFAULT_COLOUR = -1,
    DIRECT_COLOURS = 1 << 24
};

// Colour numbers as the terminal counts them.
typedef struct {
    int foreground, background;
    uint32_t flags;
} Ink;

// `colours` is 0, 8, 16, 256 or DIRECT_COLOURS. Bold brightens the first eight, as games expect.
Ink ink_for_style(Style style, int colours);
