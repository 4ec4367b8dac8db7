// At most one diagram is open at a time. A row is offered first to that one, and then as the start
// of a new one.
#include "forms.h"
#include "wend/base/error.h"

struct MazeReader {
    Legend legend;
    Diagram diagram;
    bool is_box;
    // The rows of a node diagram that lost its top, or grew too large, must not begin a new one.
    bool skipping;
    Columns row;
};

MazeReader *maze_reader_new(void) {
    MazeReader *reader = g_new0(MazeReader, 1);
    reader->row.items = g_array_new(FALSE, FALSE, sizeof(Column));
    return reader;
}

static void abandon(MazeReader *reader) {
    maze_free(g_steal_pointer(&reader->diagram.maze));
}

void maze_reader_free(MazeReader *reader) {
    abandon(reader);
    legend_clear(&reader->legend);
    g_array_unref(reader->row.items);
    g_free(reader);
}

// The cells read so far name the rules by their numbers, so a change of rules drops them.
bool maze_reader_add_rule(MazeReader *reader, const char *mark, MazeLook look, GError **error) {
    abandon(reader);
    return legend_add(&reader->legend, mark, look, error);
}

bool maze_reader_remove_rules(MazeReader *reader, const char *mark) {
    abandon(reader);
    return legend_remove(&reader->legend, mark);
}

static Maze *finish(MazeReader *reader) {
    legend_apply(&reader->legend, reader->diagram.maze);
    return g_steal_pointer(&reader->diagram.maze);
}

Maze *maze_reader_other(MazeReader *reader) {
    reader->skipping = false;
    if (!reader->diagram.maze || reader->is_box)
        return NULL;
    if (node_is_whole(&reader->diagram))
        return finish(reader);
    abandon(reader);
    return NULL;
}

static void begin(MazeReader *reader) {
    const Columns *row = &reader->row;
    Diagram begun;
    const bool is_box = box_begin(&begun, row);
    if (is_box || (!reader->skipping && node_begin(&begun, row, &reader->legend))) {
        abandon(reader);
        reader->diagram = begun;
        reader->is_box = is_box;
    } else if (node_is_passage_row(row)) {
        reader->skipping = true;
    }
}

static Maze *take_row(MazeReader *reader) {
    Maze *ended = NULL;
    if (reader->diagram.maze) {
        switch ((reader->is_box ? box_continue : node_continue)(&reader->diagram, &reader->row,
                                                                &reader->legend)) {
        case ROW_TAKEN:
            return NULL;
        case ROW_FINISHES:
            return finish(reader);
        case ROW_SPOILS:
            abandon(reader);
            break;
        case ROW_FOREIGN:
            ended = maze_reader_other(reader);
            break;
        }
    }
    begin(reader);
    return ended;
}

static bool is_too_large(const Maze *maze) {
    return maze && (maze_width(maze) > MAZE_SIDE_LIMIT || maze_height(maze) > MAZE_SIDE_LIMIT);
}

Maze *maze_reader_row(MazeReader *reader, const Line *line, GError **error) {
    columns_lay_out(&reader->row, line);
    Maze *maze = take_row(reader);
    if (!is_too_large(maze) && !is_too_large(reader->diagram.maze))
        return maze;
    maze_free(maze);
    abandon(reader);
    reader->skipping = true;
    fail(error, "the maze is larger than %d by %d cells, which is the limit", MAZE_SIDE_LIMIT,
         MAZE_SIDE_LIMIT);
    return NULL;
}

bool maze_reader_cannot_continue(MazeReader *reader, const Line *line) {
    if (!reader->diagram.maze || reader->is_box)
        return false;
    columns_lay_out(&reader->row, line);
    const gunichar first = columns_at(&reader->row, reader->row.first).glyph;
    return first != BLANK && !node_may_start_row(&reader->diagram, first, &reader->legend);
}
