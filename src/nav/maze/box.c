// A box diagram of n cells across is 2n+1 tokens of two columns, with the cells at the odd ones.
#include "forms.h"

#define LEVEL_WALLS "─-"
#define UPRIGHT_WALLS "│"
#define POSTS "┌┬┐├┼┤└┴┘"

static gunichar token(const Columns *row, int left, int index) {
    return columns_span(row, left + 2 * index, 2);
}

static bool ends_within(const Columns *row, int left, int width) {
    return row->first >= left && row->end <= left + 2 * (2 * width + 1);
}

// A row of posts with a wall or a gap between each two.
static bool is_wall_row(const Columns *row, int left, int width) {
    for (int i = 0; i <= 2 * width; i++)
        if (!glyph_among(token(row, left, i), i % 2 ? LEVEL_WALLS " " : POSTS))
            return false;
    return ends_within(row, left, width);
}

// The outer wall may have gaps too, for the way in and out.
static bool is_cell_row(const Columns *row, int left, int width) {
    for (int i = 0; i <= 2 * width; i++) {
        const gunichar glyph = token(row, left, i);
        if (i % 2 ? glyph_among(glyph, POSTS UPRIGHT_WALLS)
                  : !glyph_among(glyph, UPRIGHT_WALLS " "))
            return false;
    }
    return ends_within(row, left, width);
}

bool box_begin(Diagram *diagram, const Columns *row) {
    const int left = row->first, width = (row->end - left) / 4;
    if (width < 1 || token(row, left, 0) != U'┌' || token(row, left, 2 * width) != U'┐' ||
        !is_wall_row(row, left, width))
        return false;
    *diagram = (Diagram){.maze = maze_new(width), .left = left, .wants_cells = true};
    return true;
}

static void read_cells(const Diagram *diagram, const Columns *row, const Legend *legend) {
    const int width = diagram->maze->width;
    Cell *cells = maze_add_row(diagram->maze);
    for (int x = 0; x < width; x++) {
        const int column = diagram->left + 4 * x + 2;
        cells[x].rules = legend_match(legend, columns_at(row, column)) |
                         legend_match(legend, columns_at(row, column + 1));
        cells[x].east = x + 1 < width && token(row, diagram->left, 2 * x + 2) == BLANK;
    }
}

// A maze joins its cells. A table with small fields is drawn the same way, and joins few or none.
static bool is_maze(const Maze *maze) {
    guint passages = 0;
    for (guint i = 0; i < maze->cells->len; i++) {
        const Cell *cell = &g_array_index(maze->cells, Cell, i);
        passages += cell->east + cell->south;
    }
    return 2 * passages >= maze->cells->len;
}

RowVerdict box_continue(Diagram *diagram, const Columns *row, const Legend *legend) {
    const int left = diagram->left, width = diagram->maze->width;
    const RowVerdict misfit = glyph_among(columns_at(row, row->first).glyph, POSTS UPRIGHT_WALLS)
                                  ? ROW_SPOILS
                                  : ROW_FOREIGN;
    if (diagram->wants_cells) {
        if (row->end == 0 || !is_cell_row(row, left, width))
            return misfit;
        read_cells(diagram, row, legend);
    } else {
        if (!is_wall_row(row, left, width))
            return misfit;
        if (token(row, left, 0) == U'└')
            return is_maze(diagram->maze) ? ROW_FINISHES : ROW_SPOILS;
        Cell *cells = maze_last_row(diagram->maze);
        for (int x = 0; x < width; x++)
            cells[x].south = token(row, left, 2 * x + 1) == BLANK;
    }
    diagram->wants_cells = !diagram->wants_cells;
    return ROW_TAKEN;
}
