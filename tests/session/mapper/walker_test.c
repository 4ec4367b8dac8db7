#include "scene.h"

// a - b - c in a row, and the longer ways a - d - c and a - e - c.
#define TOWN                                                                                       \
    "Room>a|甲||||e,b,,1;n,d,,2;s,e,,3|\nRoom>b|乙||||w,a,,1;e,c,,1|\nRoom>c|丙||||w,b,,1|\n"   \
    "Room>d|丁||||s,a,,1;se,c,,1|\nRoom>e|戊||||n,a,,1;ne,c,,1|\n"
#define A ROOM("甲", "east north south")
#define B ROOM("乙", "west east")
#define C ROOM("丙", "west")
#define D ROOM("丁", "south southeast")
#define GUARD "门卫拦住了你的去路。\r\n"
#define BUSY "你的动作还没有完成，不能移动。\r\n"
#define NO_EXIT "这个方向没有出路。\r\n"

// a leads to z by this one exit.
#define PAIR(command) "Room>a|甲||||" command ",z,,1|\nRoom>z|癸||||out,a,,1|\n"
#define Z ROOM("癸", "out")

static Scene *town(void) {
    Scene *scene = scene_new(TOWN, ANSWER(A));
    scene_type(scene, "#set ahead 1");
    return scene;
}

TEST(walker, bans_hold_together_and_each_expires) {
    g_autoptr(Scene) scene = town();
    scene_type(scene, "#walk c");
    scene_hear(scene, ANSWER(GUARD));
    scene_wait(scene, 30 * SECOND);
    scene_hear(scene, ANSWER(GUARD));
    scene_hear(scene, ANSWER(GUARD));
    STORY(scene, "e|ban a>b|n|ban a>d|s|ban a>e|failed a|");
    scene_wait(scene, 69 * SECOND);
    scene_type(scene, "#walk b");
    STORY(scene, "failed a|");
    scene_wait(scene, 2 * SECOND);
    scene_type(scene, "#walk d");
    scene_type(scene, "#walk b");
    STORY(scene, "failed a|e|");
}

TEST(walker, can_wait_for_a_ban_to_end) {
    g_autoptr(Scene) scene = scene_new(PAIR("n"), ANSWER(ROOM("甲", "north")));
    scene_type(scene, "#set ban-wait on;#walk z");
    scene_hear(scene, ANSWER(GUARD));
    scene_wait(scene, 99 * SECOND);
    STORY(scene, "n|ban a>z|");
    scene_wait(scene, 2 * SECOND);
    scene_hear(scene, ANSWER(Z));
    STORY(scene, "n|arrived z|");
}

TEST(walker, retries_back_off_and_end) {
    g_autoptr(Scene) scene = town();
    scene_type(scene, "#set retries 2;#walk b");
    scene_hear(scene, ANSWER(BUSY));
    scene_wait(scene, 510 * MILLISECOND);
    scene_hear(scene, ANSWER(BUSY));
    scene_wait(scene, 510 * MILLISECOND);
    STORY(scene, "e|e|");
    scene_wait(scene, SECOND);
    scene_hear(scene, ANSWER(BUSY));
    STORY(scene, "e|failed a|");
}

TEST(walker, a_typed_move_or_stop_ends_it_where_the_player_is) {
    g_autoptr(Scene) scene = town();
    scene_type(scene, "#walk c");
    scene_type(scene, "say hello");
    scene_type(scene, "#stop");
    scene_hear(scene, ANSWER(B));
    scene_hear(scene, ANSWER("你说了一句话。\r\n"));
    STORY(scene, "e|say hello|stopped b|");
    scene_type(scene, "#walk d");
    scene_type(scene, "east");
    scene_hear(scene, ANSWER(A));
    scene_hear(scene, ANSWER(B));
    STORY(scene, "w|east|stopped a|");
    g_assert_cmpstr(scene_position(scene), ==, "b");
}

TEST(walker, pauses_for_a_fight_and_goes_on_from_elsewhere) {
    g_autoptr(Scene) scene = town();
    scene_type(scene, "#walk c");
    scene_type(scene, "#pause");
    scene_hear(scene, ANSWER(B));
    scene_type(scene, "w");
    scene_hear(scene, ANSWER(A));
    scene_wait(scene, 500 * SECOND);
    STORY(scene, "e|w|");
    scene_type(scene, "#resume");
    scene_hear(scene, ANSWER(B));
    scene_hear(scene, ANSWER(C));
    STORY(scene, "e|e|arrived c|");
}

TEST(walker, sends_ahead_only_what_cannot_stray) {
    g_autoptr(Scene) scene = scene_new(TOWN, ANSWER(A));
    scene_type(scene, "#walk c");
    STORY(scene, "e|e|");
    scene_hear(scene, ANSWER(B));
    scene_hear(scene, ANSWER(C));
    // If the second `w` failed, `n` would be no exit; but `s` from a leads off the route.
    scene_type(scene, "#walk d");
    STORY(scene, "arrived c|w|w|n|");
    scene_hear(scene, ANSWER(B));
    scene_hear(scene, ANSWER(A));
    scene_hear(scene, ANSWER(D));
    scene_type(scene, "#temp path d c e");
    scene_type(scene, "#walk b");
    STORY(scene, "arrived d|s|");
}

TEST(walker, blames_only_the_first_refusal) {
    g_autoptr(Scene) scene = scene_new(TOWN, ANSWER(C));
    scene_type(scene, "#walk d");
    scene_hear(scene, ANSWER(BUSY));
    scene_hear(scene, ANSWER(B));
    scene_hear(scene, ANSWER(NO_EXIT));
    STORY(scene, "w|w|n|w|n|");
}

TEST(walker, chat_that_quotes_a_refusal_is_none) {
    g_autoptr(Scene) scene = town();
    scene_type(scene, "#walk b");
    scene_hear(scene, UNASKED("【闲话】阿三：" GUARD));
    scene_hear(scene, UNASKED(GUARD));
    scene_hear(scene, ANSWER(B));
    STORY(scene, "e|arrived b|");
}

TEST(walker, opens_a_door_and_remembers_how) {
    g_autoptr(Scene) scene = scene_new(PAIR("n"), ANSWER(ROOM("甲", "north")));
    scene_type(scene, "#walk z");
    for (int i = 0; i < 2; i++) {
        scene_hear(scene, ANSWER("你必须先把柴门打开！\r\n"));
        scene_hear(scene, ANSWER("你推了推。\r\n"));
    }
    scene_hear(scene, ANSWER(Z));
    STORY(scene, "n|open north|n|open door|n|arrived z|");
    scene_type(scene, "#map here a;#walk z");
    STORY(scene, "open door|n|");
}

TEST(walker, an_exit_that_is_gone_goes_stale) {
    g_autoptr(Scene) scene = scene_new(TOWN, ANSWER(ROOM("甲", "north south")));
    scene_type(scene, "#set ahead 1;#walk c");
    scene_hear(scene, ANSWER(NO_EXIT));
    scene_hear(scene, ANSWER(ROOM("甲", "north south")));
    scene_hear(scene, ANSWER(NO_EXIT));
    scene_hear(scene, ANSWER(D));
    scene_hear(scene, ANSWER(C));
    STORY(scene, "e|look|e|ban a>b|n|se|arrived c|");
    scene_wait(scene, 200 * SECOND);
    scene_type(scene, "#map here a;#walk c");
    STORY(scene, "n|");
}

TEST(walker, waits_for_a_ferry_without_sending_again) {
    g_autoptr(Scene) scene = scene_new(PAIR("enter"), ANSWER(ROOM("甲", "enter")));
    scene_type(scene, "#action {^船开了} {#step wait};#walk z");
    scene_hear(scene, ANSWER("船开了。\r\n"));
    scene_wait(scene, 90 * SECOND);
    scene_hear(scene, UNASKED(Z));
    STORY(scene, "enter|arrived z|");
}

TEST(walker, a_slow_move_in_unknown_words_still_arrives) {
    g_autoptr(Scene) scene = scene_new(PAIR("enter"), ANSWER(ROOM("甲", "enter")));
    scene_type(scene, "#walk z");
    scene_hear(scene, ANSWER("你慢慢爬了进去。\r\n"));
    scene_wait(scene, 10 * SECOND);
    scene_hear(scene, UNASKED(Z));
    scene_type(scene, "#map here a;#walk z");
    STORY(scene, "enter|ban a>z|arrived z|enter|");
}

TEST(walker, silence_is_waited_out) {
    g_autoptr(Scene) scene = scene_new(PAIR("n"), ANSWER(ROOM("甲", "north")));
    scene_type(scene, "#walk z");
    scene_wait(scene, 100 * SECOND);
    scene_hear(scene, UNASKED(Z));
    STORY(scene, "n|arrived z|");
    scene_type(scene, "#walk a");
    scene_wait(scene, 1000 * SECOND);
    g_assert_true(g_str_has_suffix(scene->story->str, "failed z|"));
}

TEST(walker, takes_every_form_of_exit) {
    g_autoptr(Scene) scene = scene_new(PAIR("push wall、n*"), ANSWER(ROOM("甲", "")));
    scene_type(scene, "#walk z");
    scene_hear(scene, ANSWER("墙动了。\r\n"));
    scene_hear(scene, ANSWER(Z));
    STORY(scene, "push wall|n|arrived z|");

    g_autoptr(Scene) desert = scene_new(PAIR("n\\&n\\&n"), ANSWER(ROOM("甲", "north")));
    scene_type(desert, "#walk z");
    scene_hear(desert, ANSWER(ROOM("沙地", "north")) ANSWER(ROOM("沙地", "north")) ANSWER(Z));
    STORY(desert, "n|n|n|arrived z|");
    MAP(desert, "癸:out=甲;甲:n&n&n=癸;");
}

TEST(walker, a_scripted_exit_needs_a_handler_and_is_never_a_command) {
    g_autoptr(Scene) scene = scene_new(PAIR("#quit far"), ANSWER(ROOM("甲", "")));
    scene_type(scene, "#walk z");
    scene_type(scene, "#handle quit {row %1 to %{to}};#walk z");
    scene_hear(scene, ANSWER(ROOM("河上", "")));
    scene_wait(scene, 60 * SECOND);
    scene_hear(scene, UNASKED(Z));
    STORY(scene, "failed a|row far to z|arrived z|");
    g_assert_cmpuint(scene->probe->quits, ==, 0);
    MAP(scene, "癸:out=甲;甲:#quit far=癸;");
}

TEST(walker, a_script_that_gives_up_loses_its_exit) {
    g_autoptr(Scene) scene = scene_new(PAIR("#sail"), ANSWER(ROOM("甲", "")));
    scene_type(scene, "#handle sail {#delay 1 {#step blocked}};#walk z");
    scene_wait(scene, 2 * SECOND);
    scene_hear(scene, ANSWER(ROOM("甲", "")));
    STORY(scene, "ban a>z|look|failed a|");
}

TEST(walker, closes_a_pager_first) {
    g_autoptr(Scene) scene = town();
    scene_type(scene, "help");
    scene_hear(scene, "== 未完继续 10% ==\r\n" T_GA);
    scene_type(scene, "#walk b");
    scene_hear(scene, ANSWER(""));
    scene_hear(scene, ANSWER(B));
    STORY(scene, "help|q|e|arrived b|");
}

#define PLAN(first, second) "┌─┬─┐\r\n│" first "│\r\n├　┼　┤\r\n│" second "│\r\n└─┴─┘\r\n"

TEST(walker, replans_on_a_new_diagram) {
    g_autoptr(Scene) scene = scene_new("", ANSWER(ROOM("林", "east")));
    scene_type(scene, "#set ahead 1;plan");
    scene_hear(scene, ANSWER(PLAN("♚│★", "　　　")));
    scene_type(scene, "#walk maze:exit");
    scene_hear(scene, ANSWER(ROOM("林", "east") PLAN("　　★", "♚│　")));
    for (int i = 0; i < 2; i++)
        scene_hear(scene, ANSWER(ROOM("林", "east")));
    STORY(scene, "plan|s|n|e|arrived maze:1,0|");
    MAP(scene, "林:e=?;");
}

TEST(walker, asks_for_the_diagram_when_lost_in_a_maze) {
    g_autoptr(Scene) scene = scene_new("", ANSWER(ROOM("林", "east")));
    scene_type(scene, "#set ahead 1;#action {^天旋地转} {#step lost};plan");
    scene_hear(scene, ANSWER(PLAN("♚│★", "　　　")));
    scene_type(scene, "#walk maze:exit");
    scene_hear(scene, ANSWER("天旋地转。\r\n" ROOM("林", "east")));
    scene_hear(scene, ANSWER(PLAN("　│★", "　　♚")));
    scene_hear(scene, ANSWER(ROOM("林", "east")));
    STORY(scene, "plan|s|plan|n|arrived maze:1,0|");
}

TEST(walker, seeks_rooms_by_their_tag) {
    g_autoptr(Scene) scene = scene_new("", ANSWER(ROOM("林", "east")));
    scene_type(scene, "plan");
    scene_hear(scene, ANSWER(PLAN("♚│★", "\x1b[43m　\x1b[0m　　")));
    scene_type(scene, "#walk tag:chest");
    scene_hear(scene, ANSWER(ROOM("林", "east")));
    scene_type(scene, "#tour tag:chest");
    scene_type(scene, "#walk tag:dragon");
    STORY(scene, "plan|s|arrived maze:0,1|arrived maze:0,1|failed maze:0,1|");
}

TEST(walker, a_refusal_laid_out_like_a_room_is_still_one) {
    g_autoptr(Scene) scene = town();
    scene_type(scene, "#walk c");
    scene_hear(scene, ANSWER("看门人\r\n    他没有让开。\r\n"));
    STORY(scene, "e|ban a>b|n|");
}

// The crossing may be the room shown with two doors shut, and its unmapped exits may lead to any
// road, so no step along the road narrows the field.
TEST(walker, a_lost_walk_keeps_on_along_a_road_that_tells_nothing) {
    g_autoptr(Scene) s = scene_new(
        "Room>x|山路||||n,-1,,1;s,-1,,1;e,-1,,1|\n"
        "Room>a|山脚||||n,b,,1|\nRoom>b|山路||||s,a,,1;n,c,,1|\nRoom>c|山路||||s,b,,1;n,d,,1|\n"
        "Room>d|山路||||s,c,,1;n,e,,1|\nRoom>e|山顶||||s,d,,1|\n",
        ANSWER(ROOM("山路", "north 和 south")));
    const char *const rooms[] = {ANSWER(ROOM("山脚", "north")),
                                 ANSWER(ROOM("山路", "north 和 south")),
                                 ANSWER(ROOM("山顶", "south"))};
    int at = 2, steps = 0;
    scene_type(s, "#set rate 0;#set ahead 1;#walk e");
    for (; nav_is_walking(session_nav(s->probe->session)); steps++) {
        const int move = g_str_equal(s->probe->written->str, "n\r\n") -
                         g_str_equal(s->probe->written->str, "s\r\n");
        const bool refused = g_str_equal(s->probe->written->str, "e\r\n");
        g_string_truncate(s->probe->written, 0);
        at += move;
        g_assert_true(steps < 20 && at >= 0 && at <= 4);
        scene_hear(s, refused ? ANSWER("这个方向没有出路。\r\n") : rooms[(at > 0) + (at == 4)]);
    }
    g_assert_cmpint(at, ==, 4);
    g_assert_true(g_str_has_suffix(s->story->str, "arrived e|"));
}
