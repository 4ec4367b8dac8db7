// Fits a style to the colours that a terminal has.
#pragma once

#include "wend/text/line.h"

enum {
    DIRECT_COLOURS = 1 << 24
};

// `colours` is 0, 8, 16, 256 or DIRECT_COLOURS. Bold brightens the first eight, as games expect.
Style style_for_terminal(Style style, int colours);
