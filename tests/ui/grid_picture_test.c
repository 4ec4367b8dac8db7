#include "../../src/ui/grid/ground.h"
#include "../../src/ui/map/picture.h"
#include "picture.h"
#include "wend/map/space.h"

TEST(grid_picture, a_honeycomb_is_drawn_as_hexagons) {
    g_autoptr(Grid) grid = grid_new(GRID_HONEYCOMB, 3, 2, NULL);
    g_auto(Canvas) canvas = canvas_new(17, 6);
    Lens lens = {grid, .size = {canvas.width, canvas.height}};
    grid_paint(grid, (GridCell){1, 0}, (GridCell){1, 0}, GRID_OBSTACLE);
    lens_fit(&lens);
    ground_draw(&lens, NULL, canvas);
    assert_picture(canvas, "   ╱‾╲ ╱‾╲ ╱‾╲\n"
                           "  │   │ # │   │\n"
                           "   ╲_╱‾╲_╱‾╲_╱‾╲\n"
                           "    │   │   │   │\n"
                           "     ╲_╱ ╲_╱ ╲_╱\n"
                           "\n");
}

TEST(grid_picture, a_click_finds_the_cell_that_was_drawn_there) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 2000; i++) {
        g_autoptr(Grid) grid = grid_new((GridShape)(i % 3), 50, 50, NULL);
        const GridCell cell = {g_rand_int_range(random, 0, 50), g_rand_int_range(random, 0, 50)};
        const Lens lens = {grid,
                           {g_rand_int_range(random, 0, 50), g_rand_int_range(random, 0, 50)},
                           i % 2,
                           {37, 20}};
        const Rect area = lens_area(&lens, cell);
        for (int x = area.x; x < area.x + area.width; x++)
            g_assert_true(grid_cells_equal(lens_cell(&lens, (Point){x, area.y}), cell));
    }
}

static void assert_scene(const MapScene *scene, Point size, const char *expected) {
    g_auto(Canvas) canvas = canvas_new(size.x, size.y);
    g_autoptr(GArray) spots = g_array_new(false, false, sizeof(Spot));
    map_draw_picture(scene, canvas, (Rect){0, 0, size.x, size.y}, spots);
    assert_picture(canvas, expected);
    g_assert_nonnull(spot_of(spots, scene->player));
}

TEST(grid_picture, the_pane_shows_the_route_and_a_ban) {
    g_autoptr(Map) map = map_new();
    g_autoptr(Context) context = context_new(map);
    g_autoptr(Grid) grid = grid_new(GRID_SQUARES_4, 3, 2, NULL);
    map_put_grid(map, "fen", grid);
    const RoomId here = context_place(context, "fen:1,1");
    const Step route[] = {{.to = context_place(context, "fen:1,0")},
                          {.to = context_place(context, "fen:0,0")}};
    context_ban(context, here, context_place(context, "fen:0,1"), (Lease){0});
    const MapScene scene = {context,
                            here,
                            .zoom = ZOOM_ROOMY,
                            .player = here,
                            .route_from = here,
                            .route = route,
                            .route_length = 2};
    assert_scene(&scene, (Point){13, 6},
                 "┼───┼───┼───┼\n"
                 "│ ★ ─ • │   │\n"
                 "┼───┼─│─┼───┼\n"
                 "│   ✗ @ │   │\n"
                 "┼───┼───┼───┼\n"
                 "\n");
}

TEST(grid_picture, a_tower_has_a_roof_where_the_numbers_end) {
    g_autoptr(Map) map = map_new();
    g_autoptr(Context) context = context_new(map);
    context_put_lattice(context, "spire", DIRECTION_BIT(DIR_U) | DIRECTION_BIT(DIR_D));
    const RoomId top = context_room_at(context, "spire", (Coordinates){.z = INT64_MAX});
    assert_scene(&(MapScene){context, top, .player = top}, (Point){33, 5},
                 "\n"
                 "╭───────────────────────────────╮\n"
                 "│  @  floor 9223372036854775807 │\n"
                 "├──┼────────────────────────────┤\n"
                 "│  ◇  floor 9223372036854775806 │\n");
}
