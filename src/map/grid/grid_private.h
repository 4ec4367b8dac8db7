#pragma once

#include <stdlib.h>

#include "wend/base/error.h"
#include "wend/map/grid.h"

// A terrain's number for each cell. Rows and grids may share one, which is then never written.
typedef struct {
    gatomicrefcount users;
    uint8_t cells[];
} GridRow;

struct Grid {
    GridShape shape;
    int32_t width, height;
    double k;
    char *fields; // a GRefString: the JSON of a honeycomb file without its cells; or NULL
    GridRow **rows;
    uint32_t terrain_count;
    GridTerrain terrains[GRID_MOST_TERRAINS];
};

// Without rows, for a reader to add them.
Grid *grid_begin(GridShape shape);
// The first row sets the width. `cells` is read only if `count` is within GRID_MOST_SIDE.
bool grid_add_row(Grid *grid, const uint8_t *cells, size_t count, GError **error);
// The memory that a grid holds and does not share with `other`, which may be NULL.
size_t grid_bytes_beyond(const Grid *grid, const Grid *other);

Grid *honeycomb_read(const char *text, const char *end, GError **error);
GBytes *honeycomb_write(const Grid *grid, GError **error);
Grid *picture_read(const char *text, const char *end, GError **error);
GBytes *picture_write(const Grid *grid);

// A shape's headings are numbered so that `heading ^ 1` is the opposite one.
typedef struct {
    int8_t dx[2]; // from an even row and from an odd one
    int8_t dy;
    Direction direction;
} GridHeading;

static inline uint32_t heading_count(GridShape shape) {
    return shape == GRID_HONEYCOMB ? 6 : shape == GRID_SQUARES_4 ? 4 : 8;
}

static inline const GridHeading *headings_of(GridShape shape) {
    static const GridHeading honeycomb[] = {
        {{-1, -1}, 0, DIR_W}, {{1, 1}, 0, DIR_E},    {{0, 1}, -1, DIR_NE},
        {{-1, 0}, 1, DIR_SW}, {{-1, 0}, -1, DIR_NW}, {{0, 1}, 1, DIR_SE},
    };
    static const GridHeading squares[] = {
        {{-1, -1}, 0, DIR_W}, {{1, 1}, 0, DIR_E},    {{0, 0}, -1, DIR_N},    {{0, 0}, 1, DIR_S},
        {{1, 1}, -1, DIR_NE}, {{-1, -1}, 1, DIR_SW}, {{-1, -1}, -1, DIR_NW}, {{1, 1}, 1, DIR_SE},
    };
    return shape == GRID_HONEYCOMB ? honeycomb : squares;
}

static inline GridCell cell_toward(GridShape shape, GridCell cell, uint32_t heading) {
    const GridHeading *way = &headings_of(shape)[heading];
    return (GridCell){cell.x + way->dx[cell.y & 1], cell.y + way->dy};
}

static inline uint32_t cells_apart(GridShape shape, GridCell a, GridCell b) {
    const int32_t down = abs(a.y - b.y), across = abs(a.x - b.x);
    if (shape != GRID_HONEYCOMB)
        return (uint32_t)(shape == GRID_SQUARES_4 ? down + across : MAX(down, across));
    // Each row that is crossed gives half a cell sideways for nothing.
    const int32_t halves = abs(2 * (a.x - b.x) + (a.y & 1) - (b.y & 1));
    return (uint32_t)MAX(down, (halves + down) >> 1);
}

static inline bool is_inside(const Grid *grid, GridCell cell) {
    return (uint32_t)cell.x < (uint32_t)grid->width && (uint32_t)cell.y < (uint32_t)grid->height;
}

static inline uint32_t cost_inside(const Grid *grid, GridCell cell) {
    return grid->terrains[grid->rows[cell.y]->cells[cell.x]].cost;
}

static inline uint32_t pack_cell(GridCell cell) {
    return (uint32_t)cell.y << 16 | (uint32_t)cell.x;
}

static inline GridCell unpack_cell(uint32_t packed) {
    return (GridCell){(int32_t)(packed & 0xffff), (int32_t)(packed >> 16)};
}
