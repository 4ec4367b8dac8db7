// The #map commands, typed at a session.
#include "probe.h"

#include "wend/map/changes.h"
#include "wend/map/record.h"
#include "wend/session/setting.h"

// gate - yard - bank, from south to north, with the player at the gate.
static Probe *town(void) {
    Probe *p = probe_new();
    TYPE(p, "#map new Bank bank;#map new Yard yard;#map new Gate gate;#map here yard;"
            "#map link north bank both;#map link s gate both;#map here gate");
    g_assert_null(strstr(p->events->str, "error:"));
    g_free(probe_take(p));
    return p;
}

static const Room *room(const Probe *p, const char *key) {
    return map_room(p->map, map_find_id(p->map, key));
}

static const char *position(const Probe *p) {
    return map_key(p->map, nav_position(session_nav(p->session)));
}

#define ANSWERS(probe, command, glob)                                                              \
    do {                                                                                           \
        g_free(probe_take(probe));                                                                 \
        TYPE(probe, command);                                                                      \
        EXPECT_LIKE(probe, glob);                                                                  \
    } while (0)

TEST(map_edit, finds_the_nearest_first_in_any_case) {
    g_autoptr(Probe) p = town();
    TYPE(p, "#map new {Épée shop} far;#map set room bank note {sells an ÉPÉE};"
            "#map data stock épée yard;#map set variable arm value {une épée 长剑}");
    ANSWERS(p, "#map find éPée",
            "notice:room Yard (yard), 1 away; data: épée\n"
            "room Bank (bank), 2 away; note: sells an ÉPÉE\n"
            "room Épée shop (far), no way there\n"
            "variable arm, value: une épée 长剑|");
    ANSWERS(p, "#map find variables 长剑", "notice:variable arm, value: une épée 长剑|");
    ANSWERS(p, "#map find SELLS an", "notice:room Bank (bank)*ÉPÉE|");
    ANSWERS(p, "#map find marker bank", "notice:Nothing found.|");
}

TEST(map_edit, bounds_what_it_lists) {
    g_autoptr(Probe) p = town();
    TYPE(p, "#60 {#map new Cell}");
    ANSWERS(p, "#map find cell", "*\n… and 50 more rooms|");
    ANSWERS(p, "#map list rooms", "notice:room Gate (gate), here\n*\n… and 13 more rooms|");
}

TEST(map_edit, makes_shows_and_removes_each_kind) {
    static const struct {
        const char *name, *fields, *shown;
    } cases[] = {
        {"marker home", "message hello", "room: Gate (gate)\n  message: hello"},
        {"route round", "rooms {here; Bank; here}", "rooms: gate;bank;gate"},
        {"trace cat", "rooms yard group pets", "group: pets\n  rooms: yard"},
        {"region town", "items {Zone:old;!Room:here}", "items: Zone:old;!Room:gate"},
        {"landmark yard npc", "value {Old Wen}", "value: Old Wen"},
        {"variable motto", "value {a|b;c}", "value: a|b;c"},
        {"snapshot gate look {A gate.}", "count 3", "count: 3"},
        {"shortcut ride", "command {ride bank} room bank conditions ride=2", "ride=2\n  cost: 1"},
    };
    g_autoptr(Probe) p = town();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *name = cases[i].name;
        g_autofree char *commands =
            g_strdup_printf("#map set %s %s;#map show %s;#map remove %s;#map show %s", name,
                            cases[i].fields, name, name, name);
        g_autofree char *expected = g_strdup_printf(
            "notice:Done: made *|notice:*%s|notice:Done: removed *|error:*there is no *",
            cases[i].shown);
        ANSWERS(p, commands, expected);
    }
}

TEST(map_edit, changes_rooms_and_exits) {
    g_autoptr(Probe) p = town();
    TYPE(p,
         "#map name Old Gate;#map group wall;#map note shut at dusk;#map tag outdoor;"
         "#map tag height 3;#map tag height 4;#map untag outdoor;#map data a b;#map data c d;"
         "#map undata a;#map mark home;#map set exit here north cost 5 conditions {sect; !hurt=2}");
    ANSWERS(p, "#map info",
            "notice:Old Gate (gate)\n  group: wall\n  note: shut at dusk\n  tags: height=4\n"
            "  data c: d\n  exit n: Yard (yard), cost 5, needs sect=;!hurt=2, *hand\n"
            "marker home, room: Old Gate (gate)|");
    TYPE(p, "#map unlink n both");
    g_assert_cmpuint(room(p, "gate")->exits[0].to, ==, NO_ROOM);
    g_assert_cmpuint(room(p, "yard")->exits[1].to, ==, NO_ROOM);
    TYPE(p, "#map link n bank");
    g_assert_cmpint(room(p, "gate")->exits[0].way->cost, ==, 5);
    g_assert_cmpuint(room(p, "bank")->exit_count, ==, 1);
    TYPE(p, "#map remove exit gate n");
    g_assert_cmpuint(room(p, "gate")->exit_count, ==, 0);
}

TEST(map_edit, adds_and_drops_rooms) {
    g_autoptr(Probe) p = town();
    TYPE(p, "#2 {#map add trace t;#map add route r};#map add trace t bank;#map drop trace t;"
            "#map group old;#map set region z items Zone:old;#map drop region z;#map add region z "
            "yard");
    ANSWERS(p, "#map list traces;#map list routes;#map list regions",
            "*rooms: bank|*rooms: gate;gate|*items: Zone:old;!Room:gate;Room:yard|");
}

TEST(map_edit, refuses_without_changing_anything) {
    static const char *const cases[][2] = {
        {"#map mark cell cell", "*temporary room*"},
        {"#map link e cell", "*temporary room*"},
        {"#map merge gate cell", "*temporary room*"},
        {"#map set trace t rooms {gate;cell}", "*temporary room*"},
        {"#map set region z items Room:cell", "*temporary room*"},
        {"#map set landmark cell npc", "*temporary room*"},
        {"#map here cell;#map note x", "*temporary room*"},
        {"#map new Cell cell", "*already*"},
        {"#map here gate;#map mark bank", "*key of another room*"},
        {"#map merge gate", "*with itself*"},
        {"#map link {climb tree} bank both", "*no opposite*"},
        {"#map set room gate name Door colour red", "*no 'colour'*"},
        {"#map set exit gate n cost -1", "error:*-1*"},
        {"#map set exit gate w cost 1", "*no exit w*"},
        {"#map set variable v value", "*pairs*"},
        {"#map set shortcut s room bank", "*needs a command*"},
        {"#map set potion p", "*the kinds are*"},
    };
    g_autoptr(Probe) p = town();
    context_put_room(session_context(p->session), &(Room){.key = "cell"}, (Lease){0});
    const uint64_t version = map_version(p->map);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        ANSWERS(p, cases[i][0], cases[i][1]);
        g_assert_cmpuint(map_version(p->map), ==, version);
    }
}

TEST(map_edit, keeps_the_position_through_delete_merge_and_undo) {
    g_autoptr(Probe) p = town();
    TYPE(p, "#map mark home;#map add trace t;#map merge bank");
    g_assert_cmpstr(position(p), ==, "bank");
    ANSWERS(p, "#map undo", "notice:Undone: merged Gate (gate) into Bank (bank).|");
    g_assert_cmpstr(position(p), ==, "gate");
    ANSWERS(p, "#map delete", "notice:Done: deleted Gate (gate).|notice:2 records*");
    g_assert_cmpstr(position(p), ==, UNMAPPED_KEY);
    g_assert_cmpuint(map_marker(p->map, "home"), ==, NO_ROOM);
    TYPE(p, "#map undo");
    g_assert_cmpstr(position(p), ==, "gate");
    g_assert_cmpuint(map_marker(p->map, "home"), ==, room(p, "gate")->id);
    TYPE(p, "#map new Attic attic;#map here attic;#map undo");
    g_assert_cmpstr(position(p), ==, UNMAPPED_KEY);
}

TEST(map_edit, undoes_a_thousand_edits_however_many_rooms_were_shown) {
    g_autoptr(Probe) p = probe_new();
    for (int i = 0; i < 1000; i++) {
        TYPE(p, "#map new Cell");
        map_begin_change(p->map, "mapping a room");
        map_begin_change(p->map, "mapping a room");
    }
    for (int i = 0; i < 1000; i++)
        ANSWERS(p, "#map undo", "notice:Undone: made the room*");
    ANSWERS(p, "#map undo", "error:*nothing to undo|");
}

TEST(map_edit, does_not_undo_over_another_process) {
    g_autoptr(Probe) p = town();
    TYPE(p, "#map mark home");
    map_set_loading(p->map, true);
    map_put_record(p->map, &(Record){RECORD_MARKER, room(p, "bank")->id, "home"});
    map_set_loading(p->map, false);
    ANSWERS(p, "#map undo", "error:*nothing to undo|");
}

TEST(map_edit, keeps_text_as_text) {
    g_autoptr(Probe) p = town();
    TYPE(p, "#action {^Sign: (.*)} {#map note %1}");
    RECEIVE(p, "Sign: x};#map delete;quit $a %s\r\n");
    g_assert_cmpstr(room(p, "gate")->details->note, ==, "x};#map delete;quit $a %s");
    g_assert_cmpstr(p->written->str, ==, "");
    map_put_room(p->map, &(Room){.key = "odd", .name = "a\033[2J\nb"});
    ANSWERS(p, "#map info odd", "notice:a [2J b (odd)|");
}

TEST(map_edit, switches_learning) {
    g_autoptr(Probe) p = probe_new();
    ANSWERS(p, "#map learn off", "*are not added*");
    g_assert_cmpstr(session_setting(p->session, "learn"), ==, "off");
}
