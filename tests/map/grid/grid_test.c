#include "../../support/test.h"
#include "wend/map/changes.h"
#include "wend/map/grid.h"

static char *rewrite(const char *from, const char *text, const char *to) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Grid) read = grid_read(from, text, strlen(text), &error);
    if (!read)
        return g_strdup(error->message);
    g_autoptr(GBytes) packed = grid_pack(read);
    g_autoptr(Grid) grid =
        grid_unpack(g_bytes_get_data(packed, NULL), g_bytes_get_size(packed), NULL);
    g_autoptr(GBytes) bytes = grid_write(grid, to, &error);
    return bytes ? g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes))
                 : g_strdup(error->message);
}

static void expect(const char *from, const char *text, const char *to, const char *glob) {
    g_autofree char *result = rewrite(from, text, to);
    if (!g_pattern_match_simple(glob, result))
        g_assert_cmpstr(result, ==, glob);
}

TEST(grid, a_honeycomb_keeps_its_other_fields) {
    expect(
        "A.JSON",
        "\xef\xbb\xbf{\"own\": {\"roadDataArr\": \"\\\"[\"},\r\n\"roadDataArr\" : [ [1.0, 0],\r\n"
        "\r\n[0,1] ], \"k\": 0.1}\r\n",
        "b.json",
        "{\"own\":{\"roadDataArr\":\"\\\"[\"},\"k\":0.1,\"roadDataArr\":[\n[1,0],\n[0,1]\n]}\n");
}

TEST(grid, a_picture_has_wide_glyphs_and_any_line_ends) {
    expect("a.TXT", "\xef\xbb\xbf\r\nShape Squares8\r\nterrain\t山  9 \r\n\r\n.山#\r\n\r\n山..",
           "b", "shape squares8\nk 0.5\nterrain # 0\nterrain . 1\nterrain 山 9\n\n.山#\n山..\n");
    expect("a.txt", "k 1\r.#\r..\r", "b",
           "shape squares4\nk 1\nterrain # 0\nterrain . 1\n\n.#\n..\n");
}

TEST(grid, bad_files_are_refused_with_the_reason) {
    expect("a.json", "{\"roadDataArr\":[[1,1],[1]]}", "b", "*ragged: row 1 is 1 wide*");
    expect("a.json", "{\"roadDataArr\":[[1,10]]}", "b", "row 0 *other than 0 and 1");
    expect("a.json", "{\"roadDataArr\":[[1,]]}", "b", "row 0 *other than 0 and 1");
    expect("a.json", "{\"roadDataArr\":[[1,1],[1", "b", "the file ends*");
    expect("a.json", "{\"roadDataArr\":[]}", "b", "*no rows");
    expect("a.json", "{\"roadDataArr\":[[1]],\"k\":2}", "b", "k must be*");
    expect("a.json", "{\"roadDataArr\":[[1]]", "b", "it is not JSON*");
    expect("a.json", "[[1]]", "b", "*no roadDataArr");
    expect("a", "..\n.~\n", "b", "line 2: '~' has no cost*");
    expect("a", "..\n.\n", "b", "line 2: *ragged*");
    expect("a", "terrain ~ 101\n~", "b", "line 1: a terrain costs*");
    expect("a", ".\xff", "b", "line 1: *not UTF-8");
    expect("a", "..", "b.json", "*only a honeycomb*");
    expect("a", "shape honeycomb\nterrain ~ 2\n.~", "b.json", "*1,0 is '~' at cost 2*");
}

TEST(grid, one_cell_past_the_limit_is_refused) {
    g_autoptr(GString) wide = g_string_new("{\"roadDataArr\":[[1");
    g_autoptr(GString) tall = g_string_new(".\n");
    for (int i = 0; i < GRID_MOST_SIDE; i++) {
        g_string_append(wide, ",1");
        g_string_append(tall, ".\n");
    }
    expect("a.json", wide->str, "b", "*too large: row 0*");
    expect("a", tall->str, "b", "*more than 4096 rows");
    expect("a", tall->str + 2, "b", "shape *");
}

static void paint(Map *map, int32_t x) {
    g_autoptr(Grid) grid = grid_copy(map_grid(map, "moor"));
    grid_paint(grid, (GridCell){x, 0}, (GridCell){x, 0}, GRID_OBSTACLE);
    map_put_grid(map, "moor", grid);
}

TEST(grid, undo_takes_back_a_stroke_but_not_the_work_of_others) {
    g_autoptr(Map) map = map_new();
    g_autoptr(Grid) blank = grid_new(GRID_SQUARES_4, 3, 3, NULL);
    map_begin_change(map, "making");
    map_put_grid(map, "moor", blank);
    map_begin_change(map, "stroke");
    paint(map, 0);
    paint(map, 1);
    g_assert_cmpuint(grid_cost(map_grid(map, "moor"), (GridCell){0, 0}), ==, 0);
    g_assert_cmpuint(grid_cost(map_grid(map, "moor"), (GridCell){0, 1}), ==, 1);
    g_assert_cmpstr(map_undo(map), ==, "stroke");
    g_assert_cmpuint(grid_cost(map_grid(map, "moor"), (GridCell){0, 0}), ==, 1);
    map_set_loading(map, true);
    paint(map, 2);
    map_set_loading(map, false);
    g_assert_null(map_undo(map));
}
