// The commands that define, list and remove rules.
#include "rules.h"

#include <math.h>
#include <string.h>

static RuleClass *own_class(const Call *call) {
    return rules_class(call->session->rules, call->origin);
}

// Rules are listed as the commands that would define them.
static void append_rules(GString *listing, GTree *rules, const char *part) {
    for (GTreeNode *node = g_tree_node_first(rules); node; node = g_tree_node_next(node)) {
        const Rule *rule = g_tree_node_value(node);
        if (!strstr(rule->key, part))
            continue;
        g_string_append_printf(listing, "#%s {%s}", rule_kind_name(rule->kind), rule->key);
        if (rule->script)
            g_string_append_printf(listing, " {%s}", script_source(rule->script));
        char number[G_ASCII_DTOSTR_BUF_SIZE];
        if (rule->priority != DEFAULT_PRIORITY)
            g_string_append_printf(listing, " {%s}",
                                   g_ascii_formatd(number, sizeof number, "%g", rule->priority));
        g_string_append_c(listing, '\n');
    }
}

static bool list(const Call *call, RuleKind kind) {
    GString *listing = g_string_new(NULL);
    append_rules(listing, own_class(call)->rules[kind], call->count ? call->words[0] : "");
    g_autofree char *none =
        g_strdup_printf("You have no %s#%s.", call->count ? "such " : "", rule_kind_name(kind));
    session_show_listing(call->session, listing, none);
    return true;
}

static char *key_for(RuleKind kind, const char *word) {
    return kind == RULE_EVENT ? g_ascii_strdown(word, -1) : g_strdup(word);
}

static bool check_key(RuleKind kind, const char *key, Pattern **pattern, GError **error) {
    if (kind == RULE_EVENT)
        return events_check_name(key, error);
    if (kind == RULE_ALIAS) {
        return (*key && *key != '#' && !strpbrk(key, " \t\n;")) ||
               fail(error, "an alias's name is one word that does not start with #, not {%s}", key);
    }
    if (!*key)
        return fail(error, "the pattern is empty; {^} matches every line and {^$} blank ones");
    *pattern = pattern_new(key, error);
    if (!*pattern)
        g_prefix_error(error, "bad pattern {%s}: ", key);
    return *pattern != NULL;
}

static bool parse_priority(const char *text, double *priority, GError **error) {
    char *end;
    *priority = g_ascii_strtod(text, &end);
    return (end != text && !*end && isfinite(*priority)) ||
           fail(error, "the priority \"%s\" is not a number; put the commands in {}", text);
}

static bool define(const Call *call, RuleKind kind, GError **error) {
    const bool has_commands = kind != RULE_GAG && kind != RULE_PROMPT;
    if (call->count < (has_commands ? 2 : 1))
        return list(call, kind);
    Rule rule = {.kind = kind, .priority = DEFAULT_PRIORITY};
    g_autofree char *key = key_for(kind, call->words[0]);
    if ((call->count > 2 && !parse_priority(call->words[2], &rule.priority, error)) ||
        !check_key(kind, key, &rule.pattern, error))
        return false;
    rule.key = g_steal_pointer(&key);
    rule.script = has_commands ? script_keep(call, 1, error) : NULL;
    rules_add(call->session->rules, own_class(call), rule);
    return true;
}

static bool undefine(const Call *call, RuleKind kind, GError **error) {
    GTree *rules = own_class(call)->rules[kind];
    g_autofree char *key = key_for(kind, call->words[0]);
    return g_tree_remove(rules, key) || fail_unknown(error, rule_kind_name(kind), key, rules);
}

#define RULE_HANDLERS(name, kind)                                                                  \
    static bool run_##name(const Call *call, GError **error) {                                     \
        return define(call, kind, error);                                                          \
    }                                                                                              \
    static bool run_un##name(const Call *call, GError **error) {                                   \
        return undefine(call, kind, error);                                                        \
    }

RULE_HANDLERS(action, RULE_ACTION)
RULE_HANDLERS(gag, RULE_GAG)
RULE_HANDLERS(prompt, RULE_PROMPT)
RULE_HANDLERS(alias, RULE_ALIAS)
RULE_HANDLERS(event, RULE_EVENT)

static bool run_class(const Call *call, GError **error) {
    const GPtrArray *classes = rules_classes(call->session->rules);
    g_autoptr(GString) listing = g_string_new(NULL);
    bool found = call->count == 0;
    for (unsigned i = 1; i < classes->len; i++) {
        RuleClass *class = classes->pdata[i];
        if (call->count == 0) {
            g_string_append_printf(listing, "#class %s %s\n", class->name,
                                   class->on ? "on" : "off");
        } else if (g_ascii_strcasecmp(class->name, call->words[0]) == 0) {
            if (call->count == 2)
                return parse_switch(call->words[1], &class->on, error);
            found = true;
            for (int kind = 0; kind < RULE_KINDS; kind++)
                append_rules(listing, class->rules[kind], "");
        }
    }
    if (!found)
        return fail(error, "there is no class {%s}; #class lists them", call->words[0]);
    session_show_listing(call->session, g_steal_pointer(&listing), "There is nothing to list.");
    return true;
}

#define REMOVER(what, argument, text, sample, is_pattern)                                          \
    {                                                                                              \
        .name = "un" #what, .usage = (argument), .summary = (text),                                \
        .example = "#un" #what " " sample, .least = 1, .most = 1, .takes_rest = true,              \
        .verbatim = (is_pattern), .run = run_un##what                                              \
    }

const Command rule_commands[] = {
    {.name = "action",
     .usage = "[{PATTERN} [{COMMANDS} [PRIORITY]]]",
     .summary = "Run commands when a line or prompt matches a pattern (a trigger)",
     .help = "PATTERN is PCRE2. %1 to %99 are its groups, %{name} a named one and %0 the whole "
             "match. Every matching action fires, the lowest PRIORITY first (default 5). Without "
             "COMMANDS it lists your actions.",
     .example = "#action {^(\\w+) arrives\\.$} {greet %1}",
     .most = 3,
     .verbatim = 1 << 0 | 1 << 1,
     .keep = KEEP_BY_NAME,
     .run = run_action},
    {.name = "gag",
     .usage = "[{PATTERN}]",
     .summary = "Hide the lines that match a pattern",
     .help = "Actions and the mapper still see them. Alone, it lists your gags.",
     .example = "#gag {^\\[Auction\\]}",
     .most = 1,
     .takes_rest = true,
     .verbatim = 1 << 0,
     .keep = KEEP_EACH,
     .run = run_gag},
    {.name = "prompt",
     .usage = "[{PATTERN}]",
     .summary = "Say what the game's prompt looks like",
     .help = "For games that do not mark their prompts. Match the whole prompt and leave out the "
             "closing $, so that text which lands on the prompt's line can be cut off from it.",
     .example = "#prompt {^<\\d+hp \\d+mv> }",
     .most = 1,
     .takes_rest = true,
     .verbatim = 1 << 0,
     .keep = KEEP_EACH,
     .run = run_prompt},
    {.name = "alias",
     .usage = "[NAME [{COMMANDS}]]",
     .summary = "Make a word stand for commands",
     .help = "%1 to %99 are the words after it and %0 all of them; if COMMANDS uses none, they are "
             "added to its end. Without COMMANDS it lists your aliases.",
     .example = "#alias k {kill %1;get all corpse}",
     .most = 2,
     .takes_rest = true,
     .verbatim = 1 << 1,
     .keep = KEEP_BY_NAME,
     .run = run_alias},
    {.name = "event",
     .usage = "[NAME [{COMMANDS}]]",
     .summary = "Run commands when something happens",
     .help = "The events, with the fields that are %1.. and %{field}: connected; disconnected; "
             "room (key, name, exits); maze (width, height); blocked (from, to); walk (result, "
             "room, reason, unvisited).",
     .example = "#event walk {#showme The walk is over: %{result}}",
     .most = 2,
     .takes_rest = true,
     .verbatim = 1 << 1,
     .keep = KEEP_BY_NAME_ANY_CASE,
     .run = run_event},
    {.name = "class",
     .usage = "[NAME [on|off]]",
     .summary = "List the packs' classes, show one's triggers, or switch them on or off",
     .example = "#class diku off",
     .most = 2,
     .keep = KEEP_BY_NAME_ANY_CASE,
     .run = run_class},
    REMOVER(action, "{PATTERN}", "Remove an action", "{^(\\w+) arrives\\.$}", true),
    REMOVER(gag, "{PATTERN}", "Remove a gag", "{^\\[Auction\\]}", true),
    REMOVER(prompt, "{PATTERN}", "Remove a prompt pattern", "{^<\\d+hp \\d+mv> }", true),
    REMOVER(alias, "NAME", "Remove an alias", "k", false),
    REMOVER(event, "NAME", "Remove an event's commands", "walk", false),
    {0},
};
