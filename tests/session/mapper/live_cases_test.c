// What live servers do that the recordings and the simulation do not.
#include "scene.h"

#define PROMPT "\r\n9H 9M 9V > "
#define PAGER "\r\n[ Return to continue, or q (1/2) ]"
#define YARD "The Yard\r\n   Hens peck about.\r\n[ Exits: n d ]\r\n" PROMPT
#define BARN "The Barn\r\n   Hay is piled high.\r\n[ Exits: s ]\r\n" PROMPT
#define DARK "It is pitch black...\r\n" PROMPT

static void play(Scene *scene, const char *command, const char *answer) {
    scene_type(scene, command);
    scene_hear(scene, answer);
}

TEST(live, a_walk_closes_a_pager_that_has_swallowed_other_commands) {
    g_autoptr(Scene) scene = scene_new("", YARD);
    play(scene, "n", BARN);
    play(scene, "help", "Page one.\r\n" PAGER);
    play(scene, "smile", "Still paging.\r\n" PAGER);
    play(scene, "#walk 1", PROMPT);
    scene_hear(scene, YARD);
    STORY(scene, "n|help|smile|q|s|arrived 1|");
}

TEST(live, a_command_answered_by_a_bare_prompt_does_not_hold_the_map_back) {
    g_autoptr(Scene) scene = scene_new("", YARD);
    play(scene, "help", "Page one.\r\n" PAGER);
    play(scene, "q", PROMPT);
    play(scene, "n", BARN);
    g_assert_cmpstr(scene_position(scene), ==, "2");
}

TEST(live, commands_from_before_the_game_was_recognised_take_no_answer) {
    g_autoptr(Scene) scene = scene_new("", ANSWER("欢迎。\r\n"));
    play(scene, "out", ANSWER("什么？\r\n"));
    play(scene, "begin", ANSWER(ROOM("村口", "north")));
    play(scene, "hp", ANSWER("气血充盈。\r\n"));
    play(scene, "n", ANSWER(ROOM("晒场", "south")));
    MAP(scene, "村口:n=晒场;晒场:s~村口;");
}

TEST(live, titles_may_end_in_a_full_stop_or_hold_marks) {
    static const char *const titles[] = {"A muddy lane.", "Lesson 2: Doors", "#4 Mill Row",
                                         "Sheer Rock [CLIMB]"};
    for (size_t i = 0; i < G_N_ELEMENTS(titles); i++) {
        g_autoptr(Scene) scene = scene_new("", YARD);
        g_autofree char *room = g_strconcat(titles[i],
                                            "\r\n   Ruts run north, and a stile leads to\r\n"
                                            "Farmer Gray's field\r\n[ Exits: s ]\r\n" PROMPT,
                                            NULL);
        play(scene, "n", room);
        g_assert_cmpstr(nav_room_name(session_nav(scene->probe->session)), ==, titles[i]);
    }
}

TEST(live, a_sentence_above_a_brief_room_is_not_its_title) {
    g_autoptr(Scene) scene = scene_new("", YARD);
    play(scene, "n", "You duck under a beam.\r\nThe Barn\r\n[ Exits: s ]\r\n" PROMPT);
    MAP(scene, "The Yard:n=The Barn,d=?;The Barn:s~The Yard;");
}

TEST(live, counting_steps_does_not_merge_rooms_deep_in_the_dark) {
    g_autoptr(Scene) scene = scene_new("", YARD);
    play(scene, "d", DARK);
    g_autofree char *first = g_strdup(scene_position(scene));
    for (const char *step = "eswn"; *step; step++)
        play(scene, (char[]){*step, '\0'}, DARK);
    g_assert_cmpstr(scene_position(scene), !=, first);
}

TEST(live, smaug_rooms_and_refusals_are_read) {
#define SMAUG_PROMPT "\n\r<20hp 9m 90mv> "
#define DOCK "Dock\n\rGulls wheel above.\n\rExits: north.\n\r" SMAUG_PROMPT
    g_autoptr(Scene) scene = scene_new("", DOCK);
    play(scene, "n", "Pier\n\rPlanks creak.\n\rExits: south somewhere.\n\r" SMAUG_PROMPT);
    play(scene, "help", "Page one.\n\r(C)ontinue, (N)on-stop, (Q)uit: [C] ");
    play(scene, "#walk Dock", SMAUG_PROMPT);
    scene_hear(scene, "You can't do that sitting down.\n\r" SMAUG_PROMPT);
    scene_hear(scene, "You rise.\n\r" SMAUG_PROMPT);
    scene_wait(scene, SECOND / 2);
    scene_hear(scene, DOCK);
    STORY(scene, "n|help|q|s|stand|s|arrived 1|");
}

TEST(live, pkuxkx_fog_and_rough_ground) {
#define FOOT "山脚 - [野外] ∞\r\n    乱石满地。\r\n    这里唯一的出口是 north。\r\n"
    g_autoptr(Scene) scene = scene_new("", ANSWER(FOOT));
    play(scene, "n",
         ANSWER("山腰 - [野外]\r\n          山腰\r\n           ｜\r\n          山脚\r\n"
                "    松风阵阵。\r\n    浓雾中你觉得似乎有出口通往 south、\r\neast 方向。\r\n"));
    MAP(scene, "山脚:n=山腰;山腰:s~山脚,e=?;");
    play(scene, "#walk 山脚", ANSWER("坡陡路滑，你只得放慢脚步。\r\n"));
    scene_wait(scene, 2 * SECOND);
    scene_hear(scene, ANSWER(FOOT));
    STORY(scene, "n|s|s|arrived 1|");
}

TEST(live, dying_ends_the_walk_and_makes_no_link) {
    g_autoptr(Scene) scene = scene_new("", ANSWER(ROOM("虎穴", "north")));
    play(scene, "n", ANSWER(ROOM("山口", "south")));
    play(scene, "#walk 虎穴", ANSWER("你死了。\r\n" ROOM("地府", "north")));
    g_assert_false(nav_is_walking(session_nav(scene->probe->session)));
    MAP(scene, "虎穴:n=山口;山口:s~虎穴;地府:n=?;");
}

TEST(live, the_menu_after_death_is_no_exit) {
    g_autoptr(Scene) scene = scene_new("", YARD);
    scene_hear(scene, "You are dead!  Sorry...\r\n1) Play again\r\n");
    scene_wait(scene, SECOND);
    play(scene, "1", BARN);
    MAP(scene, "The Yard:n=?,d=?;The Barn:s=?;");
}

#define DIAGRAM                                                                                    \
    "y=1  : #--x  \r\n"                                                                            \
    "       |     \r\n"                                                                            \
    "y=0  : x--#  \r\n"
#define GATE "林口\r\n    这里是林子的尽头，向北可进入密林。\r\n    这里唯一的出口是 north。\r\n"

static void cross_maze(Scene *scene) {
    g_string_truncate(scene->story, 0);
    play(scene, "#walk maze:exit", ANSWER(ROOM("密林", "north、south 和 east")));
    scene_hear(scene, ANSWER(ROOM("密林", "south 和 east")));
    scene_hear(scene, ANSWER(ROOM("密林", "north 和 west")));
    STORY(scene, "n|n|e|arrived maze:1,0|");
}

TEST(live, the_room_before_a_maze_tells_its_ends_apart) {
    g_autoptr(Scene) scene = scene_new("", ANSWER(GATE));
    play(scene, "map", ANSWER(DIAGRAM));
    cross_maze(scene);
}

TEST(live, the_ends_stay_apart_when_the_diagram_is_shown_again_inside) {
    g_autoptr(Scene) scene = scene_new("", ANSWER(GATE));
    play(scene, "map", ANSWER(DIAGRAM));
    cross_maze(scene);
    play(scene, "map", ANSWER(DIAGRAM));
    scene_type(scene, "#walk maze:exit");
    STORY(scene, "map|arrived maze:1,0|");
}

TEST(live, the_diagram_may_come_before_that_room) {
    g_autoptr(Scene) scene = scene_new("", ANSWER(ROOM("村口", "down")));
    play(scene, "map", ANSWER(DIAGRAM));
    play(scene, "d", ANSWER(GATE));
    cross_maze(scene);
}

TEST(live, the_player_can_say_which_way_a_maze_lies) {
    g_autoptr(Scene) scene = scene_new("", ANSWER(ROOM("村口", "north")));
    play(scene, "map", ANSWER(DIAGRAM));
    scene_type(scene, "#maze enter north");
    cross_maze(scene);
}
