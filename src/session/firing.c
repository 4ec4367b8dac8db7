// A line through the gags, actions and prompt patterns.
#include "rules.h"

#include <string.h>

enum {
    TIMING_STRIDE = 32 // one firing in so many is timed
};

typedef struct {
    Subject subject;
    bool early, gagged;
} Pass;

const Match *rule_accept(Rule *rule, Subject subject, const Match *match, Match *room) {
    MatchResult result = match ? MATCH_FOUND : MATCH_RUNAWAY;
    if (match && condition_is_choosy(&rule->condition)) {
        *room = *match;
        match = room;
        result = condition_seek(&rule->condition, rule->pattern, subject, room);
    }
    if (result == MATCH_RUNAWAY)
        rule_report_runaway(rule);
    return result == MATCH_FOUND ? match : NULL;
}

static bool visit_gag(void *rule, const Match *match, void *data) {
    Pass *pass = data;
    Match room;
    pass->gagged = rule_accept(rule, pass->subject, match, &room) != NULL;
    if (pass->gagged)
        rule_spend(rule);
    return !pass->gagged;
}

bool rules_gag(Rules *rules, Subject subject) {
    Pass pass = {.subject = subject};
    if (rules->counts[RULE_GAG])
        pattern_set_match(rules->sets[RULE_GAG], subject.line->text, subject.line->length,
                          visit_gag, &pass);
    return pass.gagged;
}

Scope *rules_scope_of_match(Rules *rules, Scope *outer, const Match *match) {
    size_t size = 0;
    for (unsigned i = 0; i < match->count; i++)
        size += match->groups[i].end - match->groups[i].start + 1;
    char *room = g_string_set_size(rules->captured, size)->str;
    ScriptCapture captures[PATTERN_GROUP_LIMIT + 1];
    for (unsigned i = 0; i < match->count; i++) {
        const Capture group = match->groups[i];
        captures[i] = (ScriptCapture){.name = pattern_group_name(match->pattern, i)};
        if (group.start == CAPTURE_UNSET)
            continue;
        captures[i].text = room;
        room = mempcpy(room, match->text + group.start, group.end - group.start);
        *room++ = '\0';
    }
    return scope_new(outer, captures, match->count);
}

static void fire(Rule *rule, const Match *match, const Line *line) {
    if (rule->function) {
        rule_spend(rule);
        rule->function(match, line, rule->data);
        return;
    }
    // The rule may be gone before its commands have run.
    Session *session = rule->owner->session;
    g_autoptr(Script) script = script_ref(rule->script);
    Pattern *pattern = pattern_ref(rule->pattern);
    g_autoptr(Scope) scope = rules_scope_of_match(rule->owner, script->scope, match);
    rule_spend(rule);
    g_autoptr(GError) error = NULL;
    if (!interpreter_run(session->interpreter, script, scope, line, &error) && error)
        session_error(session, "%s (in #action {%s})", error->message, pattern_source(pattern));
    pattern_unref(pattern);
}

static void fire_timed(Rule *rule, const Match *match, const Line *line) {
    Rules *rules = rule->owner;
    Micros (*clock)(void) = rules->session->host.clock;
    rules->timed = rule;
    const Micros start = clock();
    fire(rule, match, line);
    if (rules->timed) {
        rules->timed->cost.time += clock() - start;
        rules->timed->cost.timed_fires++;
    }
}

static bool visit_action(void *owner, const Match *match, void *data) {
    Rule *rule = owner;
    const Pass *pass = data;
    const Rules *rules = rule->owner;
    Match room;
    match = rule_accept(rule, pass->subject, match, &room);
    if (!match || (!pass->early && rule->fired_early == rules->line_number))
        return true;
    if (pass->early)
        rule->fired_early = rules->line_number;
    if (rule->cost.fires % TIMING_STRIDE == 0 && rules->session->host.clock)
        fire_timed(rule, match, pass->subject.line);
    else
        fire(rule, match, pass->subject.line);
    return true;
}

static void run_actions(Rules *rules, Pass *pass) {
    const Line *line = pass->subject.line;
    if (rules->sets[RULE_ACTION])
        pattern_set_match(rules->sets[RULE_ACTION], line->text, line->length, visit_action, pass);
}

Span last_lines(const GString *text, unsigned count) {
    const char *end = text->str + text->len, *start = end;
    while (count-- > 0 && start > text->str)
        start = memrchr(text->str, '\n', start - text->str);
    return (Span){start + 1, end};
}

static void run_spanning_actions(Rules *rules, Pass *pass) {
    GString *recent = rules->recent;
    g_string_append_c(recent, '\n');
    g_string_append_len(recent, pass->subject.line->text, (gssize)pass->subject.line->length);
    g_string_erase(recent, 0, last_lines(recent, LINES_LIMIT).start - 1 - recent->str);
    for (unsigned lines = 2; lines <= LINES_LIMIT; lines++) {
        PatternSet *set = rules->sets[RULE_ACTION + lines - 1];
        if (!set)
            continue;
        const Span window = last_lines(recent, lines);
        pattern_set_match(set, window.start, window.end - window.start, visit_action, pass);
    }
}

void rules_run_actions_early(Rules *rules, const Line *line) {
    run_actions(rules, &(Pass){.subject = {line, .is_prompt = true}, .early = true});
}

void rules_end_line(Rules *rules) {
    rules->line_number++;
}

void rules_run_actions(Rules *rules, Subject subject) {
    Pass pass = {.subject = subject};
    run_actions(rules, &pass);
    if (rules->spanning && !subject.is_prompt)
        run_spanning_actions(rules, &pass);
    else if (!rules->spanning && rules->recent->len)
        g_string_truncate(rules->recent, 0);
    if (rules->line_number >= rules->next_sample)
        rules_sample_line(rules, subject.line);
    rules_end_line(rules);
}

size_t rules_prompt_length(Rules *rules, const char *text, size_t length, bool unfinished) {
    size_t longest = 0;
    for (unsigned i = 0; i < rules->prompts->len && length > 0; i++) {
        Rule *rule = rules->prompts->pdata[i];
        if (!rule->class->on || !pattern_may_match(rule->pattern, text, length))
            continue;
        Match match;
        const MatchResult result = pattern_match(rule->pattern, text, length, &match);
        if (result == MATCH_RUNAWAY)
            rule_report_runaway(rule);
        if (result != MATCH_FOUND)
            continue;
        const Capture whole = match.groups[0];
        const size_t end = text[whole.end + strspn(text + whole.end, " \t")] ? whole.end : length;
        if (whole.end > whole.start && (whole.start == 0 || (unfinished && end == length)))
            longest = MAX(longest, end);
    }
    return longest;
}
