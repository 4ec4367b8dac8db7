// `#test`: what a line would set off, with nothing fired or counted.
#include "rules.h"

#include "wend/text/print.h"
#include "wend/text/reader.h"

#include <string.h>

typedef struct {
    GString *lines; // each after a line feed
    GString *text;  // of the last
    GArray *runs;
    Line line;
} Trial;

static void take_line(const Line *line, void *data) {
    Trial *trial = data;
    g_string_append_printf(trial->lines, "\n%s", line->text);
    trial->line = line_slice(line, 0, line->length, trial->text, trial->runs);
}

static void read_lines(const char *written, Trial *trial) {
    g_autoptr(GString) text = g_string_new(written);
    g_string_replace(text, "\\n", "\n", 0);
    g_string_replace(text, "\\e", "\x1b", 0);
    g_string_append_c(text, '\n');
    LineReader *reader = line_reader_new(&(LineListener){.line = take_line, .data = trial});
    line_reader_feed(reader, text->str, text->len);
    line_reader_free(reader);
}

static void append_captures(const Match *match, GString *out) {
    for (unsigned i = 0; i < match->count; i++) {
        g_autofree char *text = match_group(match, i);
        const char *name = pattern_group_name(match->pattern, i);
        if (text && name)
            g_string_append_printf(out, "  %%%u, %%{%s}: %s\n", i, name, text);
        else if (text)
            g_string_append_printf(out, "  %%%u: %s\n", i, text);
    }
}

// Why a rule whose pattern matches would not fire; NULL if it would.
static const char *obstacle(const Rule *rule, Subject subject, Match *match) {
    const Condition *condition = &rule->condition;
    if (rule->class && !rule->class->on)
        return "its class is off";
    if (rule->on && !*rule->on)
        return "it is switched off";
    if (condition_seek(condition, rule->pattern, subject, match) == MATCH_FOUND)
        return NULL;
    if (subject.is_prompt ? condition->lines_only : condition->prompts_only)
        return subject.is_prompt ? "this is a prompt" : "this is no prompt";
    return condition->has_colour ? "the colour differs" : "it ends before the last line";
}

// Whether the rule would fire.
static bool explain(const Rule *rule, Subject subject, Span text, GString *out) {
    Match match;
    const MatchResult result =
        pattern_match(rule->pattern, text.start, text.end - text.start, &match);
    if (result == MATCH_NONE)
        return false;
    const char *why_not =
        result == MATCH_RUNAWAY ? "it takes too long" : obstacle(rule, subject, &match);
    if (why_not)
        g_string_append_printf(out, "Not fired, as %s: ", why_not);
    if (rule->class && rule->class->name)
        g_string_append_printf(out, "(%s) ", rule->class->name);
    if (rule->function)
        g_string_append_printf(out, "script {%s}\n", rule->key);
    else
        rule_write(rule, out);
    if (!why_not)
        append_captures(&match, out);
    return !why_not;
}

static void explain_all(Rules *rules, const Trial *trial, GString *out) {
    const Line *line = &trial->line;
    const Subject subject = {line,
                             line->length && rules_prompt_length(rules, line->text, line->length,
                                                                 false) == line->length};
    const Line *display = rules_display(rules, subject, true);
    const char *shown = display->text;
    const Subject substituted = {g_str_equal(shown, line->text) ? line : display,
                                 subject.is_prompt};
    g_autoptr(GPtrArray) all = rules_with_patterns(rules);
    bool gagged = false;
    for (unsigned i = 0; i < all->len; i++) {
        const Rule *rule = all->pdata[i];
        const Span text = rule->kind == RULE_HIGHLIGHT
                              ? span_of(shown)
                              : last_lines(trial->lines, rule->condition.lines);
        // What is hidden is not substituted or coloured.
        if (gagged && rule->kind != RULE_ACTION)
            continue;
        const Subject seen = rule->kind == RULE_HIGHLIGHT ? substituted : subject;
        gagged |= explain(rule, seen, text, out) && rule->kind == RULE_GAG;
    }
    if (gagged)
        g_string_append(out, "It is hidden.");
    else if (!g_str_equal(shown, line->text))
        g_string_append_printf(out, "It shows as: %s", shown);
}

static bool run_test(const Call *call, GError **error) {
    g_autoptr(GString) lines = g_string_new(NULL), text = g_string_new(NULL);
    g_autoptr(GArray) runs = g_array_new(false, false, sizeof(StyleRun));
    Trial trial = {.lines = lines, .text = text, .runs = runs};
    read_lines(call->words[0], &trial);
    if (lines->len == 0)
        return fail(error, "the line ends inside an escape");
    GString *out = g_string_new(NULL);
    explain_all(call->session->rules, &trial, out);
    session_show_listing(call->session, out, "Nothing matches.");
    return true;
}

const Command trial_commands[] = {
    {.name = "test",
     .usage = "LINE",
     .summary = "Show what a line would fire and why, without firing it",
     .help = "In LINE, \\n starts another line and \\e[31m is a colour code. It counts as a prompt "
             "if a #prompt describes it.",
     .example = "#test Al arrives.",
     .least = 1,
     .most = 1,
     .takes_rest = true,
     .verbatim = 1 << 0,
     .run = run_test},
    {0},
};
