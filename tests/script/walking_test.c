#include "bot.h"

#define ROW                                                                                        \
    "Room>a|甲|row|||e,b,,1|\nRoom>b|乙|row|||w,a,,1;e,c,,1|\n"                                  \
    "Room>c|丙|row|||w,b,,1;#sail far,z,,1|\nRoom>z|癸||||out,c,,1|\n"
#define A ROOM("甲", "east")
#define B ROOM("乙", "west east")
#define C ROOM("丙", "west")
#define Z ROOM("癸", "out")
#define GUARD "门卫拦住了你的去路。\r\n"

static Scene *playing(const char *greeting, const char *code) {
    Scene *scene = scene_new(ROW, greeting);
    scene_type(scene, "#set ahead 1");
    bot_run(bot_attach(scene->probe), code);
    return scene;
}

TEST(walking, gives_each_walks_own_result) {
    g_autoptr(Scene) scene =
        playing(ANSWER(A), "assert(wend.walk 'a') assert(not wend.walk 'nowhere')\n"
                           "wend.spawn(function() assert(wend.walk 'b') wend.send 'there' end)\n"
                           "wend.send(select(2, wend.walk 'c'))");
    scene_hear(scene, ANSWER(B));
    scene_hear(scene, ANSWER("什么？\r\n"));
    STORY(scene, "arrived a|failed a|stopped a|another walk began|e|arrived b|there|");
}

TEST(walking, stops_with_its_task) {
    g_autoptr(Scene) scene = playing(ANSWER(A), "t = wend.spawn(wend.walk, 'c')");
    scene_type(scene, "#lua t:cancel()");
    scene_hear(scene, ANSWER(B));
    STORY(scene, "e|stopped b|");
}

TEST(walking, a_tour_waits_in_each_room) {
    g_autoptr(Scene) scene =
        playing(ANSWER(A), "assert(wend.tour('row', function(room)\n"
                           "  wend.sleep(1) wend.send('dig ' .. room.key) wend.wait '^done' end))\n"
                           "wend.send 'end'");
    for (const char *const *room = (const char *[]){ANSWER(B), ANSWER(C), "", NULL}; *room;
         room++) {
        scene_wait(scene, 2 * SECOND);
        scene_hear(scene, ANSWER("done\r\n"));
        scene_hear(scene, *room);
    }
    STORY(scene, "dig a|e|dig b|e|dig c|arrived c|end|");
}

TEST(walking, a_tour_ends_where_its_function_finds_something) {
    g_autoptr(Scene) scene = playing(
        ANSWER(A), "wend.send(wend.tour('row', function(r) return r.name == '乙' and r.key end))");
    scene_hear(scene, ANSWER(B));
    STORY(scene, "e|stopped b|b|");
}

TEST(walking, fights_a_blocker_and_goes_on) {
    g_autoptr(Scene) scene = playing(
        ANSWER(A), "wend.blocker(function(link)\n"
                   "  wend.send('kill at ' .. link.from) return wend.wait('^won', 5) ~= nil end)\n"
                   "wend.send(tostring(wend.walk 'c'))");
    scene_hear(scene, ANSWER(GUARD));
    scene_hear(scene, ANSWER("won\r\n"));
    scene_hear(scene, ANSWER(B));
    scene_hear(scene, ANSWER(GUARD));
    scene_hear(scene, ANSWER("lost\r\n"));
    scene_wait(scene, 6 * SECOND);
    STORY(scene, "e|ban a>b|kill at a|e|e|ban b>c|kill at b|failed b|nil|");
}

TEST(walking, takes_a_scripted_exit) {
    g_autoptr(Scene) scene = playing(
        ANSWER(C), "wend.handle('sail', function(exit) wend.send('sail ' .. exit.words[1]) end)\n"
                   "assert(wend.walk 'z') wend.send(wend.room().exits[1])");
    scene_hear(scene, ANSWER(Z));
    STORY(scene, "sail far|arrived z|out|");
}

TEST(walking, gives_up_an_exit_whose_handler_fails) {
    g_autoptr(Scene) scene =
        playing(ANSWER(C), "wend.handle('sail', function() error 'sunk' end) wend.walk 'z'");
    scene_wait(scene, SECOND);
    scene_hear(scene, ANSWER(C));
    STORY(scene, "bot.lua:1: sunk|ban c>z|look|failed c|");
}
