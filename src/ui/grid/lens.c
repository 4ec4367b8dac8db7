#include "lens.h"

static int floor_divide(int number, int by) {
    return (number - (number < 0 ? by - 1 : 0)) / by;
}

static Point pitch_of(const Lens *lens) {
    return lens->level == LENS_OUTLINES ? (Point){4, 2} : (Point){2, 1};
}

static int row_shift(const Lens *lens, int y) {
    return grid_shape(lens->grid) == GRID_HONEYCOMB && (y & 1) ? pitch_of(lens).x / 2 : 0;
}

// Counted from the grid's corner, and ignoring the shift of odd rows.
static Point unshifted(const Lens *lens, GridCell cell) {
    if (lens->level < LENS_DOTS)
        return (Point){cell.x * pitch_of(lens).x, cell.y * pitch_of(lens).y};
    return (Point){floor_divide(cell.x, lens_scale(lens)),
                   floor_divide(cell.y, 2 * lens_scale(lens))};
}

// Where the grid's corner is.
static Point origin_of(const Lens *lens) {
    const Point centre = unshifted(lens, lens->centre);
    return (Point){lens->size.x / 2 + lens->pan.x - centre.x,
                   lens->size.y / 2 + lens->pan.y - centre.y};
}

Point lens_point(const Lens *lens, GridCell cell) {
    const Point origin = origin_of(lens), at = unshifted(lens, cell);
    return (Point){origin.x + at.x + (lens->level < LENS_DOTS ? row_shift(lens, cell.y) : 0),
                   origin.y + at.y};
}

GridCell lens_cell(const Lens *lens, Point at) {
    const Point origin = origin_of(lens), pitch = pitch_of(lens);
    at = (Point){at.x - origin.x, at.y - origin.y};
    if (lens->level >= LENS_DOTS)
        return (GridCell){at.x * lens_scale(lens), at.y * 2 * lens_scale(lens)};
    const int y = floor_divide(at.y, pitch.y), margin = lens->level == LENS_OUTLINES;
    return (GridCell){floor_divide(at.x - row_shift(lens, y) + margin, pitch.x), y};
}

Rect lens_area(const Lens *lens, GridCell cell) {
    const Point at = lens_point(lens, cell);
    const int margin = lens->level == LENS_OUTLINES;
    return (Rect){at.x - margin, at.y, 1 + margin + (lens->level < LENS_DOTS), 1};
}

void lens_bounds(const Lens *lens, GridCell *first, GridCell *last) {
    const Point pitch = pitch_of(lens);
    *first = nearest_inside(lens->grid, lens_cell(lens, (Point){-pitch.x, -pitch.y}));
    *last =
        nearest_inside(lens->grid, lens_cell(lens, (Point){lens->size.x + pitch.x, lens->size.y}));
}

Point lens_span(const Lens *lens) {
    if (lens->level < LENS_DOTS)
        return (Point){lens->size.x / pitch_of(lens).x, lens->size.y / pitch_of(lens).y};
    return (Point){lens->size.x * lens_scale(lens), lens->size.y * 2 * lens_scale(lens)};
}

static bool shows(const Lens *lens, GridCell cell) {
    return rect_holds((Rect){0, 0, lens->size.x, lens->size.y}, lens_point(lens, cell));
}

void lens_fit(Lens *lens) {
    const GridCell size = {grid_width(lens->grid), grid_height(lens->grid)};
    const GridCell last = {size.x - 1, size.y - 1};
    lens->centre = (GridCell){size.x / 2, size.y / 2};
    lens->level = LENS_OUTLINES;
    while (lens->level < LENS_FARTHEST && !(shows(lens, (GridCell){0, 0}) && shows(lens, last)))
        lens->level++;
}

void lens_follow(Lens *lens, GridCell cell) {
    const Point span = lens_span(lens);
    const Point reach = {MAX(0, span.x / 2 - 1), MAX(0, (span.y - 1) / 2)};
    lens->centre = (GridCell){CLAMP(lens->centre.x, cell.x - reach.x, cell.x + reach.x),
                              CLAMP(lens->centre.y, cell.y - reach.y, cell.y + reach.y)};
}

GridCell nearest_inside(const Grid *grid, GridCell cell) {
    return (GridCell){CLAMP(cell.x, 0, grid_width(grid) - 1),
                      CLAMP(cell.y, 0, grid_height(grid) - 1)};
}
