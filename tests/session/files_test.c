#include "probe.h"

TEST(files, read_the_same_however_they_were_saved) {
    static const char clean[] = "// smile :-}\n"
                                "#action {^(\\d{2}) \\{$}\n"
                                "{\n"
                                "    say %1\n"
                                "    // a { in a comment\n"
                                "    say http://x;\n"
                                "}\n"
                                "\n"
                                "#nop done\n"
                                "look";
    static const char *const line_ends[] = {"\n", "\r\n", "\r", " \t\r\n\r\n"};
    for (unsigned i = 0; i < 2 * G_N_ELEMENTS(line_ends); i++) {
        g_autoptr(Probe) p = probe_new();
        g_autoptr(GString) text = g_string_new(i % 2 ? "\xef\xbb\xbf" : "");
        g_string_append(text, clean);
        g_string_replace(text, "\n", line_ends[i / 2], 0);
        probe_add_file(p, "my file", text->str);
        TYPE(p, "#read my file");
        RECEIVE(p, "42 {\r\n");
        EXPECT(p, "sent:look|line:42 {|sent:say 42|sent:say http://x|");
    }
}

TEST(files, name_the_place_and_cause_of_an_error) {
    static const char *const cases[][2] = {
        {"#nop\r\n\r\n// x\r\n#alias a {\r\nb\r\n}\r\n#gag {ab[}\r\nlook",
         "f:7: bad pattern {ab[}: * at position ?"},
        {"look\n#action {a} {\n#action {b} {c}\n", "f:2: a { is never closed*"},
        {"look\n\n#gag {a}}\n", "f:3: a } is never opened*"},
        {"look\n#gag \xc9\xbd\xc2\xb7\xb0\n", "f:2: the file is not UTF-8*"},
        {"\xff\xfel", "f: the file is UTF-16*"},
        {"\n#read inner", "inner:3: unknown command #gog; did you mean #gag?"},
        {"#read absent", "f:1: cannot read absent"},
    };
    for (unsigned i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Probe) p = probe_new();
        g_autoptr(GError) error = NULL;
        probe_add_file(p, "f", cases[i][0]);
        probe_add_file(p, "inner", "\n\n#gog x");
        g_assert_false(session_run_file(p->session, "f", &error));
        if (!g_pattern_match_simple(cases[i][1], error->message))
            g_assert_cmpstr(error->message, ==, cases[i][1]);
        EXPECT(p, "");
    }
}

TEST(files, are_named_when_their_action_fails_later) {
    g_autoptr(Probe) p = probe_new();
    probe_add_file(p, "f", "\n#action {^a}\n{\n  #nop\n  #shwome x\n}");
    TYPE(p, "#read f");
    RECEIVE(p, "a\r\n");
    EXPECT(p,
           "line:a|error:f:5: unknown command #shwome; did you mean #showme? (in #action {^a})|");
}

TEST(files, cannot_be_chosen_by_game_text) {
    g_autoptr(Probe) p = probe_new();
    probe_add_file(p, "private", "leak");
    TYPE(p, "#action {(.+)} {#read %1}");
    RECEIVE(p, "private\r\n");
    EXPECT_LIKE(p, "line:private|error:cannot read %1*|");
}

TEST(packs, load_once_into_classes_of_their_own) {
    g_autoptr(Probe) p = probe_new();
    probe_add_file(p, "one", "#showme loading;#pack two;#action {x} {#showme one}");
    probe_add_file(p, "two", "#pack one;#action {x} {#showme two};#gag {y}");
    TYPE(p,
         "#pack one;#pack one;#action {x} {#showme old};#action {x} {#showme mine} 6;#action;#gag");
    EXPECT(p, "notice:loading|notice:#action {x} {#showme mine} {6}|notice:You have no #gag.|");
    RECEIVE(p, "x\r\ny\r\n");
    EXPECT(p, "line:x|notice:two|notice:one|notice:mine|");

    session_switch_class(p->session, "two", false);
    TYPE(p, "#unaction x;#class;#class one");
    EXPECT(p, "notice:#class one on\n#class two off|notice:#action {x} {#showme one}|");
    RECEIVE(p, "x\r\ny\r\n");
    EXPECT(p, "line:x|notice:one|line:y|");
    TYPE(p, "#class two on;#class one off");
    RECEIVE(p, "x\r\n");
    EXPECT(p, "line:x|notice:two|");
}

TEST(packs, leave_nothing_behind_when_broken) {
    g_autoptr(Probe) p = probe_new();
    probe_add_file(p, "cave", "#gag {a}\n#gag {(}");
    TYPE(p, "#pack cave");
    RECEIVE(p, "a\r\n");
    EXPECT_LIKE(p, "error:pack cave:2: bad pattern*|line:a|");
    probe_add_file(p, "cave", "#gag {a}");
    g_assert_true(session_load_pack(p->session, "cave", NULL));
    RECEIVE(p, "a\r\n");
    EXPECT(p, "");
}
