#include "../support/test.h"
#include "wend/match/pattern.h"

#include <string.h>

static void assert_taken(char *text, const char *expected) {
    g_assert_cmpstr(text, ==, expected);
    g_free(text);
}

static char *find_all(const char *source, const char *text) {
    Pattern *pattern = pattern_new(source, NULL);
    GString *found = g_string_new(NULL);
    Match match;
    MatchResult result = pattern_match(pattern, text, strlen(text), &match);
    for (; result == MATCH_FOUND; result = pattern_match_next(pattern, &match))
        g_string_append_printf(found, "%u-%u ", match.groups[0].start, match.groups[0].end);
    g_string_append(found, result == MATCH_RUNAWAY ? "runaway" : "end");
    pattern_unref(pattern);
    return g_string_free(found, FALSE);
}

TEST(pattern, captures_by_number_and_name) {
    Pattern *pattern = pattern_new("^(?<who>\\w+) (x)?says (.*)(y)?$", NULL);
    const char *text = "张三 says hi";
    Match match;
    g_assert_cmpint(pattern_match(pattern, text, strlen(text), &match), ==, MATCH_FOUND);
    g_assert_cmpuint(match.count, ==, 5);
    assert_taken(match_named(&match, "who"), "张三");
    assert_taken(match_named(&match, "what"), NULL);
    assert_taken(match_group(&match, 2), NULL);
    assert_taken(match_group(&match, 3), "hi");
    assert_taken(match_group(&match, 4), NULL);
    assert_taken(match_group(&match, 5), NULL);
    pattern_unref(pattern);
}

TEST(pattern, an_error_gives_the_position_in_characters) {
    g_autoptr(GError) error = NULL;
    g_assert_null(pattern_new("中文)ab", &error));
    g_assert_true(g_str_has_prefix(error->message, "unmatched closing parenthesis at position "));
    g_assert_cmpint(error->message[strlen(error->message) - 1], <=, '4');
}

TEST(pattern, too_many_groups_are_refused) {
    g_autoptr(GString) source = g_string_new(NULL);
    for (int i = 0; i <= PATTERN_GROUP_LIMIT; i++)
        g_string_append(source, "()");
    g_assert_null(pattern_new(source->str, NULL));
}

TEST(pattern, finds_all_occurrences) {
    assert_taken(find_all("a*", "aa中a"), "0-2 2-2 5-6 6-6 end");
    assert_taken(find_all("^a|(?<=b)a", "aaba"), "0-1 3-4 end");
}

TEST(pattern, a_runaway_is_stopped_but_a_long_line_is_not) {
    g_autofree char *line = g_strnfill(20000, 'a');
    assert_taken(find_all("^(a|b)+$", line), "0-20000 end");
    line[60] = '!';
    assert_taken(find_all("^(a+)+$", line), "runaway");
}
