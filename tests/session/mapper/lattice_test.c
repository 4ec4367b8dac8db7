// Lattices and grids, walked by a real session.
#include "scene.h"

#include <inttypes.h>
#include <malloc.h>
#include <string.h>

#include "wend/map/changes.h"
#include "wend/map/grid.h"
#include "wend/map/space.h"

#define TOWER "#lattice tower {^塔 (?<z>-?\\d+) 层$} {up down}"
#define FLOOR(number) ANSWER(ROOM("塔 " number " 层", "up 和 down"))
#define SAND ANSWER(ROOM("沙漠", "north、south、east 和 west"))

// Answers all that is sent until the walk is over.
static void play(Scene *scene, void (*answer)(Direction move, GString *text, void *game),
                 void *game) {
    Probe *probe = scene->probe;
    g_autoptr(GString) text = g_string_new(NULL);
    while (nav_is_walking(session_nav(probe->session))) {
        g_auto(GStrv) commands = g_strsplit(probe->written->str, "\r\n", -1);
        g_string_truncate(probe->written, 0);
        g_string_truncate(probe->events, 0);
        g_string_truncate(text, 0);
        if (scene->story->len > 1000)
            g_string_truncate(scene->story, 0);
        for (char **command = commands; *command && **command; command++)
            answer(direction_parse(*command), text, game);
        scene_hear(scene, text->str);
    }
}

static void climb(Direction move, GString *text, void *floor) {
    *(int64_t *)floor += direction_offset(move).z;
    g_string_append_printf(text, FLOOR("%" PRId64), *(int64_t *)floor);
}

TEST(lattice, a_million_floors_grow_nothing) {
    g_autoptr(Scene) s = scene_new("", "");
    int64_t floor = 0;
    scene_type(s, TOWER);
    scene_type(s, "#set rate 0");
    scene_hear(s, FLOOR("0"));
    scene_type(s, "#path tower:0,0,1000000");
    EXPECT_LIKE(s->probe, "*1,000,000 steps to tower:0,0,1000000*: up × 1,000,000|");
    scene_type(s, "#walk tower:0,0,50000");
    play(s, climb, &floor);
    const RoomId ids = map_id_limit(s->probe->map);
    const size_t bytes = mallinfo2().uordblks;
    scene_type(s, "#walk tower:0,0,1000000");
    play(s, climb, &floor);
    g_assert_cmpint(floor, ==, 1000000);
    g_assert_cmpstr(scene_position(s), ==, "tower:0,0,1000000");
    g_assert_cmpuint(map_id_limit(s->probe->map), ==, ids);
    g_assert_cmpuint(mallinfo2().uordblks, <, bytes + (1 << 20));
    g_assert_false(map_has_changes(s->probe->map));
}

TEST(lattice, reaches_the_ends_of_the_range) {
    g_autoptr(Scene) s = scene_new("", "");
    scene_type(s, TOWER);
    scene_hear(s, FLOOR("9223372036854775807"));
    scene_type(s, "#path tower:0,0,-9223372036854775808");
    EXPECT_LIKE(s->probe, "*: down × 18,446,744,073,709,551,615|");
    scene_type(s, "#path tower:0,0,9223372036854775808");
    EXPECT_LIKE(s->probe, "error:*64 bits*");
    scene_type(s, "#path tower:1,0,0");
    EXPECT_LIKE(s->probe, "error:*the directions of tower do not lead there*");
}

TEST(lattice, a_hopeless_search_ends_and_a_far_wall_is_rounded) {
    g_autoptr(Scene) s = scene_new("", "");
    Context *context = session_context(s->probe->session);
    scene_type(s, TOWER);
    scene_type(s, "#lattice sand {^沙漠$} {n s e w}");
    context_set_walls(context, context_place(context, "tower:0,0,7"), DIRECTION_BIT(DIR_U));
    context_avoid(context, context_place(context, "sand:500000,0,0"), (Lease){0});
    scene_type(s, "#map here tower:0,0,0;#path tower:0,0,9");
    EXPECT_LIKE(s->probe, "*at tower:0,0,7*limit of 50000 rooms*");
    scene_type(s, "#map here sand:0,0,0;#path sand:1000000,0,0");
    EXPECT_LIKE(s->probe, "*1,000,002 steps*");
}

TEST(lattice, counts_steps_and_remembers_walls) {
    g_autoptr(Scene) s = scene_new("", "");
    scene_type(s, "#lattice sand {^沙漠$} {n s e w}");
    scene_hear(s, SAND);
    scene_type(s, "e");
    scene_hear(s, ANSWER(ROOM("沙漠", "north、south 和 west")));
    scene_type(s, "e");
    scene_hear(s, ANSWER("这个方向没有出路。\r\n"));
    g_assert_cmpstr(scene_position(s), ==, "sand:1,0,0");
    scene_type(s, "#path sand:2,0,0");
    EXPECT_LIKE(s->probe, "*3 steps*");
    const Record walls = {.kind = RECORD_VARIABLE, .key = "walls:sand:1,0,0"};
    g_assert_cmpstr(map_record(s->probe->map, &walls)->value, ==, "e");
    MAP(s, "");
}

TEST(lattice, takes_coordinates_from_gmcp) {
    static const char *const forms[] = {"\"coords\":\"45,5,-4,3\"",
                                        "\"coord\":{\"x\":5,\"y\":-4,\"z\":3}",
                                        "\"x\":\"5\",\"y\":-4,\"z\":3"};
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        g_autoptr(Scene) s = scene_new("", T_WILL_GMCP);
        scene_type(s, "#lattice sand {^沙漠$} {n s e w}");
        g_autofree char *room =
            g_strdup_printf(T_GMCP("Room.Info {\"name\":\"沙漠\",%s}") SAND, forms[i]);
        scene_hear(s, room);
        g_assert_cmpstr(scene_position(s), ==, "sand:5,-4,3");
    }
}

TEST(lattice, is_offered_once_for_counting_titles) {
    g_autoptr(Scene) s = scene_new("", FLOOR("-1"));
    scene_type(s, "u");
    scene_hear(s, FLOOR("0"));
    scene_type(s, "u");
    scene_hear(s, FLOOR("1"));
    EXPECT_LIKE(s->probe, "*\n" TOWER "|*");
    scene_type(s, "u");
    scene_hear(s, FLOOR("2"));
    g_assert_null(strstr(s->probe->events->str, "#lattice"));
    scene_type(s, TOWER);
    g_assert_cmpstr(scene_position(s), ==, "tower:0,0,2");
}

// A town west of wild:0,1, on 6 by 3 squares, and a tower above wild:5,1.
typedef struct {
    int x, y, z; // x is -1 in the town
    bool guarded;
    int moves, highest, farthest;
} Land;

static void roam(Direction move, GString *text, void *game) {
    Land *land = game;
    const Offset step = direction_offset(move);
    if (land->guarded && land->x == 2 && land->y == 1 && move == DIR_E) {
        g_string_append(text, ANSWER("一头野猪挡在路上。\r\n"));
        return;
    }
    land->x += step.x;
    land->y -= step.y;
    land->z += step.z;
    land->moves++;
    land->highest = MAX(land->highest, land->z);
    land->farthest = MAX(land->farthest, land->x);
    if (land->x < 0)
        g_string_append(text, ANSWER(ROOM("城门", "east")));
    else if (land->z > 0)
        g_string_append_printf(text, FLOOR("%d"), land->z);
    else
        g_string_append_printf(text,
                               ANSWER(ROOM("荒野 - (%d, %d)", "north、south、east%s 和 west")),
                               land->x, land->y, land->x == 5 && land->y == 1 ? "、up" : "");
}

static void step_by_hand(Scene *scene, Land *land, const char *moves) {
    for (; *moves; moves++) {
        const char command[] = {*moves, '\0'};
        g_autoptr(GString) text = g_string_new(NULL);
        scene_type(scene, command);
        roam(direction_parse(command), text, land);
        scene_hear(scene, text->str);
    }
    g_string_truncate(scene->probe->written, 0);
}

// The player has been to the tower, and is back at the gate.
static Scene *scene_in_land(Land *land, int width) {
    Scene *s = scene_new("", ANSWER(ROOM("城门", "east")));
    g_autoptr(Grid) grid = grid_new(GRID_SQUARES_4, width, 3, NULL);
    *land = (Land){-1, 1, 0};
    map_put_grid(s->probe->map, "wild", grid);
    scene_type(s, TOWER);
    scene_type(s, "#lattice wild {^荒野 - \\((?<x>\\d+), (?<y>\\d+)\\)$}");
    scene_type(s, "#set rate 0");
    step_by_hand(s, land, "eeeeeeuuuddd");
    scene_type(s, "#walk 城门");
    play(s, roam, land);
    g_assert_cmpint(land->x, ==, -1);
    return s;
}

TEST(lattice, one_route_runs_from_a_town_over_a_grid_into_a_tower) {
    Land land;
    g_autoptr(Scene) s = scene_in_land(&land, 6);
    land.guarded = true;
    scene_type(s, "#walk tower:0,0,40");
    play(s, roam, &land);
    g_assert_cmpint(land.z, ==, 40);
    g_assert_nonnull(strstr(s->story->str, "ban wild:2,1>wild:3,1|"));
    scene_type(s, "#walk 城门");
    play(s, roam, &land);
    g_assert_cmpint(land.x, ==, -1);
    g_assert_true(g_str_has_suffix(s->story->str, "arrived 1|"));
    // The gate, and the three rooms where the parts meet.
    g_assert_cmpuint(map_room_count(s->probe->map), ==, 4);
}

static void put_trace(Scene *scene, const char *const *keys) {
    Map *map = scene->probe->map;
    g_autoptr(GArray) rooms = room_ids_new();
    for (; *keys; keys++)
        g_array_append_vals(rooms, &(RoomId){map_id(map, *keys)}, 1);
    map_put_record(map,
                   &(Record){.kind = RECORD_TRACE, .key = "sights", .rooms = room_list(rooms)});
}

TEST(lattice, a_tour_crosses_spaces_however_far_its_stops) {
    Land land;
    g_autoptr(Scene) s = scene_in_land(&land, 2500);
    put_trace(s, (const char *[]){"wild:2400,1", "tower:0,0,1500", "wild:3,1", NULL});
    land.moves = 0;
    scene_type(s, "#tour sights 城门");
    play(s, roam, &land);
    g_assert_true(g_str_has_suffix(s->story->str, "arrived 1|"));
    g_assert_cmpint(land.highest, ==, 1500);
    g_assert_cmpint(land.farthest, ==, 2400);
    g_assert_cmpint(land.moves, ==, 2 * (2401 + 1500));
}

TEST(lattice, a_tour_leaves_out_what_it_could_not_come_back_from) {
    Land land;
    g_autoptr(Scene) s = scene_in_land(&land, 6);
    put_trace(s, (const char *[]){"tower:0,0,9", "wild:3,2", NULL});
    Context *context = session_context(s->probe->session);
    context_set_walls(context, context_place(context, "tower:0,0,7"), DIRECTION_BIT(DIR_D));
    land.highest = land.farthest = 0;
    scene_type(s, "#tour sights 城门");
    play(s, roam, &land);
    g_assert_cmpint(land.highest, ==, 0);
    g_assert_cmpint(land.farthest, ==, 3);
    g_assert_cmpint(land.x, ==, -1);
}

TEST(lattice, a_whitelist_opens_the_cells_that_it_names) {
    Land land;
    g_autoptr(Scene) s = scene_in_land(&land, 6);
    scene_type(s,
               "#allow wild:0,1;#allow wild:0,0;#allow wild:1,0;#allow wild:2,0;#allow wild:2,1");
    g_string_truncate(s->story, 0);
    scene_type(s, "#walk wild:2,1");
    play(s, roam, &land);
    STORY(s, "e|n|east|east|south|arrived wild:2,1|");
    scene_type(s, "#allow wild:4,1;#path wild:4,1");
    EXPECT_LIKE(s->probe, "*the whitelist leaves no way through*");
}

TEST(lattice, temporary_paths_lead_in_and_out) {
    Land land;
    g_autoptr(Scene) s = scene_in_land(&land, 6);
    scene_type(s, "#temp path 1 tower:0,0,500 fly;#temp path tower:0,0,503 wild:2,2 jump");
    scene_type(s, "#path tower:0,0,498");
    EXPECT_LIKE(s->probe, "*3 steps*fly*");
    scene_type(s, "#map here tower:0,0,500;#path wild:3,2");
    EXPECT_LIKE(s->probe, "*5 steps*jump*");
}

TEST(lattice, exploring_ends) {
    g_autoptr(Scene) s = scene_new("", "");
    int64_t floor = 0;
    scene_type(s, TOWER);
    scene_hear(s, FLOOR("0"));
    scene_type(s, "#explore");
    play(s, climb, &floor);
    g_assert_cmpint(ABS(floor), >=, 100);
    MAP(s, "");
}
