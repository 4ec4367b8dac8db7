#include "probe.h"

#include "wend/session/script.h"
#include "wend/session/setting.h"

#include <string.h>

TEST(language, separates_groups_and_escapes) {
    g_autoptr(Probe) p = probe_new();
    TYPE(p, " n; ;say {a;b};say a\\;b \\o/ 5%1 $none;\\#x;#send {a;{b}};say :{;x");
    EXPECT(p,
           "sent:n|sent:say {a;b}|sent:say a;b \\o/ 5%1 $none|sent:#x|sent:a;{b}|sent:say :{;x|");
    TYPE(p, "#2 {a;#2 b};#nop {c;d};#0 e");
    EXPECT(p, "sent:a|sent:b|sent:b|sent:a|sent:b|sent:b|");
}

TEST(language, fills_in_variables) {
    g_autoptr(Probe) p = probe_new();
    TYPE(p, "#var t big rat;#var 敌 狼;say $t的 ${t}s $敌 \\$t;#var;#unvar t;say $t");
    EXPECT(p, "sent:say big rat的 big rats 狼 $t|"
              "notice:#variable {t} {big rat}\n#variable {敌} {狼}|sent:say $t|");
}

TEST(language, expands_aliases) {
    g_autoptr(Probe) p = probe_new();
    TYPE(p, "#al g {give %2 %1%3;say %0};#alias k {stand;kill;};#alias kk {k %1}");
    TYPE(p, "g {old man} bread;k rat;k;kk bat;#unalias k;k");
    EXPECT(p, "sent:give bread old man|sent:say {old man} bread|sent:stand|sent:kill rat|"
              "sent:stand|sent:kill|sent:stand|sent:kill bat|sent:k|");
}

TEST(language, fires_actions_by_priority_after_the_line) {
    g_autoptr(Probe) p = probe_new();
    TYPE(p, "#act {(?<who>\\w+) has (\\d{2})( gold)?} {#showme %{who} %2%3 [%0] %{x}}");
    TYPE(p, "#act {\\{} {#showme first} 1;#act {\\d$} {#showme last} {9.5}");
    RECEIVE(p, "{ 李四 has 42\r\n");
    EXPECT(p, "line:{ 李四 has 42|notice:first|notice:李四 42 [李四 has 42] %{x}|notice:last|");
}

TEST(language, lets_an_action_replace_or_remove_itself) {
    g_autoptr(Probe) p = probe_new();
    TYPE(p, "#action {x} {#action {x} {#unaction {x};#showme two};#showme one}");
    RECEIVE(p, "x\r\nx\r\nx\r\n");
    EXPECT(p, "line:x|notice:one|line:x|notice:two|line:x|");
}

TEST(language, gives_nested_definitions_the_outer_captures) {
    g_autoptr(Probe) p = probe_new();
    TYPE(p, "#alias feed {#action {^(\\w+) begs} {give %1 %%1}};feed rice");
    TYPE(p, "#alias setup {#action {^(\\w+) bows} {nod %1}};setup");
    RECEIVE(p, "Al begs\r\nBo bows\r\n");
    EXPECT(p, "line:Al begs|line:Bo bows|sent:give rice Al|sent:nod Bo|");
}

TEST(language, keeps_game_text_as_text_by_every_route) {
    static const char *const routes[] = {
        "%1",
        "#send %1",
        "#1 %1",
        "#var v {%1};$v",
        "#delay 0 {#delay 1 {%1}}",
        "relay %1",
        "#var v %1;bare $v",
        "#alias later {%1};later",
        "#event disconnected {%1};#delay 0 {%{said}}",
    };
    static const char *const texts[] = {"#showme no", "a;#showme no} {$v %1 \\; %{said}", "relay x",
                                        "{b}"};
    for (unsigned i = 0; i < G_N_ELEMENTS(routes) * G_N_ELEMENTS(texts); i++) {
        const char *route = routes[i / G_N_ELEMENTS(texts)], *text = texts[i % G_N_ELEMENTS(texts)];
        g_autoptr(Probe) p = probe_new();
        g_autofree char *action = g_strdup_printf("#action {^Eve: (?<said>.*)$} {%s}", route);
        g_autofree char *line = g_strdup_printf("Eve: %s\r\n", text);
        g_autofree char *expected = g_strdup_printf("line:Eve: %s|sent:%s|", text, text);
        TYPE(p, "#var v trap;#alias relay {#delay 0 {%0}};#alias bare {#send}");
        TYPE(p, action);
        session_receive(p->session, line, strlen(line));
        probe_wait(p, 2 * SECOND);
        EXPECT(p, expected);
    }
}

TEST(language, runs_delays_in_order_and_cancels_them) {
    g_autoptr(Probe) p = probe_new();
    TYPE(p,
         "#delay 2 {b};#delay 0.5 {a};#delay 2 {c};#delay t {x} 1;#delay t {y} 3;#delay u {z} 1");
    TYPE(p, "#undelay u;#delay");
    EXPECT(p, "notice:2: {a} in 0.5 s\n1: {b} in 2.0 s\n3: {c} in 2.0 s\nt: {y} in 3.0 s|");
    probe_wait(p, 499 * MILLISECOND);
    EXPECT(p, "");
    probe_wait(p, 9 * SECOND);
    EXPECT(p, "sent:a|sent:b|sent:c|sent:y|");
}

TEST(language, stops_and_names_what_would_never_end) {
    g_autoptr(Probe) p = probe_new();
    TYPE(p, "#alias a {b;b};#alias b {a;a};#alias go {#2 a};go;never");
    EXPECT_LIKE(p, "error:alias loop: a > b > a (*)|");
    TYPE(p, "#1000 #1000 #1000 #nop");
    EXPECT_LIKE(p, "error:one input led to more than 100000 commands*|");
    TYPE(p, "#var v xx;#99 #var v $v$v");
    EXPECT(p, "error:a command may hold at most 1048576 bytes|");
    probe_add_file(p, "self", "#read self");
    TYPE(p, "#read self");
    EXPECT(p, "error:self:1: commands nest more than 32 deep at: #read self|");

    TYPE(p, "#action {^(o+)+$} {no};#action {!} {#showme fine}");
    for (int i = 0; i < 2; i++) {
        RECEIVE(p, "oooooooooooooooooooooooooooooooooooooooooooooooooo!\r\n");
        EXPECT_LIKE(p,
                    i ? "line:*o!|notice:fine|" : "line:*|error:#action {^(o+)+$} *|notice:fine|");
    }
}

TEST(language, lets_input_in_during_a_loop_of_delays) {
    g_autoptr(Probe) p = probe_new();
    TYPE(p, "#alias spin {#showme round;#delay 0 {spin}};spin");
    session_advance(p->session, p->now);
    EXPECT(p, "notice:round|notice:round|");
}

TEST(language, explains_mistakes) {
    static const char *const cases[][2] = {
        {"#acton", "unknown command #acton; did you mean #action?"},
        {"#un x", "#un could be any of #unaction, #unalias, *"},
        {"#", "unknown command #; #help lists them all"},
        {"#action {a(} {b}", "bad pattern {a(}: * at position *"},
        {"#action {a} {b", "a { is never closed*"},
        {"#action a say hi", "the priority \"hi\" is not a number*"},
        {"#action {} {b}", "the pattern is empty*"},
        {"#alias {a b} c", "an alias's name is one word*"},
        {"#unalias", "usage: #unalias NAME"},
        {"#ungag x", "there is no gag {x}"},
        {"#event rom {x}", "there is no event {rom}; the events are *"},
        {"#delay soon {x}", "\"soon\" is not a number of seconds*"},
        {"#delay 1 say 5", "usage: #delay *"},
        {"#set rat 3", "there is no setting {rat}; did you mean {rate}?"},
        {"#set rate -1", "rate: \"-1\" is not a whole number from 0 to 1000"},
        {"#5000 x", "cannot repeat: *"},
        {"#quit now", "usage: #quit"},
        {"say \xe5", "not sent: what was typed is not UTF-8"},
    };
    g_autoptr(Probe) p = probe_new();
    for (unsigned i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *expected = g_strdup_printf("error:%s|", cases[i][1]);
        TYPE(p, cases[i][0]);
        EXPECT_LIKE(p, expected);
    }
    g_assert_cmpstr(session_setting(p->session, "rate"), ==, "18");
}

TEST(language, hands_an_events_fields_to_its_commands) {
    g_autoptr(Probe) p = probe_new();
    TYPE(p, "#event Room {#showme %1/%{name}/%3};#event maze {#showme %1x%{height}}");
    TYPE(p, "#event blocked {#showme %{from}>%{to}};#event walk {#showme %0 %1 %2 %3 %4}");
    const RoomId rooms[] = {map_id(p->map, "a"), map_id(p->map, "b")};
    const RoomReport room = {NO_ROOM, "Hall;#quit", (const char *[]){"north", "up", NULL}};
    const WalkReport walk = {WALK_FAILED, rooms[0], "no way", {rooms, 2}};
    session_emit(p->session, &(Event){.kind = EVENT_ROOM, .room = &room});
    session_emit(p->session, &(Event){.kind = EVENT_MAZE, .maze = {3, 4}});
    session_emit(p->session, &(Event){.kind = EVENT_BLOCKED, .blocked = {rooms[0], rooms[1]}});
    session_emit(p->session, &(Event){.kind = EVENT_WALK, .walk = &walk});
    EXPECT(p, "room:|maze:|blocked:|walk:|");
    probe_wait(p, 0);
    EXPECT(p, "notice:/Hall;#quit/north up|notice:3x4|notice:a>b|notice:walk failed a no way a b|");
}

static void type_on_line(const Event *event, void *session) {
    if (event->kind == EVENT_LINE)
        session_type(session, "#showme typed");
}

TEST(language, queues_what_a_listener_types) {
    g_autoptr(Probe) p = probe_new();
    session_listen(p->session, type_on_line, p->session);
    TYPE(p, "#action {a} {#showme fired}");
    RECEIVE(p, "a\r\nb\r\n");
    EXPECT(p, "line:a|notice:fired|notice:typed|line:b|notice:typed|");
}

static bool run_tell(const Call *call, G_GNUC_UNUSED GError **error) {
    session_notice(call->session, "%s from %s on %s", call->count ? call->words[0] : "-",
                   call->origin ? call->origin : "user", call->line ? call->line->text : "-");
    return true;
}

static bool run_keep(const Call *call, GError **error) {
    *(Script **)call->data = script_keep(call, 0, error);
    return true;
}

static bool run_flare(const Call *call, G_GNUC_UNUSED GError **error) {
    session_emit(call->session, &(Event){.kind = EVENT_MAZE});
    return true;
}

static const Command added[] = {
    {.name = "zoo tell", .usage = "[WORD]", .summary = "Tells", .most = 1, .run = run_tell},
    {.name = "zoo keep",
     .usage = "{CODE}",
     .summary = "Keeps",
     .most = 1,
     .verbatim = 1,
     .run = run_keep},
    {.name = "varnish", .usage = "", .summary = "Flares", .run = run_flare},
    {0},
};

TEST(language, finds_commands_of_two_words_and_by_prefix) {
    g_autoptr(Probe) p = probe_new();
    session_add_commands(p->session, added, NULL);
    TYPE(p, "#ZOO Tell a;#zo t{b c};#var x 1;#varn;#zoo;#zoo tel1");
    EXPECT_LIKE(p, "notice:a from user on -|notice:b c from user on -|maze:|"
                   "notice:#zoo keep *Keeps\n#zoo tell *Tells|"
                   "error:unknown command #zoo tel1; did you mean #zoo tell?|");
}

TEST(language, stops_a_loop_through_events) {
    g_autoptr(Probe) p = probe_new();
    session_add_commands(p->session, added, NULL);
    TYPE(p, "#event maze {#varnish;#varnish};#varnish");
    g_assert_nonnull(strstr(p->events->str, "error:one input led to more than"));
    g_string_truncate(p->events, 0);
    TYPE(p, "#event maze {#varnish};#varnish");
    EXPECT_LIKE(p, "maze:|*error:commands nest more than 32 deep at: #varnish|");
    g_assert_cmpint(session_deadline(p->session), ==, NEVER);
}

TEST(language, tells_handlers_their_origin_and_keeps_their_code) {
    g_autoptr(Probe) p = probe_new();
    Script *kept = NULL;
    session_add_commands(p->session, added, &kept);
    probe_add_file(p, "cave", "#action {drip} {#zoo tell %0}\n#zoo keep {#zoo tell %1;row %{to}}");
    TYPE(p, "#pack cave");
    RECEIVE(p, "a drip\r\n");
    script_run(p->session, kept, (ScriptCapture[]){{"all"}, {"x;y", "to"}}, 2);
    script_free(kept);
    EXPECT(p,
           "line:a drip|notice:drip from cave on a drip|notice:x;y from cave on -|sent:row x;y|");
}

TEST(language, has_help_and_an_example_for_every_command) {
    g_autoptr(Probe) p = probe_new();
    for (unsigned i = 0; i < session_command_count(p->session); i++) {
        const char *name = session_command_at(p->session, i)->name;
        g_autofree char *ask = g_strconcat("#help ", name, NULL);
        g_autofree char *page = g_strdup_printf("notice:#%s*\nExample: *#*|", name);
        TYPE(p, ask);
        EXPECT_LIKE(p, page);
    }
    TYPE(p, "#help;#help a TIMER;#set;#help actoin");
    EXPECT_LIKE(p,
                "notice:*#action *#variable*|notice:#delay *|notice:*rate *18*|error:*#action?|");
}
