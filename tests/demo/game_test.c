#include <string.h>

#include "../support/test.h"
#include "practice.h"
#include "wend/demo/game.h"

#define TO_COURT "n,n,w,w,n,e,e"

// One player in a game of their own.
typedef struct {
    World *world;
    Game *game;
    Player *player;
    GString *shown;
    int answers;
    Vitals vitals;
} Visit;

static void on_text(const char *text, void *data) {
    g_string_append(((Visit *)data)->shown, text);
}

static void on_answered(void *data) {
    ((Visit *)data)->answers++;
}

static void on_vitals(Vitals vitals, void *data) {
    ((Visit *)data)->vitals = vitals;
}

static Visit *visit_new(Language language, uint32_t seed) {
    Visit *visit = g_new0(Visit, 1);
    visit->world = load_practice(language);
    visit->game = game_new(visit->world, seed, 0);
    visit->shown = g_string_new(NULL);
    visit->player =
        game_join(visit->game, &(PlayerListener){on_text, on_answered, on_vitals, .data = visit});
    return visit;
}

static void visit_free(Visit *visit) {
    game_leave(visit->player);
    game_free(visit->game);
    world_free(visit->world);
    g_string_free(visit->shown, true);
    g_free(visit);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Visit, visit_free)

// Gives commands separated by commas, and returns the answer to the last.
static const char *play(Visit *visit, const char *commands) {
    g_auto(GStrv) each = g_strsplit(commands, ",", -1);
    for (char **command = each; *command; command++) {
        g_string_truncate(visit->shown, 0);
        game_command(visit->player, *command);
    }
    return visit->shown->str;
}

static void expect(Visit *visit, const char *commands, const char *wanted) {
    if (!strstr(play(visit, commands), wanted))
        g_error("after \"%s\", no \"%s\" in:\n%s", commands, wanted, visit->shown->str);
}

TEST(game, the_guard_blocks_one_way_and_can_be_gone_round) {
    g_autoptr(Visit) visit = visit_new(LANGUAGE_ENGLISH, 1);
    expect(visit, "n,NORTH,n", "blocks your way.");
    expect(visit, "w,w,n,e,e", "Manor Court");
    expect(visit, "s", "Manor Arch");
    expect(visit, "up", "Alas, you cannot go that way...");
}

TEST(game, a_closed_door_is_bracketed_in_english) {
    g_autoptr(Visit) visit = visit_new(LANGUAGE_ENGLISH, 1);
    expect(visit, "w,w,s,w", "[ Exits: e (d) ]");
    expect(visit, "d", "The trapdoor seems to be closed.");
    expect(visit, "open trapdoor,d", "Inn Cellar");
    expect(visit, "u", "[ Exits: e d ]");
}

TEST(game, a_closed_door_is_hidden_in_chinese) {
    g_autoptr(Visit) visit = visit_new(LANGUAGE_CHINESE, 1);
    expect(visit, "w,w,s,w", "这里唯一的出口是");
    expect(visit, "d", "你必须先把木门打开！");
    expect(visit, "open door,look", "down");
}

TEST(game, the_market_is_sometimes_busy) {
    g_autoptr(Visit) visit = visit_new(LANGUAGE_ENGLISH, 1);
    play(visit, "s,s");
    int busy = 0;
    for (int i = 0; i < 100; i++) {
        if (strstr(play(visit, "s"), "too thick"))
            busy++;
        else
            expect(visit, "n", "Fish Market");
    }
    g_assert_cmpint(busy, >, 30);
    g_assert_cmpint(busy, <, 90);
}

TEST(game, the_ferry_holds_back_its_answer_and_later_commands) {
    g_autoptr(Visit) visit = visit_new(LANGUAGE_ENGLISH, 1);
    play(visit, "e,e,s,s,s,w,sw");
    int answers = visit->answers;
    expect(visit, "board", "ferryman");
    g_assert_cmpstr(play(visit, "e"), ==, "");
    g_assert_cmpint(visit->answers, ==, answers);
    game_advance(visit->game, game_deadline(visit->game));
    g_assert_true(g_pattern_match_simple("*Island Jetty*Reed Shrine*", visit->shown->str));
    g_assert_cmpint(visit->answers, ==, answers + 2);
}

TEST(game, the_bamboo_path_is_for_the_sect) {
    g_autoptr(Visit) visit = visit_new(LANGUAGE_ENGLISH, 1);
    expect(visit, "join", "cannot do that here");
    expect(visit, "w,w,w,w,w,n,n,n,n,e", "blocks your way.");
    expect(visit, "join,score", "Sect: White Crane");
    expect(visit, "e,se,se", "Willow Lane");
    expect(visit, "nw,nw,w,resign,e", "blocks your way.");
}

TEST(game, the_cliff_takes_thirty_in_climbing) {
    g_autoptr(Visit) visit = visit_new(LANGUAGE_ENGLISH, 1);
    expect(visit, "e,e,e,n,train,train,score", "Climbing: 20");
    expect(visit, "s,w,w,w,w,w,w,w,w,w,nw", "not a good enough climber");
    expect(visit, "e,e,e,e,e,e,e,e,e,n,train,s,w,w,w,w,w,w,w,w,w,nw", "Eagle Peak");
}

TEST(game, riding_takes_a_horse_and_open_air) {
    g_autoptr(Visit) visit = visit_new(LANGUAGE_ENGLISH, 1);
    expect(visit, "ride quay", "You have no horse.");
    expect(visit, "s,s,e,hire,ride quay", "Ferry Quay");
    expect(visit, "ride square,ne,ride quay", "cannot do that here");
    expect(visit, "sw,dismiss,ride quay", "You have no horse.");
}

TEST(game, the_house_is_where_it_was_last_rented) {
    g_autoptr(Visit) visit = visit_new(LANGUAGE_ENGLISH, 1);
    expect(visit, "e,e,n,n,n,home", "cannot do that here");
    expect(visit, "rent,home,n", "Your Study");
    expect(visit, "s,out", "Old Well");
    expect(visit, "s,s,s,s,s,s,rent,score", "Home: Kiln Yard");
    expect(visit, "home,out", "Kiln Yard");
    expect(visit, "n,n,n,n,n,n,home", "cannot do that here");
}

TEST(game, wolves_warn_and_then_bite) {
    g_autoptr(Visit) visit = visit_new(LANGUAGE_ENGLISH, 1);
    expect(visit, "e,e,e,e,e", "howling");
    g_assert_cmpint(visit->vitals.health, ==, visit->vitals.most_health);
    expect(visit, "e", "bites");
    g_assert_cmpint(visit->vitals.health, ==, visit->vitals.most_health - 20);
}

TEST(game, a_maze_is_new_on_each_visit_and_follows_the_seed) {
    g_autoptr(Visit) visit = visit_new(LANGUAGE_ENGLISH, 7);
    g_autoptr(Visit) again = visit_new(LANGUAGE_ENGLISH, 7);
    g_autoptr(Visit) other = visit_new(LANGUAGE_ENGLISH, 8);
    g_autofree char *plan = g_strdup(play(visit, TO_COURT ",n,map"));
    g_assert_nonnull(strstr(plan, "┌─┬"));
    g_assert_cmpstr(play(again, TO_COURT ",n,map"), ==, plan);
    g_assert_cmpstr(play(other, TO_COURT ",n,map"), !=, plan);
    *strrchr(plan, '\n') = '\0';
    expect(visit, "n,s,map", plan);
    g_assert_null(strstr(play(visit, "s,n,map"), plan));
}

TEST(game, a_maze_holds_three_chests_and_a_way_through) {
    const char *const clockwise[] = {"n", "e", "s", "w"};
    for (uint32_t seed = 0; seed < 5; seed++) {
        g_autoptr(Visit) visit = visit_new(LANGUAGE_ENGLISH, seed);
        play(visit, TO_COURT ",n,n");
        // A hand on the wall passes every cell. The first lap keeps off the edge's two ways out.
        int chests = 0, facing = 0, row = 0;
        for (int try = 0; try < 400 && row < 5; try++) {
            bool shunned = (row == 0 && facing == 2) || (row == 4 && facing == 0 && try < 200);
            chests += strstr(play(visit, "open chest"), "gold") != NULL;
            bool wall = shunned || strstr(play(visit, clockwise[facing]), "Alas");
            row += wall ? 0 : (facing == 0) - (facing == 2);
            facing = (facing + (wall ? 1 : 3)) % 4;
        }
        g_assert_cmpint(chests, ==, 3);
        expect(visit, "look", "Moon Pavilion");
    }
}

TEST(game, the_pedlar_wanders_by_unasked) {
    g_autoptr(Visit) visit = visit_new(LANGUAGE_CHINESE, 1);
    expect(visit, "e,e,s", "货郎(pedlar)");
    int answers = visit->answers;
    g_string_truncate(visit->shown, 0);
    game_advance(visit->game, game_deadline(visit->game));
    g_assert_cmpstr(visit->shown->str, ==, "\033[256D\033[K货郎慢悠悠地走开了。\r\n> ");
    g_assert_cmpint(visit->answers, ==, answers);
    g_assert_null(strstr(play(visit, "look"), "pedlar"));
}
