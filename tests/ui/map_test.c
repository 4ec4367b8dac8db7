#include "../../src/ui/map/glyphs.h"
#include "../../src/ui/map/layout.h"
#include "../../src/ui/map/maze.h"
#include "../../src/ui/map/pane.h"
#include "../../src/ui/map/picture.h"
#include "../../src/ui/map/rooms.h"
#include "../../src/ui/map/search.h"
#include "picture.h"
#include "wend/map/record.h"

typedef struct {
    Map *map;
    Context *context;
    MapScene scene;
    GArray *spots;
    Step steps[8];
} Town;

static void town_clear(Town *town) {
    g_array_unref(town->spots);
    context_free(town->context);
    map_free(town->map);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Town, town_clear)

static Town town_around(const char *key) {
    Map *map = map_new();
    Context *context = context_new(map);
    RoomId here = map_id(map, key);
    return (Town){
        map,
        context,
        {.context = context, .centre = here, .player = here, .title = "", .zoom = ZOOM_NEAR},
        g_array_new(false, false, sizeof(Spot))};
}

// `exits` is like "n=a e= w=b+": an exit with no target is unexplored, and + is a door.
static RoomId add_room(Town *town, const char *key, const char *exits) {
    g_auto(GStrv) words = g_strsplit(exits, " ", -1);
    Exit made[8];
    Room room = {.key = key, .exits = made};
    for (char **word = words; *word; word++) {
        g_auto(GStrv) parts = g_strsplit_set(*word, "=+", -1);
        Way way = {.command = parts[0], .cost = 1, .flags = parts[2] ? WAY_DOOR : 0};
        made[room.exit_count++] =
            (Exit){map_way(town->map, &way), *parts[1] ? map_id(town->map, parts[1]) : NO_ROOM};
    }
    return g_str_has_prefix(key, "maze:") ? context_put_room(town->context, &room, (Lease){0})
                                          : map_put_room(town->map, &room);
}

// `commands` has a letter for each step.
static void set_route(Town *town, const char *commands) {
    RoomId at = town->scene.route_from = town->scene.player;
    town->scene.route = town->steps;
    for (; *commands; commands++) {
        const Exit *exit = context_room(town->context, at)->exits;
        while (*exit->way->command != *commands)
            exit++;
        town->steps[town->scene.route_length++] = (Step){exit->way, exit->to, 1};
        at = exit->to;
    }
}

static void assert_rooms(const Town *town, const char *expected) {
    g_auto(Canvas) canvas = canvas_new(13, 5);
    map_draw_rooms(&town->scene, canvas, town->spots);
    assert_picture(canvas, expected);
}

TEST(map_rooms, show_each_kind_of_link) {
    g_auto(Town) town = town_around("here");
    add_room(&town, "here", "n=tower e=shop+ w=pit sw=inn s=");
    add_room(&town, "tower", "s=here u=top");
    add_room(&town, "shop", "w=here+ enter=back e=far");
    add_room(&town, "pit", "d=cave");
    add_room(&town, "far", "w=shop");
    RoomId inn = add_room(&town, "inn", "ne=here");
    map_put_record(town.map, &(Record){.kind = RECORD_MARKER, .key = "bed", .room = inn});
    assert_rooms(&town, "      △\n"
                        "      │\n"
                        "  ▽←──@─╫─○──\n"
                        "    ╱ ╎\n"
                        "  ■\n");
}

static Town town_with_overlap(void) {
    Town town = town_around("here");
    add_room(&town, "here", "n=north e=east");
    add_room(&town, "north", "s=here e=first");
    add_room(&town, "east", "w=here n=second");
    add_room(&town, "first", "w=north");
    add_room(&town, "second", "s=east");
    return town;
}

TEST(map_rooms, join_no_rooms_that_only_overlap) {
    g_auto(Town) town = town_with_overlap();
    assert_rooms(&town, "      □───□\n"
                        "      │   ╷\n"
                        "      @───□\n\n\n");
}

TEST(map_rooms, give_way_to_the_route_and_show_bans) {
    g_auto(Town) town = town_with_overlap();
    set_route(&town, "en");
    context_ban(town.context, town.scene.player, map_id(town.map, "north"), (Lease){0});
    assert_rooms(&town, "      □╴  ★\n"
                        "      ✗   ┃\n"
                        "      @━━━□\n\n\n");
}

TEST(map_rooms, point_uphill_on_slopes) {
    g_auto(Town) town = town_around("here");
    add_room(&town, "here", "nu=top ed=dale");
    add_room(&town, "top", "sd=here");
    add_room(&town, "dale", "wu=here");
    assert_rooms(&town, "      □\n"
                        "      ∧\n"
                        "      @─«─□\n\n\n");
}

TEST(map_rooms, become_roads_from_afar) {
    g_auto(Town) town = town_with_overlap();
    town.scene.zoom = ZOOM_ROADS;
    assert_rooms(&town, "\n"
                        "      ╭─╴\n"
                        "      @─╴\n\n\n");
}

TEST(map_rooms, show_names_up_close_and_can_be_hit) {
    g_auto(Town) town = town_around("inn");
    add_room(&town, "inn", "e=a-very-long-street+");
    RoomId street = add_room(&town, "a-very-long-street", "w=inn+");
    town.scene.zoom = ZOOM_NAMES;
    town.scene.pan.x = -12;
    g_auto(Canvas) canvas = canvas_new(31, 1);
    map_draw_picture(&town.scene, canvas, (Rect){0, 0, 31, 1}, town.spots);
    assert_picture(canvas, "@ inn ────╫─── a-very-long-st…\n");
    g_assert_cmpuint(spot_under(town.spots, (Point){15, 0})->room, ==, street);
    g_assert_null(spot_under(town.spots, (Point){10, 0}));
}

TEST(map_rooms, join_names_by_one_diagonal) {
    g_auto(Town) town = town_around("here");
    add_room(&town, "here", "se=there");
    add_room(&town, "there", "nw=here");
    town.scene.zoom = ZOOM_NAMES;
    g_auto(Canvas) canvas = canvas_new(30, 6);
    map_draw_rooms(&town.scene, canvas, town.spots);
    g_assert_true(picture_has(canvas, " ╲\n"));
    g_assert_false(picture_has(canvas, "╲╲"));
}

TEST(map_rooms, draw_a_maze_as_one_place_that_only_a_route_crosses) {
    g_auto(Town) town = town_around("gate");
    add_room(&town, "gate", "e=maze:0,0");
    add_room(&town, "maze:0,0", "w=gate s=maze:0,1");
    RoomId exit = add_room(&town, "maze:0,1", "n=maze:0,0 s=far");
    add_room(&town, "far", "n=maze:0,1");
    context_put_marker(town.context, "maze:exit", exit, (Lease){0});
    assert_rooms(&town, "\n\n      @───▦\n          ╵\n\n");
    set_route(&town, "ess");
    assert_rooms(&town, "\n\n      @━━━▦\n          ┃\n          ★\n");
}

TEST(map_pane, is_all_ascii_when_asked_at_any_zoom_and_size) {
    static const char *const ways[] = {"n",  "s", "e", "w",  "ne", "nw", "se",
                                       "sw", "u", "d", "nu", "ed", "in"};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 200; round++) {
        g_auto(Town) town = town_around("0");
        for (int i = 0; i < 30; i++) {
            g_autofree char *key = g_strdup_printf("%d", i);
            g_autoptr(GString) exits = g_string_new("out=");
            for (int j = 0; j < 3; j++)
                g_string_append_printf(exits, " %s=%d%s",
                                       ways[g_rand_int(random) % G_N_ELEMENTS(ways)],
                                       g_rand_int_range(random, 0, 31), i % 5 ? "" : "+");
            add_room(&town, key, exits->str + (i % 2 ? 5 : 0));
        }
        town.scene.zoom = (Zoom)(round % (ZOOM_NAMES + 1));
        g_auto(Canvas) canvas = canvas_new(1 + round % 67, 1 + round % 31);
        map_pane_draw(&town.scene, canvas, town.spots);
        if (round % 10 == 0)
            map_draw_legend(canvas);
        map_make_ascii(canvas);
        g_autofree char *picture = picture_of(canvas);
        g_assert_true(g_str_is_ascii(picture));
    }
}

TEST(map_search, puts_whole_names_first_in_any_case) {
    g_auto(Town) town = town_around("here");
    RoomId part = map_put_room(town.map, &(Room){.key = "1", .name = "Old Inn"});
    RoomId start = map_put_room(town.map, &(Room){.key = "2", .name = "Inner Court"});
    RoomId whole = map_put_room(town.map, &(Room){.key = "3", .name = "INN"});
    MapSearch *search = map_search_new(town.context, NO_ROOM);
    for (const char *letter = "inn"; *letter; letter++)
        map_search_press(search, (KeyPress){*letter});
    const RoomId expected[] = {whole, start, part, whole};
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++) {
        g_assert_cmpuint(map_search_choice(search), ==, expected[i]);
        map_search_press(search, (KeyPress){PRESS_DOWN});
    }
    map_search_press(search, (KeyPress){'x'});
    g_assert_cmpuint(map_search_choice(search), ==, NO_ROOM);
    map_search_free(search);
}

TEST(map_layout, stops_at_the_edge_of_the_view) {
    g_auto(Town) town = town_around("500");
    for (int i = 0; i < 1000; i++) {
        g_autofree char *key = g_strdup_printf("%d", i);
        g_autofree char *exits = g_strdup_printf("w=%d e=%d", i - 1, i + 1);
        add_room(&town, key, exits);
    }
    g_auto(MapLayout) layout = map_layout_new(&town.scene, (Point){3, 3});
    g_assert_cmpuint(layout.rooms->len, ==, 7);
}

TEST(map_pane, counts_a_ban_down_and_then_rests) {
    g_auto(Town) town = town_with_overlap();
    context_ban(town.context, town.scene.player, map_id(town.map, "east"),
                (Lease){.until = 100 * SECOND});
    g_auto(Canvas) canvas = canvas_new(27, 22);
    town.scene.now = 12500 * MILLISECOND;
    g_assert_cmpint(map_pane_draw(&town.scene, canvas, town.spots), ==, 13 * SECOND);
    g_assert_true(picture_has(canvas, "✗ east                88s"));

    canvas_fill(canvas, ' ', (Style){0});
    town.scene.now = 100 * SECOND;
    g_assert_cmpint(map_pane_draw(&town.scene, canvas, town.spots), ==, NEVER);
    g_assert_false(picture_has(canvas, "✗"));
}

TEST(map_pane, says_when_it_is_unsure) {
    g_auto(Town) town = town_with_overlap();
    town.scene.player = NO_ROOM;
    RoomId candidates[] = {town.scene.centre, map_id(town.map, "north"),
                           map_id(town.map, "second")};
    town.scene.candidates = (RoomList){candidates, 3};
    town.scene.title = "Road";
    g_auto(Canvas) canvas = canvas_new(27, 22);
    map_pane_draw(&town.scene, canvas, town.spots);
    g_assert_true(picture_has(canvas, "─ Road ─"));
    g_assert_true(picture_has(canvas, "?───□"));
    g_assert_true(picture_has(canvas, "   second\n"));
    g_assert_true(picture_has(canvas, "unsure     3 candidates"));
}

TEST(map_maze, shows_walls_and_the_way_out) {
    g_auto(Town) town = town_around("maze:0,0");
    add_room(&town, "maze:0,0", "e=maze:1,0");
    add_room(&town, "maze:1,0", "w=maze:0,0 s=maze:1,1");
    add_room(&town, "maze:1,1", "n=maze:1,0 w=maze:0,1");
    RoomId exit = add_room(&town, "maze:0,1", "e=maze:1,1 s=outside");
    context_put_marker(town.context, "maze:exit", exit, (Lease){0});
    town.scene.maze_size = (Point){2, 2};
    set_route(&town, "esw");
    g_auto(Canvas) canvas = canvas_new(9, 5);
    map_draw_maze(&town.scene, canvas, town.spots);
    assert_picture(canvas, "╭───────╮\n"
                           "│ @ • • │\n"
                           "├───╴ • │\n"
                           "│ ★ • • │\n"
                           "╵   ╶───╯\n");
}

TEST(map_maze, shows_the_player_at_its_gate) {
    g_auto(Town) town = town_around("gate");
    RoomId gate = add_room(&town, "gate", ""), cell = add_room(&town, "maze:0,0", "");
    RoomId road = add_room(&town, "road", "");
    g_assert_false(maze_is_left_behind(town.context, road));
    context_put_path(town.context, gate, (Exit){map_way(town.map, &(Way){.command = "n"}), cell},
                     true, (Lease){0});
    context_put_path(town.context, cell, (Exit){map_way(town.map, &(Way){.command = "s"}), gate},
                     true, (Lease){0});
    g_assert_true(maze_is_left_behind(town.context, road));
    g_assert_false(maze_is_left_behind(town.context, gate));
    town.scene.maze_size = (Point){1, 1};
    g_auto(Canvas) canvas = canvas_new(13, 5);
    map_draw_maze(&town.scene, canvas, town.spots);
    assert_picture(canvas, "\n"
                           "    ╭───╮\n"
                           "    │   │\n"
                           "    ╵   ╵\n"
                           "      @ gate\n");
}

TEST(map_maze, fits_eight_by_eight_in_the_smallest_pane_and_follows_the_player_in_more) {
    for (int size = 8; size <= 40; size += 32) {
        g_autofree char *last = g_strdup_printf("maze:%d,%d", size - 1, size - 1);
        g_auto(Town) town = town_around(last);
        for (int i = 0; i < size * size; i++) {
            g_autofree char *key = g_strdup_printf("maze:%d,%d", i % size, i / size);
            add_room(&town, key, "");
        }
        town.scene.maze_size = (Point){size, size};
        town.scene.shows_maze = true;
        g_auto(Canvas) canvas = canvas_new(27, 22);
        map_pane_draw(&town.scene, canvas, town.spots);
        g_assert_true(picture_has(canvas, "│@ │"));
        g_assert_true(picture_has(canvas, "╯"));
        g_assert_true(picture_has(canvas, "╭") == (size == 8));
    }
}
