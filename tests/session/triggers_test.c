// The forms of triggers, their classes, and the commands that look into them.
#include "probe.h"

#include "wend/session/kept.h"
#include "wend/session/trigger.h"
#include "wend/text/print.h"

#include <string.h>

#define T_MSDP(name, value) "\xff\xfb\x45\xff\xfa\x45\x01" name "\x02" value "\xff\xf0"

static void note_colours(const Event *event, void *out) {
    if (event->kind == EVENT_LINE)
        line_append_ansi(event->line, g_string_truncate(out, 0));
}

static char *as_shown(const char *definitions, const char *line) {
    g_autoptr(Probe) p = probe_new();
    GString *shown = g_string_new(NULL);
    session_listen(p->session, note_colours, shown);
    g_assert_true(session_run_command(p->session, definitions, NULL));
    session_receive(p->session, line, strlen(line));
    RECEIVE(p, "\r\n");
    return g_string_free(shown, false);
}

// The line must look as if the game had sent `expected`.
static void check_shown(const char *definitions, const char *line, const char *expected) {
    g_autofree char *got = as_shown(definitions, line), *wanted = as_shown("", expected);
    g_assert_cmpstr(got, ==, wanted);
}

TEST(triggers, highlight_every_occurrence_over_the_games_colours) {
    check_shown("#hi 龙 {bold red}", "a龙b龙", "a\033[1;31m龙\033[0mb\033[1;31m龙");
    check_shown("#hi b {on blue}", "\033[32mabc", "\033[32ma\033[44mb\033[49mc");
    check_shown("#hi ab red 6;#hi bc {light green} 1", "abc", "\033[31ma\033[92mbc");
    check_shown("#hi a <138>;#hi b #ff8800;#hi c <fca>", "abc",
                "\033[1;33ma\033[0;38;2;255;136;0mb\033[38;5;208mc");
    check_shown("#hi {(*red)a} underline", "a\033[31ma", "a\033[4;31ma");
    check_shown("#hi {x*} red;#hi a red;#unhighlight a", "a龙", "a龙");
}

TEST(triggers, substitute_what_is_shown) {
    check_shown("#sub {(?<n>\\d+) gold} {%{n}g}", "\033[33m1 gold\033[0m, 22 gold.",
                "\033[33m1g\033[0m, 22g.");
    check_shown("#sub a b;#sub b a", "abba", "baab");
    check_shown("#sub ab x;#sub bc y 1", "abc ab", "ay x");
    check_shown("#sub ^ {> };#sub .* {[%0]}", "龙", "> [龙]");
    check_shown("#sub {(a)} {<red>%1<reset> <none>};#hi none blue", "a",
                "\033[31ma\033[0m <\033[34mnone\033[0m>");
    check_shown("#var v no;#sub {^Eve: (.*)} {%1}", "Eve: <red>$v %0", "<red>$v %0");
    check_shown("#sub a {}", "aaa", "");
}

TEST(triggers, see_the_games_text_and_not_what_is_shown) {
    g_autoptr(Probe) p = probe_new();
    TYPE(p, "#sub rat cat;#action rat {#showme rat};#action cat {#showme cat};#gag cat");
    RECEIVE(p, "A rat.\r\nrat> " T_GA);
    EXPECT(p, "line:A cat.|notice:rat|prompt:cat> |notice:rat|");
}

TEST(triggers, decorate_the_longest_line) {
    g_autofree char *line = g_strnfill(60000, 'a'), *replaced = g_strnfill(60000, 'b');
    g_autofree char *expected = g_strconcat("\033[31m", replaced, NULL);
    check_shown("#sub a b;#hi b red", line, expected);
}

TEST(triggers, tick_until_removed_and_skip_what_was_missed) {
    g_autoptr(Probe) p = probe_new();
    TYPE(p, "#ticker t {a} 2;#line multishot 2 #ticker u {b} 0.5;#for 3 #tick v {c} 3;#ticker");
    EXPECT(p, "notice:#ticker {t} {a} {2}\n#line multishot 2 #ticker {u} {b} {0.5}\n#for 3 #ticker "
              "{v} {c} {3}|");
    probe_wait(p, 6 * SECOND);
    EXPECT(p, "sent:b|sent:b|sent:a|sent:c|sent:a|sent:a|");
    session_advance(p->session, p->now += 1000 * SECOND);
    TYPE(p, "#ticker t {d;#unticker t} 1");
    probe_wait(p, 9 * SECOND);
    EXPECT(p, "sent:a|sent:d|");
}

TEST(triggers, fire_once_or_expire) {
    g_autoptr(Probe) p = probe_new();
    TYPE(p, "#once {#action x a;#gag x;#sub x y;#event connected e};#for 5 #action x|z b;#for 5 "
            "#alias b c");
    RECEIVE(p, "x\r\nx\r\nx\r\n");
    EXPECT(p, "line:y|line:x|sent:a|sent:c|sent:c|sent:c|");
    probe_wait(p, 5 * SECOND);
    RECEIVE(p, "x\r\n");
    session_connected(p->session);
    session_connected(p->session);
    TYPE(p, "b;#action");
    EXPECT(p, "line:x|sent:e|sent:b|notice:You have no #action.|");
}

TEST(triggers, switch_and_die_with_their_class) {
    g_autoptr(Probe) p = probe_new();
    TYPE(p, "#class a open;#action x a;#ticker t tick 1;#macro F5 m;#class b open;#action x b");
    TYPE(p, "#class b close;#alias k kill;#class A close;#into b {#tag t 1;#gag y};#action x c");
    TYPE(p, "#class a off;#action");
    EXPECT(p, "notice:#action {x} {c}\n#class {a} assign #action {x} {a}\n#class {b} assign "
              "#action {x} {b}|");
    RECEIVE(p, "x\r\ny\r\n");
    probe_wait(p, SECOND);
    TYPE(p, "k;#press F5");
    EXPECT_LIKE(p, "line:x|sent:b|sent:c|sent:k|error:there is no macro*|");
    TYPE(p, "#class a on;#class b kill;#class none kill;#class;k;#press F5");
    RECEIVE(p, "x\r\ny\r\n");
    probe_wait(p, SECOND);
    EXPECT(p, "notice:#class a on|sent:kill|sent:m|line:x|line:y|sent:a|sent:c|sent:tick|");
    TYPE(p, "#unaction x;#action;#once #action x {#class a kill;done}");
    RECEIVE(p, "x\r\n");
    EXPECT(p, "notice:You have no #action.|line:x|sent:done|");
}

TEST(triggers, leave_no_class_open_after_a_file_and_none_around_a_pack) {
    g_autoptr(Probe) p = probe_new();
    probe_add_file(p, "broken", "#class f open\r\n#gag a\r\n#wrong\r\n");
    probe_add_file(p, "plain", "#gag b\n#pack game");
    probe_add_file(p, "game", "#gag c");
    TYPE(p, "#read broken");
    TYPE(p, "#gag d;#class g read plain;#gag");
    EXPECT_LIKE(p,
                "error:*|notice:#gag {d}\n#class {f} assign #gag {a}\n#class {g} assign #gag {b}|");
}

TEST(triggers, ask_for_prompts_and_colours) {
    g_autoptr(Probe) p = probe_new();
    TYPE(p, "#action {(*prompt)^hp} {#showme p};#action {(*line)^hp} {#showme l}");
    RECEIVE(p, "hp\r\nhp>" T_GA);
    EXPECT(p, "line:hp|notice:l|prompt:hp>|notice:p|");
    TYPE(p, "#action {(*bold red)\\w+} {#showme %0};#gag {(*dark green)see \\K\\w+}");
    RECEIVE(p, "a \033[31mb \033[1mc\033[0m\r\n\033[91md\033[0m\r\nsee "
               "\033[32me\033[0m\r\n\033[32msee \033[1mf\r\n");
    EXPECT(p, "line:a b c|notice:c|line:d|notice:d|line:see f|");
}

TEST(triggers, span_lines_and_fire_at_the_last) {
    g_autoptr(Probe) p = probe_new();
    TYPE(p, "#action {^Name: (.*)\\n^Age: (\\d+)$} {#showme %1 %2};#gag .");
    TYPE(p,
         "#action {(*lines 4)^<\\n(?:.*\\n)*?>$} {#showme block};#action {[^\\n]!} {#showme one}");
    RECEIVE(p, "Name: 张三\r\n");
    RECEIVE(p,
            "Age: 9\r\nAge: 8\r\nName: b\r\nx!\r\nAge: 7\r\n<\r\n>\r\na\r\n<\r\na\r\nb\r\n>\r\n");
    RECEIVE(p, "<\r\na\r\nb\r\nc\r\n>\r\n");
    EXPECT(p, "notice:张三 9|notice:one|notice:block|notice:block|");
}

TEST(triggers, take_the_fields_of_messages) {
    g_autoptr(Probe) p = probe_new();
    TYPE(p, "#event gmcp.char.Vitals {#showme %{HP}/%{max.hp}/%{list.2}/%{none}}");
    TYPE(p, "#event gmcp.Char.Vitals.mp {#showme mp %1 %{hp}};#once #event gmcp.Char {#showme %0}");
    TYPE(p, "#event gmcp.Char.Vit {no};#event msdp.HEALTH {#showme %0=%1}");
    RECEIVE(p,
            T_WILL_GMCP T_GMCP("Char.Vitals {\"hp\":5,\"max\":{\"hp\":\"9\"},\"list\":[1,0.1]}"));
    EXPECT_LIKE(p, "gmcp:*|notice:5/9/0.1/|notice:Char.Vitals|");
    RECEIVE(p, T_GMCP("Char.Vitals {\"mp\":3,\"hp\":4}") T_MSDP("HEALTH", "70"));
    EXPECT_LIKE(p, "gmcp:*|notice:4///|notice:mp 3 4|notice:HEALTH=70|");
}

#define TRAP "#showme no;$v} %1"

TEST(triggers, keep_game_text_as_text_by_every_route) {
    static const char *const routes[] = {
        "#action {^Eve: (.*)} {#once #ticker t {%1} 1}",
        "#action {^Eve: (.*)} {#once {%1}}",
        "#action {^Eve: (.*)} {#line multishot 2 %1}",
        "#action {^Eve: (.*)} {#class {%1} assign {%1}}",
        "#action {^Eve: (.*)} {#for 9 #once #action {^end} {%1}}",
        "#action {^Eve: (.*)} {#macro F5 {%1};#press F5}",
        "#action {(*line)(*dark)^Eve: (.*)} {%1}",
        "#action {^Eve: (.*)\\nend} {%1}",
        "#action {^Eve: (?<said>.*)} {#event gmcp.Say {%{said}}}",
        "#event gmcp.Say {%{text}}",
        "#event gmcp.Say.text {%1}",
        "#event msdp.SAY {%1}",
    };
    for (unsigned i = 0; i < G_N_ELEMENTS(routes); i++) {
        g_autoptr(Probe) p = probe_new();
        TYPE(p, "#var v trap");
        TYPE(p, routes[i]);
        RECEIVE(p, "Eve: " TRAP "\r\nend\r\n" T_WILL_GMCP T_GMCP("Say {\"text\":\"" TRAP "\"}")
                       T_MSDP("SAY", TRAP));
        probe_wait(p, 3 * SECOND);
        g_assert_null(strstr(p->events->str, "notice:"));
        EXPECT_LIKE(p, "*|sent:" TRAP "|*");
    }
    g_autoptr(Probe) p = probe_new();
    TYPE(p, "#event gmcp.Say {say %1};#action {^a\\nb} {say %0}");
    RECEIVE(p, T_WILL_GMCP T_GMCP("Say \"a\\r\\nquit\\u001b\"") "a\r\nb\r\n");
    g_assert_true(g_str_has_suffix(p->written->str, "say a quit\r\nsay a b\r\n"));
}

TEST(triggers, stop_and_name_loops) {
    static const char *const loops[] = {"#alias spin {#delay 0 spin};spin",
                                        "#alias spin {#3 #delay 0 spin};#delay 0 spin",
                                        "#macro F5 {#delay d spin 0};#alias spin {#press F5};spin"};
    for (unsigned i = 0; i < G_N_ELEMENTS(loops); i++) {
        g_autoptr(Probe) p = probe_new();
        TYPE(p, loops[i]);
        probe_wait(p, SECOND);
        EXPECT(p, "error:a loop of #delay 0 {spin} was stopped; #ticker repeats commands|");
    }
    g_autoptr(Probe) p = probe_new();
    TYPE(p, "#action echo {#showme echo};#hi {^(o+)+$} red;#sub {^(o+)*$} x");
    RECEIVE(p, "echo\r\noooooooooooooooooooooooooooooooooooooooooooooooooo!\r\n");
    EXPECT_LIKE(p, "line:echo|notice:echo|error:#substitute {^(o+)*$} took*|error:#highlight "
                   "{^(o+)+$} took*|line:*!|");
}

TEST(triggers, explain_mistakes) {
    static const char *const cases[][2] = {
        {"#action {%1 tells you (%2).%*} {x}",
         "%1 is a TinTin++*{(.*?) tells you \\((.*?)\\)\\.(.*)}*"},
        {"#gag {^{Al|Bo} has %d gold$}", "%d is*{^(Al|Bo) has (\\d*) gold$}*"},
        {"#gag {~\\e[1;31mOuch}", "patterns see no colour codes*"},
        {"#hi a rde", "there is no colour \"rde\"; did you mean red?"},
        {"#hi a bold red", "put the colours in braces: {bold red}"},
        {"#hi a {red on}", "a colour is missing in {red on}"},
        {"#gag {a\\nb}", "only an #action may span lines*"},
        {"#action {(*lines 99)a} b", "bad pattern*from 1 to 20"},
        {"#ticker t {a}", "usage: #ticker*"},
        {"#ticker t {a} 0", "a ticker waits at least*"},
        {"#once #alias a b", "#alias has no one-shot form"},
        {"#event gmcp Char.Vitals {a}", "there is no event {gmcp}*gmcp.PACKAGE*"},
        {"#class a opne", "usage: #class*"},
    };
    g_autoptr(Probe) p = probe_new();
    for (unsigned i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *expected = g_strdup_printf("error:%s|", cases[i][1]);
        TYPE(p, cases[i][0]);
        EXPECT_LIKE(p, expected);
    }
    TYPE(p, "#gag {(\\d+)%s (\\d+)%hp 100%. \\%1 [%*]};#gag {(*UTF)(*pla:a)}");
    EXPECT(p, "");
}

TEST(triggers, are_tested_without_firing) {
    g_autoptr(Probe) p = probe_new();
    TYPE(p,
         "#once #action {^(?<who>\\w+) arr} {greet};#class c assign #action Al no 1;#class c off");
    TYPE(p, "#once #sub arrives comes;#action {(*red)Al} {red};#action {^x\\nAl} {two};#gag Bo");
    TYPE(p, "#test x\\nAl arrives");
    EXPECT(p, "notice:#once #substitute {arrives} {comes}\n  %0: arrives\n"
              "Not fired, as its class is off: (c) #action {Al} {no} {1}\n"
              "#once #action {^(?<who>\\w+) arr} {greet}\n  %0: Al arr\n  %1, %{who}: Al\n"
              "Not fired, as the colour differs: #action {(*red)Al} {red}\n"
              "#action {^x\\nAl} {two}\n  %0: x\nAl\nIt shows as: Al comes|");
    TYPE(p, "#test \\e[31mBo Al;#test z");
    EXPECT_LIKE(
        p, "notice:#gag {Bo}*\n#action {(*red)Al} {red}\n*It is hidden.|notice:Nothing matches.|");
    RECEIVE(p, "Al arrives\r\n");
    EXPECT(p, "line:Al comes|sent:greet|");
}

TEST(triggers, count_what_they_cost) {
    g_autoptr(Probe) p = probe_new();
    TYPE(p, "#action never {#nop};#gag some;#action words {#nop}");
    for (int i = 0; i < 100; i++)
        RECEIVE(p, "some words\r\nsome more\r\nwords\r\nwords\r\n");
    for (int i = 0; i < 2; i++) {
        TYPE(p, "#stats");
        EXPECT_LIKE(p, "*notice:Triggers: 3. Lines: 400.*\n"
                       " 600.000      300     300  #action {words}\n"
                       " 200.000      200     200  #gag {some}\n"
                       "   0.000        0       0  #action {never}|");
    }
}

static void leave(G_GNUC_UNUSED const Match *match, G_GNUC_UNUSED const Line *line, void *data) {
    g_clear_pointer((Trigger **)data, trigger_remove);
}

TEST(triggers, call_functions_that_may_remove_them) {
    g_autoptr(Probe) p = probe_new();
    Trigger *trigger = trigger_add(p->session, "(*prompt)x", 5, leave, &trigger, NULL);
    RECEIVE(p, "x\r\n");
    g_assert_nonnull(trigger);
    RECEIVE(p, "x" T_GA);
    g_assert_null(trigger);
}

static void ignore_change(G_GNUC_UNUSED void *data) {
}

// A session that starts from `kept`, types a line, and leaves what is then kept.
static char *play(const char *kept, const char *typed, const char *expected) {
    g_autoptr(Probe) p = probe_new();
    g_assert_true(session_restore(p->session, "kept", kept, NULL));
    session_keep(p->session, ignore_change, NULL);
    TYPE(p, typed);
    EXPECT(p, expected);
    return session_merge_kept(p->session, "kept", kept, NULL);
}

TEST(triggers, are_kept_with_their_class) {
    g_autofree char *first = play(
        "",
        "#hi a red;#sub b c;#ticker t x 9;#class {a b} open;#action p {q;r};#alias k l;#var v "
        "1;#class {a b} close;"
        "#class {a b} off;#class z assign #action p z;#action p own;#once #gag o;#for 9 #gag f",
        "");
    g_autofree char *second = play(
        first, "#hi;#sub;#ticker;#gag;#class;#class {a b};#class z kill;#unalias k;#unhighlight a",
        "notice:#highlight {a} {red}|notice:#substitute {b} {c}|notice:#ticker {t} {x} "
        "{9}|notice:You have no #gag.|"
        "notice:#class a b off\n#class z on|notice:#action {p} {q;r}\n#alias {k} {l}|");
    g_autofree char *third =
        play(second, "#action;#unaction p;#unsubstitute b;#unticker t",
             "notice:#action {p} {own}\n#class {a b} assign #action {p} {q;r}|");
    g_assert_true(g_str_has_suffix(third, "playing.\n#variable {v} {1}\n#class {a b} {off}\n"));
    g_free(play(third, "#class {a b} kill;#class", "notice:There is nothing to list.|"));
}
