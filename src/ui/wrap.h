// Breaks a line into rows, and draws them.
#pragma once

#include "canvas.h"
#include "wend/text/width.h"

typedef struct {
    int width;
    AmbiguousWidth ambiguous; // wide: such characters are drawn with a filler cell after them
    bool terminal_is_wide;    // then the terminal itself fills that cell
} Wrapping;

// The offset at which the row after the one at `start` begins; line->length if there is none.
size_t wrap_row_end(const Line *line, size_t start, Wrapping wrapping);
void wrap_draw_row(const Line *line, size_t start, Wrapping wrapping, Canvas canvas, int y);
