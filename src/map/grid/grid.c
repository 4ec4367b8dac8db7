// A grid's cells, terrains and geometry.
#include "grid_private.h"

#include <inttypes.h>
#include <string.h>

static const char *const SHAPE_NAMES[] = {"honeycomb", "squares4", "squares8"};

const char *grid_shape_name(GridShape shape) {
    return SHAPE_NAMES[shape];
}

bool grid_shape_parse(const char *text, GridShape *shape, GError **error) {
    for (*shape = 0; *shape < G_N_ELEMENTS(SHAPE_NAMES); ++*shape)
        if (g_ascii_strcasecmp(text, SHAPE_NAMES[*shape]) == 0)
            return true;
    return fail(error, "'%.40s' is no shape; give honeycomb, squares4 or squares8", text);
}

bool grid_cell_parse(const char *text, GridCell *cell, GError **error) {
    g_auto(GStrv) parts = g_strsplit(text, ",", 3);
    gint64 x, y;
    if (g_strv_length(parts) != 2 ||
        !g_ascii_string_to_signed(g_strstrip(parts[0]), 10, INT32_MIN, INT32_MAX, &x, NULL) ||
        !g_ascii_string_to_signed(g_strstrip(parts[1]), 10, INT32_MIN, INT32_MAX, &y, NULL))
        return fail(error, "'%s' is no cell; give X,Y as in 12,40", text);
    *cell = (GridCell){(int32_t)x, (int32_t)y};
    return true;
}

bool grid_k_parse(const char *text, double *k, GError **error) {
    char *end;
    const double number = g_ascii_strtod(text, &end);
    if (end == text || *end || !(number >= 0 && number <= 1))
        return fail(error, "k must be a number from 0 to 1, not '%s'", text);
    *k = number;
    return true;
}

static GridRow *row_new(const uint8_t *cells, size_t count) {
    GridRow *row = g_malloc(sizeof(GridRow) + count);
    g_atomic_ref_count_init(&row->users);
    memcpy(row->cells, cells, count);
    return row;
}

static GridRow *row_share(GridRow *row) {
    g_atomic_ref_count_inc(&row->users);
    return row;
}

static void row_leave(GridRow *row) {
    if (g_atomic_ref_count_dec(&row->users))
        g_free(row);
}

Grid *grid_begin(GridShape shape) {
    Grid *grid = g_new(Grid, 1);
    *grid = (Grid){.shape = shape,
                   .k = GRID_DEFAULT_K,
                   .rows = g_new(GridRow *, GRID_MOST_SIDE),
                   .terrain_count = 2,
                   .terrains = {[GRID_OBSTACLE] = {"#", 0}, [GRID_ROAD] = {".", 1}}};
    return grid;
}

bool grid_add_row(Grid *grid, const uint8_t *cells, size_t count, GError **error) {
    if (grid->height == GRID_MOST_SIDE)
        return fail(error, "the grid is too large: it has more than %d rows", GRID_MOST_SIDE);
    if (count > GRID_MOST_SIDE)
        return fail(error, "the grid is too large: row %d has more than %d cells", grid->height,
                    GRID_MOST_SIDE);
    if (grid->height > 0 && count != (size_t)grid->width)
        return fail(error, "the grid is ragged: row %d is %zu wide, and row 0 is %d wide",
                    grid->height, count, grid->width);
    if (count == 0)
        return fail(error, "row 0 has no cells");
    GridRow *above = grid->height > 0 ? grid->rows[grid->height - 1] : NULL;
    grid->width = (int32_t)count;
    grid->rows[grid->height++] =
        above && memcmp(above->cells, cells, count) == 0 ? row_share(above) : row_new(cells, count);
    return true;
}

Grid *grid_new(GridShape shape, int64_t width, int64_t height, GError **error) {
    if (MIN(width, height) < 1 || MAX(width, height) > GRID_MOST_SIDE) {
        fail(error, "a grid's sides are from 1 to %d cells, not %" PRId64 " by %" PRId64,
             GRID_MOST_SIDE, width, height);
        return NULL;
    }
    Grid *grid = grid_begin(shape);
    uint8_t road[GRID_MOST_SIDE];
    memset(road, GRID_ROAD, sizeof road);
    while (grid->height < height)
        grid_add_row(grid, road, (size_t)width, NULL);
    return grid;
}

Grid *grid_copy(const Grid *grid) {
    Grid *copy = g_memdup2(grid, sizeof *grid);
    copy->fields = grid->fields ? g_ref_string_acquire(grid->fields) : NULL;
    copy->rows = g_new(GridRow *, (size_t)grid->height);
    for (int32_t y = 0; y < grid->height; y++)
        copy->rows[y] = row_share(grid->rows[y]);
    return copy;
}

void grid_free(Grid *grid) {
    if (!grid)
        return;
    for (int32_t y = 0; y < grid->height; y++)
        row_leave(grid->rows[y]);
    g_clear_pointer(&grid->fields, g_ref_string_release);
    g_free(grid->rows);
    g_free(grid);
}

size_t grid_bytes_beyond(const Grid *grid, const Grid *other) {
    size_t bytes = sizeof *grid + (size_t)grid->height * sizeof(GridRow *);
    for (int32_t y = 0; y < grid->height; y++)
        if (!other || y >= other->height || grid->rows[y] != other->rows[y])
            bytes += (size_t)grid->width;
    return bytes;
}

GridShape grid_shape(const Grid *grid) {
    return grid->shape;
}

int32_t grid_width(const Grid *grid) {
    return grid->width;
}

int32_t grid_height(const Grid *grid) {
    return grid->height;
}

double grid_k(const Grid *grid) {
    return grid->k;
}

void grid_set_k(Grid *grid, double k) {
    grid->k = CLAMP(k, 0, 1);
}

bool grid_contains(const Grid *grid, GridCell cell) {
    return is_inside(grid, cell);
}

bool grid_check_cell(const Grid *grid, GridCell cell, GError **error) {
    return is_inside(grid, cell) ||
           fail(error, "%d,%d is outside the grid, which runs from 0,0 to %d,%d", cell.x, cell.y,
                grid->width - 1, grid->height - 1);
}

bool grid_check_open(const Grid *grid, GridCell cell, GError **error) {
    return grid_check_cell(grid, cell, error) &&
           (cost_inside(grid, cell) > 0 || fail(error, "%d,%d is an obstacle", cell.x, cell.y));
}

uint32_t grid_cost(const Grid *grid, GridCell cell) {
    return is_inside(grid, cell) ? cost_inside(grid, cell) : 0;
}

uint8_t grid_terrain_at(const Grid *grid, GridCell cell) {
    return is_inside(grid, cell) ? grid->rows[cell.y]->cells[cell.x] : GRID_OBSTACLE;
}

uint32_t grid_terrain_count(const Grid *grid) {
    return grid->terrain_count;
}

const GridTerrain *grid_terrain(const Grid *grid, uint8_t number) {
    return &grid->terrains[number];
}

int grid_find_terrain(const Grid *grid, const char *glyph) {
    for (uint32_t i = 0; i < grid->terrain_count; i++)
        if (g_str_equal(grid->terrains[i].glyph, glyph))
            return (int)i;
    return -1;
}

static bool is_glyph(const char *text) {
    if (!g_utf8_validate(text, -1, NULL) || g_utf8_strlen(text, -1) != 1)
        return false;
    const gunichar letter = g_utf8_get_char(text);
    return letter != ' ' && !g_unichar_iscntrl(letter) && !g_unichar_iszerowidth(letter);
}

static bool check_terrain(const Grid *grid, const char *glyph, int64_t cost, GError **error) {
    if (!is_glyph(glyph))
        return fail(error, "a terrain's glyph is one visible character, not '%s'", glyph);
    if (cost < 0 || cost > GRID_MOST_COST)
        return fail(error, "a terrain costs from 1 to %d, or 0 if it is an obstacle",
                    GRID_MOST_COST);
    return grid->terrain_count < GRID_MOST_TERRAINS || grid_find_terrain(grid, glyph) >= 0 ||
           fail(error, "a grid has at most %d terrains", GRID_MOST_TERRAINS);
}

int grid_set_terrain(Grid *grid, const char *glyph, int64_t cost, GError **error) {
    if (!check_terrain(grid, glyph, cost, error))
        return -1;
    int number = grid_find_terrain(grid, glyph);
    if (number < 0) {
        number = (int)grid->terrain_count++;
        g_strlcpy(grid->terrains[number].glyph, glyph, sizeof grid->terrains[number].glyph);
    }
    grid->terrains[number].cost = (uint8_t)cost;
    return number;
}

static uint8_t *writable_cells(Grid *grid, int32_t y) {
    GridRow *row = grid->rows[y];
    if (!g_atomic_ref_count_compare(&row->users, 1)) {
        grid->rows[y] = row_new(row->cells, (size_t)grid->width);
        row_leave(row);
    }
    return grid->rows[y]->cells;
}

uint32_t grid_paint(Grid *grid, GridCell corner, GridCell opposite, uint8_t terrain) {
    g_return_val_if_fail(terrain < grid->terrain_count, 0);
    const int32_t left = MAX(MIN(corner.x, opposite.x), 0), top = MAX(MIN(corner.y, opposite.y), 0);
    const int32_t right = MIN(MAX(corner.x, opposite.x), grid->width - 1);
    const int32_t bottom = MIN(MAX(corner.y, opposite.y), grid->height - 1);
    uint32_t changed = 0;
    for (int32_t y = top; y <= bottom; y++) {
        const uint32_t before = changed;
        for (int32_t x = left; x <= right; x++)
            changed += grid->rows[y]->cells[x] != terrain;
        if (changed > before)
            memset(writable_cells(grid, y) + left, terrain, (size_t)(right - left) + 1);
    }
    return changed;
}

uint32_t grid_neighbours(const Grid *grid, GridCell cell, GridStep steps[GRID_MOST_NEIGHBOURS]) {
    uint32_t count = 0;
    for (uint32_t i = 0; is_inside(grid, cell) && i < heading_count(grid->shape); i++) {
        const GridCell to = cell_toward(grid->shape, cell, i);
        const uint32_t cost = grid_cost(grid, to);
        if (cost > 0)
            steps[count++] = (GridStep){to, headings_of(grid->shape)[i].direction, cost};
    }
    return count;
}

bool grid_move(const Grid *grid, GridCell cell, Direction direction, GridCell *to) {
    for (uint32_t i = 0; is_inside(grid, cell) && i < heading_count(grid->shape); i++) {
        if (headings_of(grid->shape)[i].direction == direction) {
            *to = cell_toward(grid->shape, cell, i);
            return is_inside(grid, *to);
        }
    }
    return false;
}

uint32_t grid_distance(const Grid *grid, GridCell a, GridCell b) {
    return cells_apart(grid->shape, a, b);
}
