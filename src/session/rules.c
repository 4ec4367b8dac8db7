// The life of rules and their classes.
#include "rules.h"

#include <string.h>

const char *rule_kind_name(RuleKind kind) {
    static const char *const names[RULE_KINDS] = {
        "prompt", "gag", "substitute", "highlight", "action", "alias", "event", "macro", "ticker"};
    return names[kind];
}

PatternSet *rule_set(const Rule *rule) {
    if (!rule->pattern || rule->kind == RULE_PROMPT)
        return NULL;
    PatternSet **set = &rule->owner->sets[rule->kind + rule->condition.lines - 1];
    if (!*set)
        *set = pattern_set_new();
    return *set;
}

static GPtrArray *list_of(const Rule *rule) {
    if (rule->kind == RULE_EVENT && is_message_name(rule->key))
        return rule->owner->messages;
    return rule->kind == RULE_PROMPT ? rule->owner->prompts : NULL;
}

static Micros due(const Rule *rule) {
    return MIN(rule->until ? rule->until : NEVER, rule->interval ? rule->next_tick : NEVER);
}

static int compare_ages(const Rule *a, const Rule *b) {
    return (a->serial > b->serial) - (a->serial < b->serial);
}

static int compare_due(const void *a, const void *b) {
    return due(a) == due(b) ? compare_ages(a, b) : due(a) < due(b) ? -1 : 1;
}

static Rule *rule_new(Rules *rules, Rule fields) {
    Rule *rule = g_memdup2(&fields, sizeof fields);
    rule->owner = rules;
    rule->serial = rules->made++;
    rules->counts[rule->kind]++;
    rules->spanning += rule->condition.lines > 1;
    if (rule_set(rule))
        rule->entry = pattern_set_add(rule_set(rule), rule->pattern, rule->priority, rule);
    if (list_of(rule))
        g_ptr_array_add(list_of(rule), rule);
    if (due(rule) != NEVER)
        g_tree_insert(rules->schedule, rule, rule);
    return rule;
}

static void rule_free(void *item) {
    Rule *rule = item;
    Rules *rules = rule->owner;
    rules->counts[rule->kind]--;
    rules->spanning -= rule->condition.lines > 1;
    if (rules->timed == rule)
        rules->timed = NULL;
    if (rule->entry)
        pattern_set_remove(rule_set(rule), rule->entry);
    if (list_of(rule))
        g_ptr_array_remove(list_of(rule), rule);
    if (due(rule) != NEVER)
        g_tree_remove(rules->schedule, rule);
    pattern_unref(rule->pattern);
    script_free(rule->script);
    g_free(rule->key);
    g_free(rule);
}

static void rule_remove(Rule *rule) {
    g_tree_remove(rule->class->rules[rule->kind], rule->key);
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
                     .open_classes = g_ptr_array_new(),
                     .triggers = g_hash_table_new_full(NULL, NULL, rule_free, NULL),
                     .prompts = g_ptr_array_new(),
                     .messages = g_ptr_array_new(),
                     .schedule = g_tree_new(compare_due),
                     .recent = g_string_new(NULL),
                     .captured = g_string_new(NULL),
                     .samples = g_ptr_array_new_with_free_func(g_free),
                     .line_number = 1};
    rules_class(rules, NULL);
    return rules;
}

void rules_free(Rules *rules) {
    g_ptr_array_unref(rules->classes);
    g_ptr_array_unref(rules->open_classes);
    g_hash_table_unref(rules->triggers);
    g_ptr_array_unref(rules->prompts);
    g_ptr_array_unref(rules->messages);
    g_ptr_array_unref(rules->samples);
    g_tree_unref(rules->schedule);
    for (unsigned i = 0; i < G_N_ELEMENTS(rules->sets); i++)
        g_clear_pointer(&rules->sets[i], pattern_set_free);
    g_clear_pointer(&rules->display, display_free);
    g_string_free(rules->recent, true);
    g_string_free(rules->captured, true);
    g_free(rules);
}

RuleClass *rules_find_class(const Rules *rules, const char *name) {
    for (unsigned i = 0; i < rules->classes->len; i++) {
        RuleClass *class = rules->classes->pdata[i];
        if (!class->killed && (name && class->name ? g_ascii_strcasecmp(class->name, name) == 0
                                                   : name == class->name))
            return class;
    }
    return NULL;
}

static RuleClass *spare_class(Rules *rules) {
    for (unsigned i = 0; i < rules->classes->len; i++) {
        RuleClass *class = rules->classes->pdata[i];
        if (class->killed)
            return class;
    }
    RuleClass *class = g_new0(RuleClass, 1);
    for (int kind = 0; kind < RULE_KINDS; kind++)
        class->rules[kind] = g_tree_new_full(compare_keys, NULL, NULL, rule_free);
    g_ptr_array_add(rules->classes, class);
    return class;
}

RuleClass *rules_class(Rules *rules, const char *name) {
    RuleClass *class = rules_find_class(rules, name);
    if (class)
        return class;
    class = spare_class(rules);
    class->name = name ? interpreter_intern(rules->session->interpreter, name) : NULL;
    class->on = true;
    class->killed = false;
    return class;
}

const GPtrArray *rules_classes(const Rules *rules) {
    return rules->classes;
}

void session_switch_class(Session *session, const char *name, bool on) {
    rules_class(session->rules, name)->on = on;
}

void rules_add(Rules *rules, RuleClass *class, Rule fields) {
    fields.class = class;
    Rule *rule = rule_new(rules, fields);
    if (rule->entry)
        pattern_entry_follow(rule->entry, &class->on);
    g_tree_replace(class->rules[rule->kind], rule->key, rule);
}

Trigger *trigger_add(Session *session, const char *pattern, double priority,
                     TriggerFunction function, void *data, GError **error) {
    Rule fields = {.kind = RULE_ACTION, .priority = priority, .function = function, .data = data};
    fields.pattern = condition_compile(pattern, &fields.condition, error);
    if (!fields.pattern)
        return NULL;
    fields.key = g_strdup(pattern);
    Rule *rule = rule_new(session->rules, fields);
    g_hash_table_add(session->rules->triggers, rule);
    return rule;
}

void trigger_remove(Trigger *trigger) {
    g_hash_table_remove(trigger->owner->triggers, trigger);
}

void trigger_follow(Trigger *trigger, const bool *on) {
    trigger->on = on;
    pattern_entry_follow(trigger->entry, on);
}

void rules_clear_class(RuleClass *class) {
    for (int kind = 0; kind < RULE_KINDS; kind++)
        g_tree_remove_all(class->rules[kind]);
}

static gboolean gather(G_GNUC_UNUSED void *key, void *rule, void *all) {
    g_ptr_array_add(all, rule);
    return false;
}

static int compare_turns(const void *first, const void *second) {
    const Rule *a = *(Rule *const *)first, *b = *(Rule *const *)second;
    const int stage = (int)(a->kind + a->condition.lines) - (int)(b->kind + b->condition.lines);
    if (stage != 0)
        return stage;
    return a->priority == b->priority ? compare_ages(a, b) : a->priority < b->priority ? -1 : 1;
}

GPtrArray *rules_with_patterns(const Rules *rules) {
    GPtrArray *all = g_ptr_array_new();
    for (unsigned i = 0; i < rules->classes->len; i++) {
        for (int kind = 0; kind < PATTERN_KINDS; kind++)
            g_tree_foreach(((RuleClass *)rules->classes->pdata[i])->rules[kind], gather, all);
    }
    GHashTableIter triggers;
    g_hash_table_iter_init(&triggers, rules->triggers);
    for (void *rule; g_hash_table_iter_next(&triggers, &rule, NULL);)
        g_ptr_array_add(all, rule);
    g_ptr_array_sort(all, compare_turns);
    return all;
}

void rule_spend(Rule *rule) {
    rule->cost.fires++;
    if (rule->shots && --rule->shots == 0)
        rule_remove(rule);
}

// Once a rule, since a flood of such lines would bury the game's text.
void rule_report_runaway(Rule *rule) {
    if (rule->ran_away)
        return;
    rule->ran_away = true;
    session_error(rule->owner->session,
                  "#%s {%s} took too long on a line and was stopped; it will skip such lines",
                  rule_kind_name(rule->kind), rule->key);
}

static Rule *rule_in_class(const RuleClass *class, RuleKind kind, const char *name) {
    return class->on ? g_tree_lookup(class->rules[kind], name) : NULL;
}

const Script *rules_find_script(const Rules *rules, RuleKind kind, const char *name) {
    for (unsigned i = 0; rules->counts[kind] && i < rules->classes->len; i++) {
        const Rule *rule = rule_in_class(rules->classes->pdata[i], kind, name);
        if (rule)
            return rule->script;
    }
    return NULL;
}

const Script *rules_find_alias(const Rules *rules, const char *name) {
    return rules_find_script(rules, RULE_ALIAS, name);
}

void rules_queue_event(Rules *rules, const ScriptCapture *captures, unsigned count) {
    for (unsigned i = 0; i < rules->classes->len; i++) {
        Rule *rule = rule_in_class(rules->classes->pdata[i], RULE_EVENT, captures[0].text);
        if (rule) {
            script_run(rules->session, rule->script, captures, count);
            rule_spend(rule);
        }
    }
}

static Rule *soonest(const Rules *rules) {
    GTreeNode *node = g_tree_node_first(rules->schedule);
    return node ? g_tree_node_key(node) : NULL;
}

Micros rules_deadline(const Rules *rules) {
    const Rule *rule = soonest(rules);
    return rule ? due(rule) : NEVER;
}

// A ticker keeps its beat, and does not make up for the ticks that it slept through.
static void tick(Rule *rule, Micros now) {
    Rules *rules = rule->owner;
    g_tree_remove(rules->schedule, rule);
    rule->next_tick += ((now - rule->next_tick) / rule->interval + 1) * rule->interval;
    g_tree_insert(rules->schedule, rule, rule);
    if (!rule->class->on)
        return;
    script_run(rules->session, rule->script, NULL, 0);
    rule_spend(rule);
    interpreter_run_queued(rules->session->interpreter);
}

void rules_run_due(Rules *rules) {
    const Micros now = context_now(rules->session->context);
    for (Rule *rule; (rule = soonest(rules)) && due(rule) <= now;) {
        if (rule->interval && rule->next_tick == due(rule))
            tick(rule, now);
        else
            rule_remove(rule);
    }
}
