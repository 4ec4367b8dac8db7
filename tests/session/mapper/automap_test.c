#include "game.h"
#include "scene.h"

#define GATE ROOM("城门", "north")
#define STREET ROOM("大街", "south east")
#define SHOP ROOM("布店", "west")

TEST(automap, walking_adds_rooms_and_guesses_the_way_back) {
    g_autoptr(Scene) scene = scene_new("", ANSWER(GATE));
    scene_type(scene, "north");
    scene_hear(scene, ANSWER(STREET));
    MAP(scene, "城门:n=大街;大街:s~城门,e=?;");
    scene_type(scene, "s");
    scene_hear(scene, ANSWER(GATE));
    MAP(scene, "城门:n=大街;大街:s=城门,e=?;");
}

TEST(automap, only_moves_that_work_make_links_even_when_typed_ahead) {
    g_autoptr(Scene) scene = scene_new("", ANSWER(GATE));
    scene_type(scene, "w;look;look north;n;hp;up;e");
    scene_hear(scene, ANSWER("此路不通。\r\n") ANSWER(GATE) ANSWER(STREET) ANSWER(STREET));
    scene_hear(scene, UNASKED("阿三告诉你：\r\n阿三告诉你：    这里唯一的出口是 up。\r\n"));
    scene_hear(scene, ANSWER("气血充盈。\r\n") ANSWER("你飞不起来。\r\n") ANSWER(SHOP));
    MAP(scene, "城门:n=大街;大街:s~城门,e=布店;布店:w~大街;");
}

TEST(automap, a_pager_swallows_a_move) {
    g_autoptr(Scene) scene = scene_new("", ANSWER(GATE));
    scene_type(scene, "help;e;n");
    scene_hear(scene, "== 未完继续 10% ==\r\n" T_GA ANSWER("完。\r\n") ANSWER(STREET));
    MAP(scene, "城门:n=大街;大街:s~城门,e=?;");
}

TEST(automap, special_exits_are_links_and_jumps_are_not) {
    g_autoptr(Scene) scene = scene_new("", ANSWER(GATE));
    scene_type(scene, "enter dong;recall");
    scene_hear(scene, ANSWER(SHOP) ANSWER(STREET));
    scene_hear(scene, UNASKED("你跟着阿三走了。\r\n" GATE));
    MAP(scene, "城门:n=?,enter dong=布店;布店:w=?;大街:s=?,e=?;");
    g_assert_cmpstr(scene_position(scene), ==, "1");
}

TEST(automap, a_teleport_that_runs_into_an_answer_takes_no_link) {
    g_autoptr(Scene) scene = scene_new("", ANSWER(GATE));
    scene_type(scene, "e");
    scene_hear(scene, STREET ANSWER(SHOP));
    MAP(scene, "城门:n=?;大街:s=?,e=布店;布店:w~大街;");
}

TEST(automap, learning_can_be_switched_off) {
    g_autoptr(Scene) scene = scene_new("", ANSWER(GATE));
    scene_type(scene, "#set learn off;n;s");
    scene_hear(scene, ANSWER(STREET));
    g_assert_cmpstr(scene_position(scene), ==, "?");
    scene_hear(scene, ANSWER(GATE));
    g_assert_cmpstr(scene_position(scene), ==, "1");
    MAP(scene, "城门:n=?;");
}

#define PROMPT "\r\n9H 9M 9V > "
#define YARD "The Yard\r\n   Hens peck about.\r\n[ Exits: (n) d ]\r\nA hen is here.\r\n" PROMPT

TEST(automap, dark_rooms_get_their_name_when_lit) {
    g_autoptr(Scene) scene = scene_new("", YARD);
    g_assert_cmpstr(nav_room(session_nav(scene->probe->session)).things[0], ==, "A hen is here.");
    scene_type(scene, "d");
    scene_hear(scene, "It is pitch black...\r\n" PROMPT);
    MAP(scene, "The Yard:n=?,d=;:u~The Yard;");
    scene_type(scene, "look");
    scene_hear(scene, "A Cellar\r\n[ Exits: u ]\r\n" PROMPT);
    MAP(scene, "The Yard:n=?,d=A Cellar;A Cellar:u~The Yard;");
}

TEST(automap, without_marks_a_late_room_goes_to_its_own_move) {
    g_autoptr(Scene) scene = scene_new("", YARD);
    scene_type(scene, "d;e");
    scene_hear(scene, "\r\nA bell rings.\r\n" PROMPT);
    scene_hear(scene, "A Cellar\r\n[ Exits: u e ]\r\n" PROMPT);
    scene_hear(scene, "A Vault\r\n[ Exits: w ]\r\n" PROMPT);
    scene_type(scene, "n;w");
    scene_hear(scene, "The ceiling is too low.\r\n" PROMPT);
    scene_hear(scene, "A Cellar\r\n[ Exits: u e ]\r\n" PROMPT);
    scene_wait(scene, 2 * SECOND);
    MAP(scene, "The Yard:n=?,d=A Cellar;A Cellar:u~The Yard,e=A Vault;A Vault:w=A Cellar;");
}

TEST(automap, reads_pkuxkx) {
    g_autoptr(Scene) scene = scene_new(
        "", T_WILL_GMCP T_GMCP(
                "GMCP.Move "
                "[{\"result\":\"true\",\"dir\":[\"north\",\"east\",\"up\"],\"short\":"
                "\"晒场\"}]") "晒场 - [某国] [村落] ★\r\n            谷仓\r\n             "
                              "｜\r\n            晒场\r\n    谷子铺了一地。\r\n"
                              "    「初秋」: 天很蓝。\r\n    这里明显的方向有 "
                              "north、\r\neast 和\r\nup。\r\n    麻雀(Ma que)\r\n> " T_GA);
    MAP(scene, "晒场:n=?,e=?,u=?;");
    g_assert_cmpstr(map_room(scene->probe->map, 1)->details->description, ==, "谷子铺了一地。");
    g_assert_cmpstr(nav_room(session_nav(scene->probe->session)).things[0], ==, "麻雀(Ma que)");
}

// The two rooms come from data alone, in a game that no pack reads.
static void expect_two_rooms(const char *first, const char *second) {
    g_autoptr(Scene) scene = scene_new("", T_WILL_GMCP "\xff\xfb\x45");
    const char *const shown[] = {first, second, second, first};
    const char *const commands[] = {"look", "n", "look", "s"};
    for (size_t i = 0; i < G_N_ELEMENTS(shown); i++) {
        g_autofree char *bytes = g_strconcat("~ somewhere ~\r\n", shown[i], "hp 9:" T_GA, NULL);
        scene_type(scene, commands[i]);
        scene_hear(scene, bytes);
        scene_wait(scene, SECOND);
    }
    MAP(scene, "Moor:n=Moor;Moor:s=Moor;");
    g_assert_cmpstr(scene_position(scene), ==, "1");
}

#define INFO(json) T_GMCP("room.info " json)
#define MSDP(body) "\xff\xfa\x45" body "\xff\xf0"

TEST(automap, room_data_comes_in_many_shapes) {
    expect_two_rooms(INFO("{\"num\":7,\"name\":\"Moor\",\"exits\":{\"n\":8}}"),
                     INFO("{\"num\":8,\"name\":\"@GMoor@w\",\"exits\":{\"s\":7}}"));
    expect_two_rooms(INFO("{\"identifier\":\"x\",\"name\":\"Moor\"}"),
                     INFO("{\"identifier\":\"y\",\"name\":\"Moor\"}"));
    expect_two_rooms(INFO("{\"id\":7,\"name\":\"Moor\",\"exits\":{\"n\":{\"id\":8}}}"),
                     INFO("{\"name\":\"Moor\",\"exits\":{\"s\":{\"flags\":[\"closed\"]}}}"));
    expect_two_rooms(
        INFO("{\"hash\":\"x\",\"name\":\"Moor\",\"exits\":[\"north\"]}"),
        INFO("{\"hash\":\"y\",\"name\":\"\x1b[1mMoor\x1b[0m\",\"exits\":[\"south\"]}"));
    expect_two_rooms(MSDP("\1ROOM\2\3\1VNUM\2"
                          "7\1NAME\2Moor\1EXITS\2\3\1n\2"
                          "8\4\4"),
                     MSDP("\1ROOM\2\3\1VNUM\2"
                          "8\1NAME\2Moor\1EXITS\2\3\1s\2"
                          "7\4\4"));
    expect_two_rooms(MSDP("\1ROOM_VNUM\2"
                          "7") MSDP("\1ROOM_NAME\2Moor") MSDP("\1ROOM_EXITS\2\3\1n\2"
                                                              "8\4"),
                     MSDP("\1ROOM_EXITS\2\3\1s\2"
                          "7\4") MSDP("\1ROOM_VNUM\2"
                                      "8"));
}

TEST(automap, ids_show_self_loops_and_hidden_doors) {
#define WOOD                                                                                       \
    ROOM("树林", "north")                                                                          \
    INFO("{\"hash\":\"w\",\"name\":\"树林\",\"exits\":[\"north\",\"west\"]"                      \
         "}")
    g_autoptr(Scene) scene = scene_new("", T_WILL_GMCP ANSWER(WOOD));
    scene_type(scene, "n;look");
    scene_hear(scene, ANSWER(WOOD) ANSWER(ROOM("树林", "north")));
    MAP(scene, "树林:n=树林,w=?;");
    g_assert_true(map_room(scene->probe->map, 1)->exits[1].way->flags & WAY_DOOR);
}

TEST(automap, a_landmark_tells_twins_apart) {
    g_autoptr(Scene) scene = scene_new(
        "Room>a|廊||||n,b,,1|\nRoom>b|廊||||n,a,,1|\nLandmark>b|descline|    柱上刻着字。||\n",
        ANSWER("廊\r\n    柱上刻着字。风很大。\r\n    这里唯一的出口是 north。\r\n"));
    g_assert_cmpstr(scene_position(scene), ==, "b");
}

TEST(automap, a_name_edited_by_hand_is_still_the_room) {
    g_autoptr(Scene) scene = scene_new("Room>a|荒滩*||||n,b,,1|\nRoom>b|某处||||s,a,,1;e,a,,1|\n",
                                       ANSWER(ROOM("荒滩", "north")));
    scene_type(scene, "#walk b");
    scene_hear(scene, ANSWER(STREET));
    STORY(scene, "n|arrived b|");
}

// Wanders until it has been everywhere, typing a few moves at a time.
static void wander(Game *game) {
    for (int burst = 0; burst < 400; burst++) {
        for (int typed = g_rand_int_range(game->random, 1, 4); typed > 0; typed--)
            game_type(
                game, "%s",
                direction_long_name(TOWN_DIRECTIONS[g_rand_int_range(game->random, 0, WAYS)]));
        game_run(game, 5 * SECOND);
    }
}

TEST(automap, twins_stay_apart_and_loops_close_in_random_towns) {
    for (guint32 seed = 1; seed <= 24; seed++) {
        g_autoptr(Game) game = game_new(seed, seed % DIALECTS, 0.5);
        game->chatter = 0.2;
        game->busy = 0.05;
        game_teleport(game, 0);
        game_run(game, SECOND);
        wander(game);
        guint visited = 0;
        for (int room = 0; room < TOWN_ROOMS; room++)
            visited += game->visits[room] > 0;
        g_assert_cmpuint(visited, >, TOWN_ROOMS / 3);
        g_assert_cmpuint(map_room_count(game->probe->map), ==, visited);
    }
}

TEST(automap, a_prompt_of_the_players_own_is_learned_and_cut_off) {
    g_autoptr(Scene) scene = scene_new("", "The Yard\r\n[ Exits: d ]\r\n\r\nHP:90 ] ");
    scene_type(scene, "d;e");
    scene_hear(
        scene,
        "A Cellar\r\n[ Exits: u e ]\r\n\r\nHP:-3 ] A Vault\r\n[ Exits: w ]\r\n\r\nHP:104 ] ");
    MAP(scene, "The Yard:d=A Cellar;A Cellar:u~The Yard,e=A Vault;A Vault:w~A Cellar;");
}

TEST(automap, a_teleport_after_a_refusal_is_no_link) {
    g_autoptr(Scene) scene = scene_new("", YARD);
    scene_type(scene, "w");
    scene_hear(scene, "A wall is in the way.\r\n" PROMPT);
    scene_hear(scene, "\r\nA Vault\r\n[ Exits: w ]\r\n" PROMPT);
    MAP(scene, "The Yard:n=?,d=?;A Vault:w=?;");
}
