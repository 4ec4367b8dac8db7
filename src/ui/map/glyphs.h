// The signs that the map is drawn with, shared by the pictures, the notes and the legend.
#pragma once

#include "../canvas.h"

#define GLYPH_PLAYER U'@'
#define GLYPH_UNSURE U'?'
#define GLYPH_BAN U'✗'
#define GLYPH_TRAIL U'•'
#define GLYPH_GOAL U'★'
#define GLYPH_MAZE U'▦'

// The sign of a way that no line can show.
static inline gunichar climb_glyph(int climb) {
    return climb > 0 ? U'△' : climb < 0 ? U'▽' : U'○';
}

enum {
    LEGEND_ROWS = 12
};

// Explains the signs, in as many rows as there are.
void map_draw_legend(Canvas canvas);
// Replaces every sign and line on the canvas with ASCII.
void map_make_ascii(Canvas canvas);
