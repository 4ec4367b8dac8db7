#include "wend/nav/maze.h"
#include "targets.h"
#include "wend/text/reader.h"

// Every passage joins two cells of the maze, both ways.
static void check_maze(Maze *maze) {
    g_assert_cmpint(MAX(maze_width(maze), maze_height(maze)), <=, MAZE_SIDE_LIMIT);
    g_assert_cmpint(MIN(maze_width(maze), maze_height(maze)), >, 0);
    g_autoptr(Map) map = map_new();
    Context *context = context_new(map);
    maze_tell_ends(maze, DIR_N);
    maze_install(maze, context);
    for (int cell = 0; cell < maze_width(maze) * maze_height(maze); cell++) {
        const RoomId id = maze_cell_id(map, cell % maze_width(maze), cell / maze_width(maze));
        const Room *room = context_room(context, id);
        for (uint32_t i = 0; room && i < room->exit_count; i++) {
            const Room *next = context_room(context, room->exits[i].to);
            g_assert_nonnull(next);
            unsigned ways_back = 0;
            for (uint32_t j = 0; j < next->exit_count; j++)
                ways_back += next->exits[j].to == id;
            g_assert_cmpuint(ways_back, ==, 1);
        }
    }
    context_free(context);
}

static void on_line(const Line *line, void *reader) {
    maze_reader_cannot_continue(reader, line);
    g_autoptr(Maze) maze =
        line->length ? maze_reader_row(reader, line, NULL) : maze_reader_other(reader);
    if (maze)
        check_maze(maze);
}

void fuzz_maze(Input input) {
    static const struct {
        const char *mark;
        MazeLook look;
    } legend[] = {
        {"exit", {U'★'}},
        {"you", {U'★'}},
        {"you", {U'♚'}},
        {"entry", {.background = COLOUR_INDEX(7)}},
        {"chest", {.background = COLOUR_INDEX(3)}},
        {"room", {U'◎'}},
        {"entry", {U'●', COLOUR_INDEX(2)}},
        {"exit", {U'●', COLOUR_INDEX(5)}},
        {"room", {'#'}},
        {"end", {'x'}},
    };
    g_autoptr(MazeReader) reader = maze_reader_new();
    for (size_t i = 0; i < G_N_ELEMENTS(legend); i++)
        maze_reader_add_rule(reader, legend[i].mark, legend[i].look, NULL);
    LineReader *lines = line_reader_new(&(LineListener){.line = on_line, .data = reader});
    g_autofree char *text = g_utf8_make_valid(input.bytes, (gssize)input.size);
    line_reader_feed(lines, text, strlen(text));
    line_reader_feed(lines, "\n\n", 2);
    line_reader_free(lines);
}
