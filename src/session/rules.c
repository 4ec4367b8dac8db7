#include "rules.h"

#include <string.h>

struct Rules {
    Session *session;
    GPtrArray *classes;
    PatternSet *actions, *gags;
    GPtrArray *prompts;   // few, and tried at several places in a line, so they need no index
    GHashTable *triggers; // the rules that call a function
    GString *captured;    // kept only to reuse its memory
    uint64_t line_number;
};

const char *rule_kind_name(RuleKind kind) {
    static const char *const names[RULE_KINDS] = {"action", "gag", "prompt", "alias", "event"};
    return names[kind];
}

static PatternSet *set_for(const Rule *rule) {
    if (rule->kind == RULE_ACTION)
        return rule->owner->actions;
    return rule->kind == RULE_GAG ? rule->owner->gags : NULL;
}

static void rule_free(void *item) {
    Rule *rule = item;
    if (rule->entry)
        pattern_set_remove(set_for(rule), rule->entry);
    if (rule->kind == RULE_PROMPT)
        g_ptr_array_remove(rule->owner->prompts, rule);
    pattern_unref(rule->pattern);
    script_free(rule->script);
    g_free(rule->key);
    g_free(rule);
}

static void class_free(void *item) {
    RuleClass *class = item;
    for (int kind = 0; kind < RULE_KINDS; kind++)
        g_tree_unref(class->rules[kind]);
    g_free(class);
}

Rules *rules_new(Session *session) {
    Rules *rules = g_new(Rules, 1);
    *rules = (Rules){.session = session,
                     .classes = g_ptr_array_new_with_free_func(class_free),
                     .actions = pattern_set_new(),
                     .gags = pattern_set_new(),
                     .prompts = g_ptr_array_new(),
                     .triggers = g_hash_table_new_full(NULL, NULL, rule_free, NULL),
                     .captured = g_string_new(NULL),
                     .line_number = 1};
    rules_class(rules, NULL);
    return rules;
}

void rules_free(Rules *rules) {
    g_ptr_array_unref(rules->classes);
    g_hash_table_unref(rules->triggers);
    g_ptr_array_unref(rules->prompts);
    pattern_set_free(rules->actions);
    pattern_set_free(rules->gags);
    g_string_free(rules->captured, true);
    g_free(rules);
}

RuleClass *rules_class(Rules *rules, const char *name) {
    for (unsigned i = 0; i < rules->classes->len; i++) {
        RuleClass *class = rules->classes->pdata[i];
        if (g_strcmp0(class->name, name) == 0)
            return class;
    }
    RuleClass *class = g_new0(RuleClass, 1);
    class->name = name ? interpreter_intern(rules->session->interpreter, name) : NULL;
    class->on = true;
    for (int kind = 0; kind < RULE_KINDS; kind++)
        class->rules[kind] = g_tree_new_full(compare_keys, NULL, NULL, rule_free);
    g_ptr_array_add(rules->classes, class);
    return class;
}

const GPtrArray *rules_classes(const Rules *rules) {
    return rules->classes;
}

void session_switch_class(Session *session, const char *name, bool on) {
    rules_class(session->rules, name)->on = on;
}

void rules_add(Rules *rules, RuleClass *class, Rule fields) {
    Rule *rule = g_memdup2(&fields, sizeof fields);
    rule->owner = rules;
    rule->class = class;
    if (set_for(rule)) {
        rule->entry = pattern_set_add(set_for(rule), rule->pattern, rule->priority, rule);
        pattern_entry_follow(rule->entry, &class->on);
    }
    if (rule->kind == RULE_PROMPT)
        g_ptr_array_add(rules->prompts, rule);
    g_tree_replace(class->rules[rule->kind], rule->key, rule);
}

Trigger *trigger_add(Session *session, const char *pattern, double priority,
                     TriggerFunction function, void *data, GError **error) {
    Pattern *compiled = pattern_new(pattern, error);
    if (!compiled) {
        g_prefix_error(error, "bad pattern {%s}: ", pattern);
        return NULL;
    }
    Rule *rule = g_new(Rule, 1);
    *rule = (Rule){.kind = RULE_ACTION,
                   .key = g_strdup(pattern),
                   .pattern = compiled,
                   .function = function,
                   .data = data,
                   .owner = session->rules};
    rule->entry = pattern_set_add(set_for(rule), compiled, priority, rule);
    g_hash_table_add(session->rules->triggers, rule);
    return rule;
}

void trigger_remove(Trigger *trigger) {
    g_hash_table_remove(trigger->owner->triggers, trigger);
}

void trigger_follow(Trigger *trigger, const bool *on) {
    pattern_entry_follow(trigger->entry, on);
}

void rules_clear_class(RuleClass *class) {
    for (int kind = 0; kind < RULE_KINDS; kind++)
        g_tree_remove_all(class->rules[kind]);
}

// Once a rule, since a flood of such lines would bury the game's text.
static void report_runaway(Rule *rule) {
    if (rule->ran_away)
        return;
    rule->ran_away = true;
    session_error(rule->owner->session,
                  "#%s {%s} took too long on a line and was stopped; it will skip such lines",
                  rule_kind_name(rule->kind), rule->key);
}

static bool is_hit(Rule *rule, const Match *match) {
    if (!match)
        report_runaway(rule);
    return match;
}

static bool visit_gag(void *owner, const Match *match, void *data) {
    bool *gagged = data;
    *gagged = is_hit(owner, match);
    return !*gagged;
}

bool rules_gag(Rules *rules, const Line *line) {
    bool gagged = false;
    if (pattern_set_size(rules->gags))
        pattern_set_match(rules->gags, line->text, line->length, visit_gag, &gagged);
    return gagged;
}

static Scope *scope_of_match(Rules *rules, Scope *outer, const Match *match) {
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
        rule->function(match, line, rule->data);
        return;
    }
    // The rule may be gone once its commands have run.
    Session *session = rule->owner->session;
    Pattern *pattern = pattern_ref(rule->pattern);
    g_autoptr(Scope) scope = scope_of_match(rule->owner, rule->script->scope, match);
    g_autoptr(GError) error = NULL;
    if (!interpreter_run(session->interpreter, rule->script, scope, line, &error) && error)
        session_error(session, "%s (in #action {%s})", error->message, pattern_source(pattern));
    pattern_unref(pattern);
}

static bool visit_action(void *owner, const Match *match, void *line) {
    Rule *rule = owner;
    if (is_hit(rule, match) && rule->fired_early != rule->owner->line_number)
        fire(rule, match, line);
    return true;
}

static bool visit_action_early(void *owner, const Match *match, void *line) {
    Rule *rule = owner;
    if (is_hit(rule, match)) {
        rule->fired_early = rule->owner->line_number;
        fire(rule, match, line);
    }
    return true;
}

void rules_run_actions_early(Rules *rules, const Line *line) {
    pattern_set_match(rules->actions, line->text, line->length, visit_action_early, (Line *)line);
}

void rules_end_line(Rules *rules) {
    rules->line_number++;
}

void rules_run_actions(Rules *rules, const Line *line) {
    if (pattern_set_size(rules->actions))
        pattern_set_match(rules->actions, line->text, line->length, visit_action, (Line *)line);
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
            report_runaway(rule);
        if (result != MATCH_FOUND)
            continue;
        const Capture whole = match.groups[0];
        const size_t end = text[whole.end + strspn(text + whole.end, " \t")] ? whole.end : length;
        if (whole.end > whole.start && (whole.start == 0 || (unfinished && end == length)))
            longest = MAX(longest, end);
    }
    return longest;
}

static const Script *script_in_class(const RuleClass *class, RuleKind kind, const char *name) {
    const Rule *rule = class->on ? g_tree_lookup(class->rules[kind], name) : NULL;
    return rule ? rule->script : NULL;
}

const Script *rules_find_alias(const Rules *rules, const char *name) {
    const Script *script = NULL;
    for (unsigned i = 0; i < rules->classes->len && !script; i++)
        script = script_in_class(rules->classes->pdata[i], RULE_ALIAS, name);
    return script;
}

void rules_queue_event(Rules *rules, const ScriptCapture *captures, unsigned count) {
    for (unsigned i = 0; i < rules->classes->len; i++) {
        const Script *script =
            script_in_class(rules->classes->pdata[i], RULE_EVENT, captures[0].text);
        if (script)
            script_run(rules->session, script, captures, count);
    }
}
