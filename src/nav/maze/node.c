// A node diagram has a room's glyph and two columns of passage or blank, again and again. Rows of
// rooms may stand behind a label, `y=9  : `, which counts down.
#include "forms.h"

#define LEVEL_PASSAGES "─-"
#define UPRIGHT_PASSAGES "│|"

enum {
    PASSAGE_COLUMNS = 2,
    LABEL_LIMIT = 1000000,
};

static int skip_blanks(const Columns *row, int column) {
    while (column < row->end && columns_at(row, column).glyph == BLANK)
        column++;
    return column;
}

// Returns the row's label, or NO_LABEL, and sets *left to the column where its rooms start.
static int read_label(const Columns *row, int *left) {
    *left = row->first;
    if (columns_at(row, *left).glyph != 'y' || columns_at(row, *left + 1).glyph != '=')
        return NO_LABEL;
    int column = *left + 2, label = 0;
    for (; label < LABEL_LIMIT && glyph_among(columns_at(row, column).glyph, "0123456789");
         column++)
        label = label * 10 + (int)(columns_at(row, column).glyph - '0');
    column = skip_blanks(row, column);
    if (columns_at(row, column).glyph != ':')
        return NO_LABEL;
    *left = skip_blanks(row, column + 1);
    return label;
}

static int pitch(const Diagram *diagram) {
    return diagram->room_columns + PASSAGE_COLUMNS;
}

static gunichar passage_after(const Diagram *diagram, const Columns *row, int room_column) {
    return columns_span(row, room_column + diagram->room_columns, PASSAGE_COLUMNS);
}

// 0 if the row holds anything but rooms and passages.
static int count_rooms(const Diagram *diagram, const Columns *row, int left, const Legend *legend) {
    int count = 0;
    for (int column = left; column < row->end; column += pitch(diagram), count++)
        if (!legend_has_glyph(legend, columns_span(row, column, diagram->room_columns)) ||
            !glyph_among(passage_after(diagram, row, column), LEVEL_PASSAGES " "))
            return 0;
    return count;
}

static void read_rooms(const Diagram *diagram, const Columns *row, int left, const Legend *legend) {
    const int width = diagram->maze->width;
    Cell *cells = maze_add_row(diagram->maze);
    for (int x = 0; x < width; x++) {
        const int column = left + x * pitch(diagram);
        cells[x].rules = legend_match(legend, columns_at(row, column));
        cells[x].east = x + 1 < width && passage_after(diagram, row, column) != BLANK;
    }
}

bool node_begin(Diagram *diagram, const Columns *row, const Legend *legend) {
    Diagram begun = {0};
    begun.label = read_label(row, &begun.left);
    begun.room_columns = glyph_columns(columns_at(row, begun.left).glyph);
    const int width = count_rooms(&begun, row, begun.left, legend);
    if (width < 2)
        return false;
    begun.maze = maze_new(width);
    read_rooms(&begun, row, begun.left, legend);
    *diagram = begun;
    return true;
}

static int root_of(int *parents, int cell) {
    while (parents[cell] != cell)
        cell = parents[cell] = parents[parents[cell]];
    return cell;
}

// Rooms that were joined by way of lost rows fall apart at the edge where the rows were lost.
static bool edges_are_joined(const Maze *maze) {
    const int width = maze->width, count = (int)maze->cells->len;
    int *parents = g_new0(int, count);
    for (int i = 0; i < count; i++)
        parents[i] = i;
    for (int i = 0; i < count; i++) {
        const Cell *cell = &g_array_index(maze->cells, Cell, i);
        const int root = root_of(parents, i);
        if (cell->east)
            parents[root_of(parents, i + 1)] = root;
        if (cell->south)
            parents[root_of(parents, i + width)] = root;
    }
    const int root = root_of(parents, 0);
    bool joined = true;
    for (int x = 0; joined && x < width; x++)
        joined = root_of(parents, x) == root && root_of(parents, count - 1 - x) == root;
    g_free(parents);
    return joined;
}

static RowVerdict continue_with_rooms(Diagram *diagram, const Columns *row, const Legend *legend) {
    int left;
    const int label = read_label(row, &left);
    const int count = count_rooms(diagram, row, left, legend);
    if (count == 0)
        return ROW_FOREIGN;
    if (count != diagram->maze->width || left != diagram->left ||
        label != (diagram->label == NO_LABEL ? NO_LABEL : diagram->label - 1))
        return ROW_SPOILS;
    read_rooms(diagram, row, left, legend);
    diagram->label = label;
    diagram->wants_cells = false;
    if (label != 0)
        return ROW_TAKEN;
    return edges_are_joined(diagram->maze) ? ROW_FINISHES : ROW_SPOILS;
}

bool node_is_passage_row(const Columns *row) {
    for (int column = row->first; column < row->end; column++)
        if (!glyph_among(columns_at(row, column).glyph, UPRIGHT_PASSAGES " "))
            return false;
    return row->end > 0;
}

static RowVerdict continue_with_passages(Diagram *diagram, const Columns *row) {
    if (!node_is_passage_row(row))
        return ROW_FOREIGN;
    for (int column = row->first; column < row->end; column++) {
        const Column drawn = columns_at(row, column);
        if (drawn.glyph == BLANK || drawn.second_half)
            continue;
        const int offset = column - diagram->left;
        if (offset < 0 || offset % pitch(diagram) ||
            offset / pitch(diagram) >= diagram->maze->width)
            return ROW_SPOILS;
    }
    Cell *cells = maze_last_row(diagram->maze);
    for (int x = 0; x < diagram->maze->width; x++)
        cells[x].south = columns_at(row, diagram->left + x * pitch(diagram)).glyph != BLANK;
    diagram->wants_cells = true;
    return ROW_TAKEN;
}

RowVerdict node_continue(Diagram *diagram, const Columns *row, const Legend *legend) {
    return diagram->wants_cells ? continue_with_rooms(diagram, row, legend)
                                : continue_with_passages(diagram, row);
}

bool node_is_whole(const Diagram *diagram) {
    // Labels that stop short of y=0 have been cut off; those that reach it finish by themselves.
    return diagram->label == NO_LABEL && !diagram->wants_cells && maze_height(diagram->maze) >= 2 &&
           edges_are_joined(diagram->maze);
}

bool node_may_start_row(const Diagram *diagram, gunichar glyph, const Legend *legend) {
    if (!diagram->wants_cells)
        return glyph_among(glyph, UPRIGHT_PASSAGES);
    return diagram->label == NO_LABEL ? legend_has_glyph(legend, glyph) : glyph == 'y';
}
