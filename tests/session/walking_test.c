// How the session feeds the Nav and takes its commands.
#include "probe.h"

// Stands the player in the first of two rooms, and starts a walk to the second.
static void start_walk(Probe *probe) {
    const Exit north = {.to = map_id(probe->map, "yard"),
                        .way = map_way(probe->map, &(Way){.command = "north", .cost = 1})};
    const Room gate = {.key = "gate", .name = "Gate", .exits = &north, .exit_count = 1};
    map_put_room(probe->map, &(Room){.key = "yard", .name = "Yard"});
    nav_place(session_nav(probe->session), map_put_room(probe->map, &gate));
    nav_walk(session_nav(probe->session), "yard");
}

TEST(walking, takes_its_turn_at_the_rate) {
    g_autoptr(Probe) p = probe_new();
    TYPE(p, "#set rate 1;smile");
    RECEIVE(p, "You smile.\r\n> " T_GA);
    start_walk(p);
    probe_wait(p, SECOND);
    g_assert_cmpstr(p->written->str, ==, "smile\r\n");
    probe_wait(p, 100 * MILLISECOND);
    g_assert_cmpstr(p->written->str, ==, "smile\r\nnorth\r\n");
    EXPECT_LIKE(p, "*sent:north|");
}

TEST(walking, ends_on_a_typed_move_but_not_a_triggers) {
    g_autoptr(Probe) p = probe_new();
    TYPE(p, "#event walk {#showme %{result}};#alias back south;#action {^Shoo} {back}");
    start_walk(p);
    RECEIVE(p, "Shoo!\r\n");
    g_assert_true(nav_is_walking(session_nav(p->session)));
    TYPE(p, "back");
    EXPECT_LIKE(p, "*walk:|*notice:stopped|*");
}

TEST(walking, ends_with_the_connection_and_on_quit) {
    g_autoptr(Probe) dropped = probe_new(), quitting = probe_new();
    start_walk(dropped);
    start_walk(quitting);
    session_disconnected(dropped->session);
    TYPE(quitting, "#quit");
    EXPECT_LIKE(dropped, "*walk:|*");
    EXPECT_LIKE(quitting, "*walk:|*");
    g_assert_cmpuint(quitting->quits, ==, 1);
}
