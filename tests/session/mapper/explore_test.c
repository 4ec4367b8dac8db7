#include "game.h"
#include "scene.h"

static Game *game_begun(guint32 seed, double twins) {
    Game *game = game_new(seed, seed % DIALECTS, twins);
    town_add_links(&game->town, game->random, TOWN_ROOMS * 5 / 4);
    game_teleport(game, (int)(seed % TOWN_ROOMS));
    game_run(game, SECOND);
    return game;
}

// Follows the map and the town side by side, from where the player is.
static void assert_mapped_exactly(const Game *game) {
    const Map *map = game->probe->map;
    RoomId ids[TOWN_ROOMS] = {0};
    int queue[TOWN_ROOMS] = {game->here}, queued = 1;
    ids[game->here] = nav_position(session_nav(game->probe->session));
    g_assert_cmpuint(map_room_count(map), ==, TOWN_ROOMS);
    for (int next = 0; next < queued; next++) {
        const Room *room = map_room(map, ids[queue[next]]);
        for (uint32_t i = 0; i < room->exit_count; i++) {
            const int to =
                game->town.rooms[queue[next]].ways[room->exits[i].way->direction - DIR_N].to;
            g_assert_cmpint(to, !=, NOWHERE);
            if (!ids[to])
                queue[queued++] = to;
            ids[to] = ids[to] ? ids[to] : room->exits[i].to;
            g_assert_cmpuint(room->exits[i].to, ==, ids[to]);
        }
    }
    g_assert_cmpint(queued, ==, TOWN_ROOMS);
}

TEST(explore, maps_towns_exactly_in_fewer_moves_than_backtracking) {
    int moves = 0, backtracking = 0;
    for (guint32 seed = 1; seed <= 200; seed++) {
        g_autoptr(Game) game = game_begun(seed, 0.35);
        game->busy = game->chatter = 0.05;
        game_type(game, "#explore");
        g_assert_true(game_finish_walk(game, 3600 * SECOND));
        g_assert_cmpint(game->result, ==, WALK_ARRIVED);
        g_assert_null(game->reason);
        assert_mapped_exactly(game);
        g_assert_cmpint(game->moves, <=, 2 * town_count_links(&game->town));
        moves += game->moves;
        backtracking += 2 * town_count_links(&game->town);
    }
    g_test_message("%.1f%% fewer moves", 100 - 100.0 * moves / backtracking);
    g_assert_cmpint(moves, <=, backtracking * 3 / 4);
}

static void sense_by_name(Game *game, int room, const char *sense) {
    g_autofree char *name = town_room_name(&game->town, room, game_is_chinese(game));
    game_type(game, "#action {^%s$} {#sense %s}", name, sense);
}

TEST(explore, always_ends_and_enters_no_feared_room_twice) {
    int reports = 0;
    for (guint32 seed = 1; seed <= 300; seed++) {
        g_autoptr(Game) game = game_begun(seed, 0);
        bool feared[TOWN_ROOMS] = {false};
        game_type(game, "#sense level 10;#explore preset %s;#set ban 5000",
                  seed & 4 ? "hunting" : "mapping");
        for (int room = 0; room < TOWN_ROOMS; room++) {
            static const char *const senses[] = {"monster 40", "monster 11", "boss 9", "loot 500"};
            const int kind = g_rand_int_range(game->random, 0, 10);
            feared[room] = kind == 0 && room != game->here;
            if (kind < 4 && room != game->here)
                sense_by_name(game, room, senses[kind]);
            Passage *passage =
                &game->town.rooms[room].ways[g_rand_int_range(game->random, 0, WAYS)];
            if (kind >= 8 && !feared[room])
                passage->hazard = kind == 8 ? GUARDED_STRANGELY : DOOR;
        }
        game_type(game, "#explore");
        g_assert_true(game_finish_walk(game, 3600 * SECOND));
        g_assert_cmpint(game->result, ==, WALK_ARRIVED);
        g_assert_cmpint(game->moves, <, 12 * TOWN_ROOMS);
        for (int room = 0; room < TOWN_ROOMS; room++) {
            int ways = 0;
            for (int way = 0; way < WAYS; way++)
                ways += game->town.rooms[room].ways[way].to != NOWHERE;
            // Each unmapped exit that leads into it is a surprise of its own.
            g_assert_cmpint(feared[room] ? game->visits[room] : 0, <=, ways);
        }
        reports += game->reason != NULL;
    }
    g_assert_cmpint(reports, >, 100);
}

TEST(explore, moves_the_same_way_twice) {
    g_autoptr(Game) first = game_begun(8, 0.35);
    g_autoptr(Game) second = game_begun(8, 0.35);
    second->lag = 300 * MILLISECOND;
    game_type(first, "#explore");
    game_type(second, "#explore");
    g_assert_true(game_finish_walk(first, 3600 * SECOND) &&
                  game_finish_walk(second, 3600 * SECOND));
    g_assert_cmpstr(first->probe->written->str, ==, second->probe->written->str);
}

TEST(explore, keeps_to_its_limits) {
    g_autoptr(Game) counted = game_begun(4, 0);
    game_type(counted, "#explore steps 7");
    g_assert_true(game_finish_walk(counted, 3600 * SECOND));
    g_assert_cmpint(counted->moves, ==, 7);
    g_assert_nonnull(strstr(counted->reason, "the steps ran out"));

    g_autoptr(Game) near = game_begun(4, 0);
    int distances[TOWN_ROOMS];
    town_distances(&near->town, near->here, near->met, distances);
    game_type(near, "#explore radius 3");
    g_assert_true(game_finish_walk(near, 3600 * SECOND));
    for (int room = 0; room < TOWN_ROOMS; room++)
        g_assert_cmpint(near->visits[room] > 0, ==, distances[room] <= 3);
}

#define HALL ROOM("长廊", "west east")

TEST(explore, a_dead_end_and_a_monster_end_in_a_report) {
    g_autoptr(Scene) scene = scene_new("", ANSWER(HALL));
    scene_type(scene,
               "#action {^  恶龙} {#sense monster 99};#event walk {#send %{reason}};#explore");
    scene_hear(scene, ANSWER(ROOM("死角", "east")));
    scene_hear(scene, ANSWER(HALL));
    scene_hear(scene, ANSWER(ROOM("龙穴", "west north") "  恶龙(long)\r\n"));
    scene_hear(scene, ANSWER(HALL));
    STORY(scene, "w|e|e|w|arrived 1|left n from 龙穴 (3): a monster is too strong|");
}

#define FORK                                                                                         \
    "Room>a|甲|town|||w,b,,1;e,c,,1|\nRoom>b|乙|town|||e,a,,1;w,-1,,1|\nRoom>c|丙|wild|||w,a,,1;" \
    "e,-1,,1|\n"

static void expect_first_step(const char *commands, const char *step) {
    g_autoptr(Scene) scene = scene_new(FORK, ANSWER(ROOM("甲", "west east")));
    scene_type(scene, "#sense level 20;#explore preset hunting");
    scene_type(scene, commands);
    STORY(scene, step);
}

TEST(explore, weighs_monsters_and_loot) {
    expect_first_step("#sense monster 20 b;#sense monster 14 c;#explore", "w|");
    expect_first_step("#sense monster 14 b;#sense monster 20 c;#explore", "e|");
    expect_first_step("#sense boss 20 b;#sense monster 20 c;#explore", "w|");
    expect_first_step("#sense loot 90 b;#sense loot 50 c;#explore", "w|");
    expect_first_step("#sense loot 50 b;#sense loot 90 c;#explore", "e|");
    expect_first_step("#sense boss 26 c;#sense loot 999 c;#explore", "w|");
    expect_first_step("#sense loot 999 c;#explore area town", "w|");
}

TEST(explore, says_why) {
    g_autoptr(Scene) scene = scene_new(FORK, ANSWER(ROOM("甲", "west east")));
    scene_type(scene, "#sense boss 0 b;#sense loot 8 b");
    g_free(probe_take(scene->probe));
    scene_type(scene, "#explore why");
    EXPECT(scene->probe, "notice:score steps exits foes loot left  room\n"
                         "  103   -10   101    8    4    0  乙 (b)\n"
                         "   91   -10   101    0    0    0  丙 (c)|");
}

TEST(explore, crosses_a_maze_of_twins_that_prints_no_diagram) {
    for (guint32 seed = 1; seed <= 200; seed++) {
        g_autoptr(Game) game = game_begun(seed, seed % 2 ? 0.7 : 1);
        game_type(game, "#explore");
        g_assert_true(game_finish_walk(game, 3600 * SECOND));
        assert_mapped_exactly(game);
    }
}

TEST(explore, stops_where_rooms_seem_endless) {
    g_autoptr(Scene) scene = scene_new("", ANSWER(ROOM("荒漠", "north")));
    scene_type(scene, "#set rate 0;#event walk {#send %{reason}};#explore");
    for (int step = 0; step < 2000 && nav_is_walking(session_nav(scene->probe->session)); step++)
        scene_hear(scene, ANSWER(ROOM("荒漠", "north")));
    g_assert_true(g_str_has_suffix(scene->story->str, "the place seems endless|"));
}
