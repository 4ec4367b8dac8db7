#include "../support/test.h"
#include "wend/match/set.h"

#include <string.h>

#define PICK(rand, list) ((list)[g_rand_int_range(rand, 0, G_N_ELEMENTS(list))])

static PatternEntry *add(PatternSet *set, const char *source, double priority, const char *name) {
    Pattern *pattern = pattern_new(source, NULL);
    PatternEntry *entry = pattern_set_add(set, pattern, priority, (void *)name);
    pattern_unref(pattern);
    return entry;
}

static bool note_name(void *name, const Match *match, void *log) {
    g_string_append_printf(log, match ? "%s " : "%s! ", (const char *)name);
    return strcmp(name, "stop") != 0;
}

static void assert_visits(PatternSet *set, const char *text, const char *expected) {
    g_autoptr(GString) log = g_string_new(NULL);
    pattern_set_match(set, text, strlen(text), note_name, log);
    g_assert_cmpstr(log->str, ==, expected);
}

TEST(set, visits_by_priority_then_age_until_stopped) {
    PatternSet *set = pattern_set_new();
    add(set, "rat|cat", 5, "c");
    add(set, "^", 5, "d");
    add(set, "\\w", 1, "a");
    add(set, "cat", 1, "b");
    add(set, "!", 2, "stop");
    add(set, "^(x+)+$", 9, "slow");
    assert_visits(set, "cat rat", "a b c d ");
    assert_visits(set, "cat!", "a b stop ");
    assert_visits(set, "xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx.", "a d slow! ");
    pattern_set_free(set);
}

typedef struct {
    PatternSet *set;
    PatternEntry *first, *second;
    GString *log;
} Meddling;

static bool meddle(void *name, const Match *match, void *data) {
    Meddling *meddling = data;
    if (strcmp(name, "first") == 0) {
        pattern_set_remove(meddling->set, meddling->first);
        pattern_set_remove(meddling->set, meddling->second);
        add(meddling->set, "rat", 9, "new");
        assert_visits(meddling->set, "rat", "third new ");
        g_autofree char *prey = match_named(match, "prey");
        g_assert_cmpstr(prey, ==, "rat");
    }
    return note_name(name, match, meddling->log);
}

TEST(set, may_change_and_be_matched_during_a_visit) {
    g_autoptr(GString) log = g_string_new(NULL);
    PatternSet *set = pattern_set_new();
    Meddling meddling = {set, add(set, "(?<prey>rat)", 1, "first"), add(set, "rat", 2, "second"),
                         log};
    add(set, "rat", 3, "third");
    pattern_set_match(set, "a rat", 5, meddle, &meddling);
    g_assert_cmpstr(log->str, ==, "first third ");
    g_assert_cmpuint(pattern_set_size(set), ==, 2);
    pattern_set_free(set);
}

TEST(set, ordinary_patterns_do_not_run_on_other_lines) {
    static const char *const sources[] = {"^(\\w+) tells you '(.*)'$",
                                          "(?i)HUNGRY",
                                          "^(?:north|south)$",
                                          "^> ",
                                          "死",
                                          "^[┌└]",
                                          "\\Q(*)\\E\\d+",
                                          "x?y+z{2}",
                                          "(?=gold)",
                                          "\\w+\\s\\d+",
                                          "\\p{Han}+说道"};
    PatternSet *set = pattern_set_new();
    for (size_t i = 0; i < G_N_ELEMENTS(sources); i++) {
        PatternEntry *entry = add(set, sources[i], 0, "");
        assert_visits(set, "A rat arrives. 一只老鼠", "");
        g_assert_cmpuint(pattern_entry_runs(entry), ==, 0);
    }
    pattern_set_free(set);
}

TEST(set, the_first_byte_rules_out_an_anchored_pattern) {
    PatternSet *set = pattern_set_new();
    const PatternEntry *title = add(set, "^[A-Z]\\w+$", 0, "title");
    const PatternEntry *indented = add(set, "^ {2}\\w", 0, "indented");
    assert_visits(set, "a  rat", "");
    g_assert_cmpuint(pattern_entry_runs(title) + pattern_entry_runs(indented), ==, 0);
    add(set, "(?i)^k", 0, "k");
    add(set, "(?i)^é", 0, "é");
    add(set, "(?i)^r", 0, "r");
    assert_visits(set, "Rat", "title r ");
    assert_visits(set, "  rat", "indented ");
    assert_visits(set, "\u212A", "k ");
    assert_visits(set, "É", "é ");
    pattern_set_free(set);
}

TEST(set, an_entry_that_is_switched_off_does_not_run) {
    PatternSet *set = pattern_set_new();
    bool on = false;
    PatternEntry *entry = add(set, "rat", 0, "rat");
    pattern_entry_follow(entry, &on);
    assert_visits(set, "rat", "");
    g_assert_cmpuint(pattern_entry_runs(entry), ==, 0);
    on = true;
    assert_visits(set, "rat", "rat ");
    pattern_set_free(set);
}

TEST(set, finds_a_literal_of_any_length_anywhere_in_a_long_line) {
    PatternSet *set = pattern_set_new();
    const char *const literals[] = {"z",     "yz",       "xyz",       "wxyz",
                                    "vwxyz", "stuvwxyz", "rstuvwxyz", "qrstuvwxyz"};
    for (size_t i = 0; i < G_N_ELEMENTS(literals); i++)
        add(set, literals[i], 0, literals[i]);
    for (int place = 0; place < 600; place++) {
        g_autofree char *line = g_strdup_printf("%*sqrstuvwxyz", place, "");
        assert_visits(set, line, "z yz xyz wxyz vwxyz stuvwxyz rstuvwxyz qrstuvwxyz ");
    }
    pattern_set_free(set);
}

TEST(set, knows_the_digits_of_every_script) {
    PatternSet *set = pattern_set_new();
    Pattern *digit = pattern_new("\\d", NULL);
    add(set, "^\\d{2}", 0, "number");
    for (gunichar character = 1; character < 0x20000; character++) {
        g_autofree char *text = g_ucs4_to_utf8((gunichar[]){character, '1'}, 2, NULL, NULL, NULL);
        if (text && pattern_match(digit, text, strlen(text) - 1, NULL) == MATCH_FOUND)
            assert_visits(set, text, "number ");
    }
    pattern_unref(digit);
    pattern_set_free(set);
}

TEST(set, patterns_that_share_a_long_literal_are_told_apart) {
    PatternSet *set = pattern_set_new();
    PatternEntry *entries[2000];
    for (size_t i = 0; i < G_N_ELEMENTS(entries); i++) {
        g_autofree char *source = g_strdup_printf("^Orc%zu (\\w+) attacks you with great force", i);
        entries[i] = add(set, source, 0, "hit");
    }
    assert_visits(set, "Orc1500 now attacks you with great force", "hit ");
    uint64_t runs = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(entries); i++)
        runs += pattern_entry_runs(entries[i]);
    g_assert_cmpuint(runs, <, 20);
    pattern_set_free(set);
}

static const char *const letters[] = {
    "a",      "b",      "A", "k", "S", "ab", "abab", "abababkSab", "中", "é",      "É",
    "\u212A", "\u017F", " ", "]", "{", "}",  "1",    "-",          "12", "\uFF11", "\u0663"};

static void append_random_pattern(GRand *rand, GString *source, int depth) {
    static const char *const syntax[] = {
        "?",       "*",         "+",       "{2}",  "{0,1}", "{,2}",      "{1,}",        "+?",
        "|",       "|",         ".",       "^",    "$",     "\\w",       "\\b",         "\\1",
        "\\x41",   "\\x{61}",   "\\141",   "\\Q",  "\\E",   "\\Qa|(\\E", "\\{",         "\\K",
        "\\pL",    "\\p{Han}",  "[ab]",    "[^a]", "[]a]",  "[a-k]",     "[[:alpha:]]", "[(|]",
        "[\\]k]",  "[é中]",     "[",       "(?i)", "(?i)",  "(?-i)",     "(?x)",        "#",
        "(?#a|b)", "(*ACCEPT)", "(*SKIP)", "(?1)", "\\N",   "\\d",       "\\d{2}",      "\\d{3,}",
        "[0-9]",   "{1,3}",     "{2, }",   "^\\d", "\\D",   "[^\\d]",    "\\s",         "[^\\W]"};
    static const char *const groups[] = {"(",    "(",   "(?:", "(?i:",  "(?=",   "(?!",  "(?<=",
                                         "(?<!", "(?>", "(?|", "(?<n>", "(?(1)", "(?x:", "(*nla:"};
    for (int left = g_rand_int_range(rand, 1, 6); left > 0; left--) {
        int kind = g_rand_int_range(rand, depth < 2 ? 0 : 2, 12);
        g_string_append(source, kind < 2   ? PICK(rand, groups)
                                : kind < 6 ? PICK(rand, syntax)
                                           : PICK(rand, letters));
        if (kind < 2) {
            append_random_pattern(rand, source, depth + 1);
            g_string_append_c(source, ')');
        }
    }
}

static Pattern *random_pattern(GRand *rand) {
    Pattern *pattern = NULL;
    while (!pattern) {
        g_autoptr(GString) source = g_string_new(NULL);
        append_random_pattern(rand, source, 0);
        pattern = pattern_new(source->str, NULL);
    }
    return pattern;
}

typedef struct {
    Pattern *pattern;
    PatternEntry *entry;
    bool fired;
} Slot;

static bool note_slot(void *owner, const Match *match, void *data) {
    Slot *slot = owner, **last = data;
    g_assert_true(!*last || *last < slot);
    *last = slot;
    slot->fired = match != NULL;
    return true;
}

static void refill(PatternSet *set, Slot *slots, int place, GRand *rand) {
    Slot *slot = &slots[place];
    if (slot->entry)
        pattern_set_remove(set, slot->entry);
    pattern_unref(slot->pattern);
    slot->pattern = random_pattern(rand);
    slot->entry = pattern_set_add(set, slot->pattern, place, slot);
}

TEST(set, fires_exactly_what_a_plain_loop_fires) {
    enum {
        SLOTS = 400,
        LINES = 3000
    };
    g_autoptr(GRand) rand = g_rand_new_with_seed(4);
    PatternSet *set = pattern_set_new();
    Slot slots[SLOTS] = {0};
    for (int i = 0; i < SLOTS; i++)
        refill(set, slots, i, rand);
    for (int line = 0; line < LINES; line++) {
        for (int i = 0; i < 4; i++)
            refill(set, slots, g_rand_int_range(rand, 0, SLOTS), rand);
        g_autoptr(GString) text = g_string_new(NULL);
        for (int left = g_rand_int_range(rand, 0, 9); left > 0; left--)
            g_string_append(text, PICK(rand, letters));
        Slot *last = NULL;
        pattern_set_match(set, text->str, text->len, note_slot, &last);
        for (Slot *slot = slots; slot < slots + SLOTS; slot++) {
            if (slot->fired !=
                (pattern_match(slot->pattern, text->str, text->len, NULL) == MATCH_FOUND))
                g_error("the set is wrong for /%s/ on '%s'", pattern_source(slot->pattern),
                        text->str);
            slot->fired = false;
        }
    }
    pattern_set_free(set);
    for (int i = 0; i < SLOTS; i++)
        pattern_unref(slots[i].pattern);
}
