// Turns a canvas into the bytes that show it. ncurses cannot write true colour beside the palette,
// links, or characters that the terminal measures otherwise than the C library does.
#pragma once

#include "canvas.h"

// Start with `colours` set and the rest zero.
typedef struct {
    int colours;            // as for style_for_terminal
    bool ambiguous_is_wide; // on this terminal
    GPtrArray *rows;        // of GString: the bytes that last drew each row
} Painter;

// Appends what redraws the rows that have changed. `links` holds the addresses that cells name.
void painter_paint(Painter *painter, Canvas canvas, const GPtrArray *links, GString *out);
// Frees its memory of the screen, so that the next frame is painted whole.
void painter_forget(Painter *painter);
