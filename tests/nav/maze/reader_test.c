#include "wend/nav/maze.h"

#include <string.h>

#include "../../support/test.h"

static const char box[] = "┌─┬─┬─┐\n"
                          "│♚　　│★│\n"
                          "├─┼　┼　┤\n"
                          "│　　　　　│\n"
                          "└─┴─┴─┘";
static const char nodes[] = "◎─◎\n"
                            "　　│\n"
                            "◎─◎";

static void add_glyph(MazeReader *reader, const char *mark, gunichar glyph) {
    g_assert_true(maze_reader_add_rule(reader, mark, (MazeLook){.glyph = glyph}, NULL));
}

static Line plain(const char *text) {
    return (Line){.text = text, .length = strlen(text)};
}

// The maze that the last row completes.
static Maze *feed(MazeReader *reader, const char *text) {
    g_auto(GStrv) rows = g_strsplit(text, "\n", -1);
    Maze *maze = NULL;
    for (char **row = rows; *row; row++) {
        g_assert_null(maze);
        const Line line = plain(*row);
        maze = maze_reader_row(reader, &line, NULL);
    }
    return maze;
}

static void install(MazeReader *reader, const char *text, Context *context) {
    g_autoptr(Maze) maze = feed(reader, text);
    if (!maze)
        maze = maze_reader_other(reader);
    g_assert_nonnull(maze);
    maze_install(maze, context);
}

TEST(maze, cells_are_nameless_placed_temporary_rooms) {
    g_autoptr(Map) map = map_new();
    g_autoptr(Context) context = context_new(map);
    g_autoptr(MazeReader) reader = maze_reader_new();
    add_glyph(reader, "chest", U'★');
    install(reader, box, context);

    const RoomId id = context_place(context, "maze:2,0");
    const Room *cell = context_room(context, id);
    g_assert_true(context_is_temporary(context, id));
    g_assert_cmpuint(map_room_count(map), ==, 0);
    g_assert_cmpstr(cell->name, ==, "");
    g_assert_cmpstr(cell->group, ==, "maze");
    g_assert_cmpuint(cell->tags.count, ==, 1);
    g_assert_cmpstr(cell->tags.items[0].key, ==, "chest");
    g_assert_cmpuint(cell->exit_count, ==, 1);
    g_assert_cmpstr(cell->exits[0].way->command, ==, "s");
    g_assert_cmpint(cell->exits[0].way->cost, ==, 1);
    const Room *below = context_room(context, cell->exits[0].to);
    g_assert_cmpstr(below->key, ==, "maze:2,1");
    g_assert_true(below->details->placed);
    g_assert_cmpint(below->details->y, ==, cell->details->y - 1);
}

TEST(maze, a_new_diagram_replaces_rooms_and_markers) {
    g_autoptr(Map) map = map_new();
    g_autoptr(Context) context = context_new(map);
    g_autoptr(MazeReader) reader = maze_reader_new();
    add_glyph(reader, "you", U'♚');
    add_glyph(reader, "room", U'◎');
    install(reader, box, context);
    g_assert_cmpuint(context_marker(context, "maze:you"), ==, maze_cell_id(map, 0, 0));
    install(reader, nodes, context);
    g_assert_cmpuint(context_marker(context, "maze:you"), ==, NO_ROOM);
    g_assert_null(context_room(context, maze_cell_id(map, 2, 0)));
    g_assert_cmpuint(context_room(context, maze_cell_id(map, 0, 0))->tags.count, ==, 0);
}

TEST(maze, half_a_row_is_told_from_a_prompt) {
    g_autoptr(MazeReader) reader = maze_reader_new();
    add_glyph(reader, "room", U'◎');
    const Line half = plain("　　"), prompt = plain("> ");
    g_assert_false(maze_reader_cannot_continue(reader, &prompt));
    g_assert_null(feed(reader, nodes));
    g_assert_false(maze_reader_cannot_continue(reader, &half));
    g_assert_true(maze_reader_cannot_continue(reader, &prompt));
}

TEST(maze, rules_are_limited_and_a_repeat_takes_no_room) {
    g_autoptr(MazeReader) reader = maze_reader_new();
    for (gunichar i = 0; i < MAZE_RULE_LIMIT; i++)
        add_glyph(reader, "tree", '0' + i);
    add_glyph(reader, "tree", '0');
    g_autoptr(GError) error = NULL;
    g_assert_false(maze_reader_add_rule(reader, "well", (MazeLook){.glyph = 'w'}, &error));
    g_assert_nonnull(strstr(error->message, "limit"));
    g_assert_true(maze_reader_remove_rules(reader, "tree"));
    add_glyph(reader, "well", 'w');
}

// Whatever is made of damaged diagrams must be a sound graph.
TEST(maze, damaged_diagrams_never_lead_off_the_grid) {
    g_autoptr(Map) map = map_new();
    g_autoptr(Context) context = context_new(map);
    g_autoptr(MazeReader) reader = maze_reader_new();
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    add_glyph(reader, "room", U'◎');
    static const gunichar glyphs[] = U"┌┐└├┼│─◎　 -|\t\n";
    int found = 0;
    for (int round = 0; round < 4000; round++) {
        glong length;
        g_autofree gunichar *wide = g_utf8_to_ucs4_fast(round % 2 ? box : nodes, -1, &length);
        for (int blows = g_rand_int_range(random, 1, 3); blows > 0; blows--)
            wide[g_rand_int_range(random, 0, (int)length)] =
                glyphs[g_rand_int_range(random, 0, G_N_ELEMENTS(glyphs) - 1)];
        g_autofree char *text = g_ucs4_to_utf8(wide, length, NULL, NULL, NULL);
        g_auto(GStrv) rows = g_strsplit(text, "\n", -1);
        for (guint i = 0; i <= g_strv_length(rows); i++) {
            const Line line = plain(rows[i] ? rows[i] : "> ");
            g_autoptr(Maze) maze = maze_reader_row(reader, &line, NULL);
            if (!maze)
                continue;
            found++;
            maze_install(maze, context);
            for (int n = 0; n < maze_width(maze) * maze_height(maze); n++) {
                const Room *cell = context_room(
                    context, maze_cell_id(map, n % maze_width(maze), n / maze_width(maze)));
                for (uint32_t e = 0; e < cell->exit_count; e++) {
                    const Offset step = direction_offset(cell->exits[e].way->direction);
                    const RoomDetails *to = context_room(context, cell->exits[e].to)->details;
                    g_assert_cmpint(to->x, ==, cell->details->x + step.x);
                    g_assert_cmpint(to->y, ==, cell->details->y + step.y);
                }
            }
        }
    }
    g_assert_cmpint(found, >, 100);
}
