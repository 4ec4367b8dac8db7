#include "ground.h"

#include "../map/glyphs.h"
#include "../theme.h"

typedef struct {
    Colour colour;
    gunichar sign;
} Paint;

Colour terrain_colour(const Grid *grid, uint8_t terrain) {
    static const unsigned tints[] = THEME_GRID_TERRAINS;
    if (grid_terrain(grid, terrain)->cost == 0)
        return THEME_GRID_OBSTACLE;
    return terrain == GRID_ROAD
               ? THEME_GRID_ROAD
               : COLOUR_INDEX(tints[(terrain - GRID_ROAD - 1U) % G_N_ELEMENTS(tints)]);
}

// The signs say all that the colours do.
static Paint paint_of(const Grid *grid, const GridSearch *search, GridCell cell) {
    if (!grid_contains(grid, cell))
        return (Paint){COLOUR_DEFAULT, ' '};
    const uint8_t terrain = grid_terrain_at(grid, cell);
    const GridMark mark = search ? grid_search_mark(search, cell) : GRID_UNSEEN;
    if (mark != GRID_UNSEEN && grid_cost(grid, cell) > 0)
        return mark == GRID_OPEN ? (Paint){THEME_GRID_OPEN, U'○'}
                                 : (Paint){THEME_GRID_CLOSED, U'·'};
    const gunichar glyph = g_utf8_get_char(grid_terrain(grid, terrain)->glyph);
    return (Paint){terrain_colour(grid, terrain),
                   terrain == GRID_ROAD || !g_unichar_isgraph(glyph) ? ' ' : glyph};
}

static bool is_honeycomb(const Lens *lens) {
    return grid_shape(lens->grid) == GRID_HONEYCOMB;
}

static void put_on_road(Canvas canvas, int x, int y, gunichar character, Colour colour) {
    canvas_put(canvas, x, y, character, (Style){colour, THEME_GRID_ROAD});
}

static void draw_outline(const Lens *lens, Canvas canvas, Point at, Colour colour) {
    static const gunichar hexagon[3][6] = {U" ╱‾╲ ", U"│   │", U" ╲_╱ "};
    static const gunichar square[3][6] = {U"┼───┼", U"│   │", U"┼───┼"};
    for (int y = 0; y < 3; y++) {
        for (int x = 0; x < 5; x++) {
            const gunichar line = (is_honeycomb(lens) ? hexagon : square)[y][x];
            if (line != ' ')
                put_on_road(canvas, at.x + x - 2, at.y + y - 1, line, colour);
        }
    }
}

static void fill_cell(const Lens *lens, Canvas canvas, GridCell cell, Colour colour) {
    const Point at = lens_point(lens, cell);
    const Rect area = lens_area(lens, cell);
    for (int x = area.x; x < area.x + area.width; x++)
        canvas_put(canvas, x, at.y, ' ', (Style){.background = colour});
    if (lens->level == LENS_OUTLINES && is_honeycomb(lens) && colour != THEME_GRID_ROAD)
        draw_outline(lens, canvas, at, colour);
}

static void draw_cell(const Lens *lens, Canvas canvas, GridCell cell, Paint paint) {
    const Point at = lens_point(lens, cell);
    Style style = {THEME_GRID_LETTER, paint.colour};
    if (paint.colour == THEME_GRID_OBSTACLE)
        style.foreground = THEME_GRID_ROAD;
    if (lens->level == LENS_TILES && paint.sign == ' ') {
        paint.sign = U'·';
        style.foreground = THEME_GRID_LINE;
    }
    fill_cell(lens, canvas, cell, paint.colour);
    canvas_put(canvas, at.x, at.y, paint.sign, style);
}

// The middle one of a dot's cells stands for them all, so that no scale is dearer than another.
static Colour dot_colour(const Lens *lens, const GridSearch *search, GridCell first) {
    const int half = lens_scale(lens) / 2;
    const GridCell middle = nearest_inside(lens->grid, (GridCell){first.x + half, first.y + half});
    return paint_of(lens->grid, search, grid_contains(lens->grid, first) ? middle : first).colour;
}

static void draw_dots(const Lens *lens, const GridSearch *search, Canvas canvas) {
    for (int y = 0; y < canvas.height; y++) {
        for (int x = 0; x < canvas.width; x++) {
            const GridCell upper = lens_cell(lens, (Point){x, y});
            const GridCell lower = {upper.x, upper.y + lens_scale(lens)};
            if (grid_contains(lens->grid, upper))
                canvas_put(
                    canvas, x, y, U'▀',
                    (Style){dot_colour(lens, search, upper), dot_colour(lens, search, lower)});
        }
    }
}

void ground_draw(const Lens *lens, const GridSearch *search, Canvas canvas) {
    if (lens->level >= LENS_DOTS) {
        draw_dots(lens, search, canvas);
        return;
    }
    GridCell first, last;
    lens_bounds(lens, &first, &last);
    for (GridCell cell = first; lens->level == LENS_OUTLINES && cell.y <= last.y; cell.y++)
        for (cell.x = first.x; cell.x <= last.x; cell.x++)
            draw_outline(lens, canvas, lens_point(lens, cell), THEME_GRID_LINE);
    for (GridCell cell = first; cell.y <= last.y; cell.y++)
        for (cell.x = first.x; cell.x <= last.x; cell.x++)
            draw_cell(lens, canvas, cell, paint_of(lens->grid, search, cell));
}

static Point between(const Lens *lens, GridCell from, GridCell to) {
    const Point a = lens_point(lens, from), b = lens_point(lens, to);
    return (Point){a.x + (b.x - a.x) / 2, a.y + (b.y - a.y) / 2};
}

static void light_dot(const Lens *lens, Canvas canvas, GridCell cell) {
    const Point at = lens_point(lens, cell);
    CanvasCell *dots = canvas_at(canvas, at.x, at.y);
    if (dots)
        *(cell.y / lens_scale(lens) % 2 ? &dots->style.background : &dots->style.foreground) =
            THEME_ROUTE.foreground;
}

void ground_draw_step(const Lens *lens, Canvas canvas, GridCell from, GridCell to) {
    if (lens->level >= LENS_DOTS) {
        light_dot(lens, canvas, to);
        return;
    }
    const Point a = lens_point(lens, from), b = lens_point(lens, to);
    fill_cell(lens, canvas, to, THEME_GRID_TRAIL);
    canvas_put(canvas, b.x, b.y, GLYPH_TRAIL, (Style){THEME_ON_DIM, THEME_GRID_TRAIL, STYLE_BOLD});
    if (lens->level != LENS_OUTLINES || is_honeycomb(lens) || grid_cells_equal(from, to))
        return;
    const Point middle = between(lens, from, to);
    const bool falls = (a.x < b.x) == (a.y < b.y);
    canvas_put(canvas, middle.x, middle.y,
               a.y == b.y   ? U'─'
               : a.x == b.x ? U'│'
               : falls      ? U'╲'
                            : U'╱',
               (Style){THEME_ON_DIM, THEME_GRID_TRAIL, STYLE_BOLD});
}

void ground_draw_sign(const Lens *lens, Canvas canvas, GridCell cell, gunichar sign,
                      Colour colour) {
    const Point at = lens_point(lens, cell);
    fill_cell(lens, canvas, cell, colour);
    canvas_put(canvas, at.x, at.y, sign, (Style){THEME_ON_LIT, colour, STYLE_BOLD});
}

void ground_draw_ban(const Lens *lens, Canvas canvas, GridCell from, GridCell to) {
    const Point at = lens->level == LENS_OUTLINES ? between(lens, from, to) : lens_point(lens, to);
    canvas_put(canvas, at.x, at.y, GLYPH_BAN,
               (Style){THEME_BAN.foreground, THEME_GRID_ROAD, STYLE_BOLD});
}

void ground_draw_cursor(const Lens *lens, Canvas canvas, GridCell cell) {
    const Point at = lens_point(lens, cell);
    if (lens->level == LENS_OUTLINES) {
        canvas_put(canvas, at.x - 1, at.y, '[', THEME_PICKED);
        canvas_put(canvas, at.x + 1, at.y, ']', THEME_PICKED);
        return;
    }
    const CanvasCell *under = canvas_at(canvas, at.x, at.y);
    if (under && under->character == U'▀')
        canvas_put(canvas, at.x, at.y, '+', THEME_PICKED);
    canvas_restyle(canvas, lens_area(lens, cell), THEME_PICKED);
}
