#include "probe.h"
#include "wend/session/completion.h"
#include "wend/session/key.h"

TEST(keys, names_read_back_as_the_same_key) {
    const Key keys[] = {PRESS_F(1),
                        WITH_SHIFT | PRESS_F12,
                        WITH_CTRL | WITH_ALT | PRESS_LEFT,
                        PRESS_CTRL('X'),
                        PRESS_CTRL('_'),
                        PRESS_CTRL('\\'),
                        PRESS_KEYPAD('+'),
                        WITH_SHIFT | PRESS_TAB,
                        WITH_ALT | 'k',
                        WITH_ALT | 'K',
                        WITH_ALT | ';',
                        WITH_ALT | '{',
                        WITH_ALT | '-',
                        WITH_ALT | PRESS_BACKSPACE};
    g_autoptr(Probe) p = probe_new();
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        g_autofree char *name = key_spelling(keys[i]);
        g_autofree char *command = g_strdup_printf("#macro %s {flee}", name);
        g_assert_false(session_has_macro(p->session, keys[i]));
        TYPE(p, command);
        EXPECT(p, "");
        g_assert_true(session_has_macro(p->session, keys[i]));
    }
}

TEST(keys, macros_are_listed_run_and_removed) {
    g_autoptr(Probe) p = probe_new();
    TYPE(p, "#alias bind {#macro shift+f5 {stand;kill %1}};bind rat;#press Shift-F5");
    EXPECT(p, "sent:stand|sent:kill rat|");
    TYPE(p, "#macro");
    EXPECT_LIKE(p, "notice:#macro {Shift-F5} {stand;kill *}|");
    TYPE(p, "#unmacro SHIFT-F5;#press Shift-F5");
    EXPECT_LIKE(p, "error:there is no macro*");
    TYPE(p, "#macro F6 {#press F6};#press F6");
    EXPECT_LIKE(p, "error:commands nest*");
}

TEST(keys, refuses_keys_that_cannot_work) {
    g_autoptr(Probe) p = probe_new();
    TYPE(p, "#macro F13 x");
    TYPE(p, "#macro k x");
    TYPE(p, "#macro Enter x");
    TYPE(p, "#macro Ctrl-1 x");
    EXPECT_LIKE(p, "error:no key is called {F13}*|error:k is needed*|error:Enter is needed*|"
                   "error:terminals have no way*|");
}

TEST(keys, shown_input_is_hidden_again_at_the_next_password) {
    g_autoptr(Probe) p = probe_new();
    RECEIVE(p, T_ECHO_OFF);
    session_hide_input(p->session, false);
    TYPE(p, "look");
    RECEIVE(p, T_ECHO_ON T_ECHO_OFF);
    TYPE(p, "hunter2");
    g_assert_cmpstr(p->secrets->str, ==, "hunter2\r\n");
}

static void assert_completes(Probe *p, const char *line, const char *expected) {
    Completions found;
    session_complete(p->session, line, &found);
    g_autoptr(GString) lines = g_string_new(NULL);
    for (unsigned i = 0; i < found.words->len; i++)
        g_string_append_printf(lines, "%.*s%s|", (int)found.start, line,
                               (const char *)found.words->pdata[i]);
    completions_clear(&found);
    g_assert_cmpstr(lines->str, ==, expected);
}

TEST(completion, knows_commands_settings_topics_and_aliases) {
    g_autoptr(Probe) p = probe_new();
    TYPE(p, "#alias heal {cast cure}");
    assert_completes(p, "n;#WAL", "n;#walk|");
    assert_completes(p, "#map unm", "#map unmark|");
    assert_completes(p, "#action {x} {#showm", "#action {x} {#showme|");
    assert_completes(p, "#set keyp", "#set keypad|");
    assert_completes(p, "#help walk", "#help walking|#help walk|");
    assert_completes(p, "#help map unm", "#help map unmark|");
    assert_completes(p, "he", "heal|");
    assert_completes(p, "#unalias h", "#unalias heal|");
    assert_completes(p, "say he", "");
}

TEST(completion, names_places_so_that_they_stay_text) {
    g_autoptr(Probe) p = probe_new();
    const char *const names[] = {"Wine Cellar", "Wine Bar", "Wine Bar", "扬州客店",
                                 "Trap;#quit $x"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        const char key[] = {(char)('a' + i), 0};
        map_put_room(p->map, &(Room){.key = key, .name = names[i]});
    }
    TYPE(p, "#map mark winery a;#temp marker wind b");
    assert_completes(p, "#walk wi", "#walk wind|#walk winery|#walk Wine Bar|#walk Wine Cellar|");
    assert_completes(p, "#walk wine c", "#walk Wine Cellar|");
    assert_completes(p, "#block a {wine c", "#block a {Wine Cellar}|");
    assert_completes(p, "#walk 扬", "#walk 扬州客店|");
    assert_completes(p, "#walk tr", "#walk Trap\\;#quit \\$x|");
}

// An example may fail for want of a map or a file, but never for how it is written.
static bool parses(const char *text) {
    g_autoptr(Probe) p = probe_new();
    TYPE(p, text);
    g_autofree char *events = probe_take(p);
    g_test_message("%s: %s", text, events);
    return !g_regex_match_simple(
        "error:(usage:|unknown command|bad pattern|a \\{ is never|"
        "there is no setting|no key is|[^|]*(could be any|is not a|neither))",
        events, 0, 0);
}

TEST(help, every_example_parses_with_the_commands_inside_it) {
    g_assert_false(parses("#walk") || parses("#wlak inn") || parses("#gag {(}"));
    g_autoptr(Probe) p = probe_new();
    for (unsigned i = 0; i < session_command_count(p->session); i++) {
        const Command *command = session_command_at(p->session, i);
        g_assert_nonnull(strstr(command->example, command->name));
        g_assert_true(parses(command->example));
        for (const char *at = command->example; (at = strstr(at, "{#")); at++) {
            const char *end = at + 1;
            for (int depth = 1; *end && (depth += (*end == '{') - (*end == '}')) > 0;)
                end++;
            g_autofree char *inner = g_strndup(at + 1, (size_t)(end - at - 1));
            g_autoptr(GString) filled = g_string_new(inner);
            g_string_replace(filled, "%1", "1", 0);
            g_assert_true(parses(filled->str));
        }
    }
}

TEST(help, lists_fit_fifty_columns) {
    g_autoptr(Probe) p = probe_new();
    TYPE(p, "#help;#help keys;#help basics;#help mapping;#help routes;#help e a");
    g_autofree char *events = probe_take(p);
    g_auto(GStrv) lines = g_regex_split_simple("\n|\\|?notice:|\\|$", events, 0, 0);
    g_assert_cmpuint(g_strv_length(lines), >, 100);
    for (char **line = lines; *line; line++)
        g_assert_cmpint(g_utf8_strlen(*line, -1), <=, 50);
}

TEST(help, finds_commands_keys_and_settings) {
    g_autoptr(Probe) p = probe_new();
    TYPE(p, "#help SSWORD");
    EXPECT_LIKE(p, "notice:*#macro *Ctrl-O *#set passwords *|");
}
