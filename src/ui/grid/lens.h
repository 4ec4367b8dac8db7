// Where the cells of a grid fall on a canvas.
#pragma once

#include "../canvas.h"
#include "wend/map/grid.h"

enum {
    LENS_OUTLINES, // four columns and two rows to a cell
    LENS_TILES,    // two columns and a row
    LENS_DOTS,     // half a character; each further level halves the scale
    LENS_FARTHEST = LENS_DOTS + 9,
};

typedef struct {
    const Grid *grid;
    GridCell centre;
    int level;
    Point size; // of the canvas
    Point pan;  // from its middle to the centre
} Lens;

// The cells along the side of a dot.
static inline int lens_scale(const Lens *lens) {
    return 1 << MAX(0, lens->level - LENS_DOTS);
}

// The middle of a cell, which may be off the canvas.
Point lens_point(const Lens *lens, GridCell cell);
// What a cell fills, apart from its outline.
Rect lens_area(const Lens *lens, GridCell cell);
// The corners of the cells that may be in view.
void lens_bounds(const Lens *lens, GridCell *first, GridCell *last);
// The cell under a character, or the first of those; it may be outside the grid.
GridCell lens_cell(const Lens *lens, Point at);
// The cells across and down the canvas.
Point lens_span(const Lens *lens);
// Takes the closest level that shows the whole grid, and centres it.
void lens_fit(Lens *lens);
// Moves just far enough to bring the cell well into view.
void lens_follow(Lens *lens, GridCell cell);
GridCell nearest_inside(const Grid *grid, GridCell cell);
