// A grid of character cells. Everything is drawn on one; only the terminal knows about ncurses.
#pragma once

#include <glib.h>

#include "wend/text/line.h"

// The right half of a wide character.
#define CELL_CONTINUED ((gunichar)0)

typedef struct {
    gunichar character;
    gunichar mark; // a combining mark, or 0
    Style style;
} CanvasCell;

typedef struct {
    int x, y;
} Point;

typedef struct {
    int x, y, width, height;
} Rect;

static inline bool rect_holds(Rect area, Point at) {
    return at.x >= area.x && at.x < area.x + area.width && at.y >= area.y &&
           at.y < area.y + area.height;
}

// Whatever is drawn outside a canvas is dropped.
typedef struct {
    CanvasCell *cells;
    int width, height, stride;
} Canvas;

// A blank canvas, which owns its cells until canvas_free.
Canvas canvas_new(int width, int height);
void canvas_free(Canvas *canvas);
// A window on the same cells, cut down to what lies inside.
Canvas canvas_part(Canvas canvas, Rect area);

// NULL outside the canvas.
CanvasCell *canvas_at(Canvas canvas, int x, int y);
void canvas_fill(Canvas canvas, gunichar character, Style style);
void canvas_restyle(Canvas canvas, Rect area, Style style);
// Returns the columns taken. A combining mark takes none, and joins the character before `x`.
int canvas_put(Canvas canvas, int x, int y, gunichar character, Style style);
// Draws any string, however untrusted, ending in "…" if it is cut. Returns the column after it.
int canvas_text(Canvas canvas, int x, int y, const char *text, Style style);
void canvas_centred_text(Canvas canvas, int y, const char *text, Style style);
// The columns that canvas_text needs.
int canvas_text_width(const char *text);
