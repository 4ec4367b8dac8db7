// A line laid out as the games count it: one column for ASCII, two for any other character.
#pragma once

#include <glib.h>

#include "wend/text/line.h"

enum {
    BLANK = ' ', // also stands for U+3000 and tabs, and for all that lies past the line's end
};

// Both columns of a wide character hold it.
typedef struct {
    gunichar glyph;
    bool second_half;
    Colour foreground, background;
} Column;

typedef struct {
    GArray *items;  // of Column
    int first, end; // the stretch from the first character that is not blank to past the last
} Columns;

void columns_lay_out(Columns *columns, const Line *line);
Column columns_at(const Columns *columns, int index);
// The glyph that starts at `index` and fills `width` columns, alone or repeated; else 0.
gunichar columns_span(const Columns *columns, int index, int width);
int glyph_columns(gunichar glyph);
// Whether the glyph is one of these characters.
bool glyph_among(gunichar glyph, const char *characters);
