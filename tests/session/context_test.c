// The context at the prompt.
#include "probe.h"

#include "wend/map/formats.h"

#include "../../src/session/internal.h"

static const char TOWN[] = "HMM1.0>UTF8\n"
                           "Room>a|Gate|town||outdoor=|e,b,,1;s,d,,2|\n"
                           "Room>b|Street|town||wet=|e,c,,1|\n"
                           "Room>c|Yard|farm|||w,b,,1;u,loft,key^2,1|\n"
                           "Room>d|Street|farm|||ne,c,,2|\n"
                           "Room>loft|Loft|farm|||d,c,,1|\n";
static const char HUT[] = "HMM1.0>UTF8\n"
                          "Room>back||hut|||s,front,,1|\n"
                          "Room>front||hut|||n,back,,1;out,-1,,1|\n"
                          "Marker>bed|back|||\n";

static Map *read_map(const char *name, GError **error, G_GNUC_UNUSED void *data) {
    const char *text = g_str_equal(name, "town") ? TOWN : HUT;
    return map_format_of("any.hmm", NULL)->read(text, strlen(text), NULL, error);
}

// The town is stored, and the player stands at its gate.
static Probe *in_town(void) {
    Probe *probe = probe_new();
    g_autoptr(Map) town = read_map("town", NULL, NULL);
    for (RoomId id = 1; id < map_id_limit(town); id++) {
        Room room = *map_room(town, id);
        Exit exits[2];
        for (uint32_t i = 0; i < room.exit_count; i++)
            exits[i] = (Exit){map_way(probe->map, room.exits[i].way),
                              map_id(probe->map, map_key(town, room.exits[i].to))};
        room.exits = exits;
        map_put_room(probe->map, &room);
    }
    probe->session->host.read_map = read_map;
    nav_place(session_nav(probe->session), map_id(probe->map, "a"));
    g_free(probe_take(probe));
    return probe;
}

#define SAYS(probe, typed, glob)                                                                   \
    do {                                                                                           \
        TYPE(probe, typed);                                                                        \
        EXPECT_LIKE(probe, glob);                                                                  \
    } while (0)

#define SHORT_WAY "notice:*: e ×2|"
#define LONG_WAY "notice:*: s, ne|"

TEST(context, each_entry_changes_the_route_until_it_is_removed_expires_or_is_dropped) {
    static const struct {
        const char *add, *remove, *route;
    } cases[] = {
        {"#avoid b", "#unavoid b", LONG_WAY},
        {"#allow farm", "#unallow", LONG_WAY},
        {"#block b c", "#unblock b c", LONG_WAY},
        {"#require !wet", "#unrequire wet", LONG_WAY},
        {"#cost e 3", "#uncost e", LONG_WAY},
        {"#cost e 9 c", "#uncost e c", LONG_WAY},
        {"#temp room b", "#untemp room b", LONG_WAY},
        {"#temp path here c climb in window", "#untemp path a c", "*: climb in window|"},
        {"#temp shortcut c {go home} 1 outdoor !tired", "#untemp shortcut c", "*: go home|"},
        {"#temp marker Yard d", "#untemp marker Yard", "*: s|"},
    };
    g_autoptr(Probe) p = in_town();
    for (size_t i = 0; i < G_N_ELEMENTS(cases) * 3; i++) {
        g_autofree char *add = g_strconcat("#for 10 #into mine ", cases[i / 3].add, NULL);
        TYPE(p, add);
        probe_wait(p, 9 * SECOND);
        SAYS(p, "#path Yard", cases[i / 3].route);
        if (i % 3 == 0)
            probe_wait(p, SECOND);
        else
            TYPE(p, i % 3 == 1 ? cases[i / 3].remove : "#context drop mine");
        SAYS(p, "#path Yard", SHORT_WAY);
        SAYS(p, "#context", "notice:The context is empty.|");
    }
}

TEST(context, a_tag_returns_to_its_earlier_value) {
    g_autoptr(Probe) p = in_town();
    SAYS(p, "#tag key 2;#for 5 {#tag key 1};#path loft", "error:*needs tag key of at least 2*");
    probe_wait(p, 5 * SECOND);
    SAYS(p, "#path loft", "notice:3 steps*");
    SAYS(p, "#untag key;#path loft", "error:*needs tag key*");
}

TEST(context, a_lease_ends_with_its_commands_even_if_they_fail) {
    g_autoptr(Probe) p = in_town();
    SAYS(p, "#into x #for 5 #avoid nowhere", "error:no room or marker is called*");
    SAYS(p, "#avoid Street;#context", "notice:avoid     b, d|");
}

TEST(context, limits_are_settings) {
    g_autoptr(Probe) p = in_town();
    SAYS(p, "#set route-commands s, ne;#path c", LONG_WAY);
    SAYS(p, "#set max-step 1;#path d", "error:*over the limit of 1 a step*");
    SAYS(p, "#set route-commands all;#set max-total 1;#path c", "error:*costs 2, over the limit*");
    SAYS(p, "#temp shortcut c fly;#path c", "*: fly|");
    SAYS(p, "#set max-total 0;#set shortcuts off;#path c", SHORT_WAY);
    SAYS(p, "#context", "*max-step 1*shortcuts off|");
}

TEST(context, is_listed_with_sets_and_time_left) {
    g_autoptr(Probe) p = in_town();
    TYPE(p, "#tag key 2;#into q {#for 60 #block a b;#temp shortcut c fly 3 outdoor {mana=5 !x}}");
    probe_wait(p, 17 * SECOND);
    SAYS(p, "#context",
         "notice:tag       key 2*"
         "shortcut  to c: fly, cost 3, from rooms with outdoor, needs *mana=5*  [q]*"
         "block     a → b  [q]  43 s left|");
    SAYS(p, "#context clear;#context", "notice:The context is empty.|");
}

TEST(context, a_map_file_is_attached_and_moved) {
    g_autoptr(Probe) p = in_town();
    SAYS(p, "#temp map hut b {go in} out;#path bed", "*: e, go in, n|");
    SAYS(p, "#temp map hut d enter out;#path bed", "*: s, enter, n|");
    SAYS(p, "#temp map hut d enter out nook", "error:hut has no room or marker called nook|");
    SAYS(p, "#temp map town a enter out", "error:town has a room a of its own*");
    SAYS(p, "#map here back;#path c", "*: s, out, ne|");
    SAYS(p, "#context drop hut;#context", "notice:The context is empty.|");
    SAYS(p, "#temp map town", "notice:town shadows 5 stored rooms*");
}

TEST(context, game_text_stays_data) {
    g_autoptr(Probe) p = in_town();
    TYPE(p, "#action {^Say (.*)} {#for 5 #into %1 #temp path a c %1}");
    RECEIVE(p, "Say x;#quit $y {z\r\n");
    SAYS(p, "#context", "line:*|notice:path      a → c: x;#quit $y {z  [x;#quit $y {z]  5 s left|");
    RECEIVE(p, "Say e&drop all\r\nSay #sail\r\n");
    EXPECT_LIKE(p, "*error:*may not put*drop all*error:*may not put*#sail*");
    SAYS(p, "#context clear;#temp path a c open door&n;#path c", "*: open door&n|");
    g_assert_cmpuint(p->quits, ==, 0);
}

// A diagram of one row, whose entry is at this cell and whose exit is the last.
static void show_maze(Probe *probe, int cells, int entry) {
    Context *context = session_context(probe->session);
    const Lease lease = {.set = "maze"};
    const Way *east = map_way(probe->map, &(Way){.command = "e", .cost = 1});
    context_drop_set(context, lease.set);
    for (int x = 0; x < cells; x++) {
        g_autofree char *key = g_strdup_printf("maze:%d,0", x);
        g_autofree char *next = g_strdup_printf("maze:%d,0", x + 1);
        const Exit exit = {east, map_id(probe->map, next)};
        const Room cell = {key, .group = "maze", .exits = &exit, .exit_count = x + 1 < cells};
        const RoomId id = context_put_room(context, &cell, lease);
        if (x == entry || x + 1 == cells)
            context_put_marker(context, x == entry ? "maze:entry" : "maze:exit", id, lease);
    }
    session_emit(probe->session, &(Event){.kind = EVENT_MAZE, .maze = {cells, 1}});
    EXPECT(probe, "maze:|");
}

TEST(context, paths_follow_a_mazes_doors_but_not_its_cells) {
    g_autoptr(Probe) p = in_town();
    TYPE(p, "#temp path a maze:entry n;#into way #temp path maze:exit loft u");
    show_maze(p, 4, 0);
    SAYS(p, "#path loft", "*: n, e ×3, u|");
    TYPE(p,
         "#temp path maze:1,0 loft jump;#avoid maze:3,0;#into maze #temp path maze:entry loft d");
    show_maze(p, 6, 1);
    SAYS(p, "#path loft", "*: n, e ×4, u|");
    SAYS(p, "#temp path a maze:entry w;#path loft", "*: w, e ×4, u|");
    SAYS(p, "#context drop way;#path loft", "error:*");
    show_maze(p, 40000, 0);
    SAYS(
        p, "#context",
        "notice:room      maze:0,0, *maze:5,0 and 39994 more  [maze]*path      a → maze:entry: w|");
    TYPE(p, "#untemp path a maze:entry;#for 5 #temp path a maze:entry u");
    probe_wait(p, 5 * SECOND);
    show_maze(p, 3, 0);
    SAYS(p, "#path maze:exit", "error:*not connected*");
}

TEST(context, a_temporary_group_can_be_avoided_and_allowed) {
    g_autoptr(Probe) p = in_town();
    TYPE(p, "#temp path a maze:entry n");
    show_maze(p, 3, 0);
    SAYS(p, "#avoid maze;#path maze:exit", "error:*");
    SAYS(p, "#unavoid maze;#path maze:exit", "*: n, e ×2|");
    SAYS(p, "#allow maze;#path maze:exit", "*: n, e ×2|");
    SAYS(p, "#path c", "error:*");
    SAYS(p, "#unallow maze;#path c", SHORT_WAY);
}

TEST(context, bad_input_is_named_and_changes_nothing) {
    g_autoptr(Probe) p = in_town();
    SAYS(p, "#for soon #avoid b", "error:\"soon\" is not a number of seconds*");
    SAYS(p, "#require wet>1", "error:\"wet>1\" is none of*");
    SAYS(p, "#cost e -1", "error:\"-1\" is not a whole number*");
    SAYS(p, "#avoid str", "error:no room or marker is called 'str'; did you mean 'Street'?|");
    SAYS(p, "#block Street c", "error:2 rooms are called Street*");
    SAYS(p, "#temp path a c {}", "error:an exit needs a command|");
    SAYS(p, "#temp map hut a", "error:give the room*");
    SAYS(p, "#untag key", "error:there is no tag key|");
    SAYS(p, "#context", "notice:The context is empty.|");
}
