// The commands that define, list and remove rules.
#include "rules.h"

#include <math.h>
#include <string.h>

#define SHORTEST_TICK (10 * MILLISECOND)

static void append_number(GString *out, const char *before, double number, const char *after) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(digits, sizeof digits, "%.10g", number);
    g_string_append_printf(out, "%s%s%s", before, digits, after);
}

void rule_write(const Rule *rule, GString *out) {
    const Micros now = context_now(rule->owner->session->context);
    if (rule->until)
        append_number(out, "#for ", ceil((double)(rule->until - now) / SECOND), " ");
    if (rule->shots == 1)
        g_string_append(out, "#once ");
    else if (rule->shots)
        g_string_append_printf(out, "#line multishot %u ", rule->shots);
    g_string_append_printf(out, "#%s {%s}", rule_kind_name(rule->kind), rule->key);
    if (rule->script)
        g_string_append_printf(out, " {%s}", script_source(rule->script));
    if (rule->interval)
        append_number(out, " {", (double)rule->interval / SECOND, "}");
    else if (rule->priority != DEFAULT_PRIORITY)
        append_number(out, " {", rule->priority, "}");
    g_string_append_c(out, '\n');
}

// A pack and the user each see only their own rules.
static bool is_visible(const Call *call, const RuleClass *class) {
    return call->origin ? class->name == call->origin : !class->pack_loaded;
}

void rules_list(const Call *call, RuleKind kind, const char *part) {
    const GPtrArray *classes = rules_classes(call->session->rules);
    GString *listing = g_string_new(NULL);
    for (unsigned i = 0; i < classes->len; i++) {
        const RuleClass *class = classes->pdata[i];
        GTreeNode *node = is_visible(call, class) ? g_tree_node_first(class->rules[kind]) : NULL;
        for (; node; node = g_tree_node_next(node)) {
            const Rule *rule = g_tree_node_value(node);
            if (part &&
                !(kind == RULE_MACRO ? g_str_equal(rule->key, part) : !!strstr(rule->key, part)))
                continue;
            if (class->name)
                g_string_append_printf(listing, "#class {%s} assign ", class->name);
            rule_write(rule, listing);
        }
    }
    g_autofree char *none =
        g_strdup_printf("You have no %s#%s.", part ? "such " : "", rule_kind_name(kind));
    session_show_listing(call->session, listing, none);
}

static char *key_for(RuleKind kind, const char *word) {
    return kind == RULE_EVENT ? g_ascii_strdown(word, -1) : g_strdup(word);
}

static bool compile_key(Rule *rule, const char *key, GError **error) {
    if (!*key)
        return fail(error, "the pattern is empty; {^} matches every line and {^$} blank ones");
    if (!condition_check_dialect(key, error))
        return false;
    rule->pattern = condition_compile(key, &rule->condition, error);
    if (!rule->pattern)
        return false;
    if (rule->kind == RULE_PROMPT && condition_is_choosy(&rule->condition))
        fail(error, "a #prompt describes the text of one line, and nothing else");
    else if (rule->kind != RULE_ACTION && rule->condition.lines > 1)
        fail(error, "only an #action may span lines, since the earlier ones are already shown");
    else
        return true;
    pattern_unref(rule->pattern);
    return false;
}

static bool check_key(Rule *rule, const char *key, GError **error) {
    if (rule->kind == RULE_EVENT)
        return is_message_name(key) || events_check_name(key, error);
    if (rule->kind == RULE_ALIAS) {
        return (*key && *key != '#' && !strpbrk(key, " \t\n;")) ||
               fail(error, "an alias's name is one word that does not start with #, not {%s}", key);
    }
    return rule->kind > RULE_ACTION || compile_key(rule, key, error);
}

bool rules_define(const Call *call, Rule fields, const char *key, GError **error) {
    Rules *rules = call->session->rules;
    const RuleKind kind = fields.kind;
    fields.shots = rules->terms.shots;
    fields.until = call_lease(call).until;
    if (fields.shots && (kind == RULE_ALIAS || kind == RULE_MACRO || kind == RULE_PROMPT))
        return fail(error, "#%s has no one-shot form", rule_kind_name(kind));
    RuleClass *class = call_class(call, error);
    if (!class || !check_key(&fields, key, error))
        return false;
    fields.key = g_strdup(key);
    fields.script = call->count > 1 ? script_keep(call, 1, error) : NULL;
    rules_add(rules, class, fields);
    return true;
}

bool rules_undefine(const Call *call, RuleKind kind, const char *key, GError **error) {
    Rules *rules = call->session->rules;
    const RuleClass *chosen = rules_chosen_class(rules);
    bool removed = false;
    for (unsigned i = 0; i < rules->classes->len; i++) {
        const RuleClass *class = rules->classes->pdata[i];
        if (chosen ? class == chosen : is_visible(call, class))
            removed |= g_tree_remove(class->rules[kind], key);
    }
    const RuleClass *nearest = chosen ? chosen : rules_class(rules, call->origin);
    return removed || fail_unknown(error, rule_kind_name(kind), key, nearest->rules[kind]);
}

static bool parse_priority(const char *text, double *priority, GError **error) {
    char *end;
    *priority = g_ascii_strtod(text, &end);
    return (end != text && !*end && isfinite(*priority)) ||
           fail(error, "the priority \"%s\" is not a number; put the commands in {}", text);
}

static bool parse_interval(const Call *call, Rule *rule, GError **error) {
    if (call->count < 3)
        return fail(error, "usage: #ticker NAME {COMMANDS} SECONDS");
    if (!parse_seconds(call->words[2], &rule->interval, error))
        return false;
    rule->next_tick = context_now(call->session->context) + rule->interval;
    return rule->interval >= SHORTEST_TICK || fail(error, "a ticker waits at least 0.01 seconds");
}

static bool parse_details(const Call *call, Rule *rule, GError **error) {
    if (rule->kind == RULE_TICKER)
        return parse_interval(call, rule, error);
    if (rule->kind == RULE_HIGHLIGHT) {
        if (call->count > 2 && paint_parse(call->words[2], &rule->paint, NULL) &&
            !g_ascii_isdigit(*call->words[2]))
            return fail(error, "put the colours in braces: {%s %s}", call->words[1],
                        call->words[2]);
        if (!paint_parse(call->words[1], &rule->paint, error))
            return false;
    }
    return call->count < 3 || parse_priority(call->words[2], &rule->priority, error);
}

static bool define(const Call *call, RuleKind kind, GError **error) {
    g_autofree char *key = call->count ? key_for(kind, call->words[0]) : NULL;
    if (call->count < (kind == RULE_GAG || kind == RULE_PROMPT ? 1 : 2)) {
        rules_list(call, kind, key);
        return true;
    }
    Rule rule = {.kind = kind, .priority = DEFAULT_PRIORITY};
    return parse_details(call, &rule, error) && rules_define(call, rule, key, error);
}

static bool undefine(const Call *call, RuleKind kind, GError **error) {
    g_autofree char *key = key_for(kind, call->words[0]);
    return rules_undefine(call, kind, key, error);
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
RULE_HANDLERS(highlight, RULE_HIGHLIGHT)
RULE_HANDLERS(substitute, RULE_SUBSTITUTE)
RULE_HANDLERS(ticker, RULE_TICKER)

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
             "COMMANDS it lists your actions. A pattern with \\n in it spans lines, and one may "
             "start with (*prompt), (*line), (*lines 5) or a colour such as (*bold red). See also "
             "#once, #for, #class and #test.",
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
             "room, reason, unvisited). gmcp.Char.Vitals and msdp.HEALTH are messages from the "
             "game: %1 is the value, and %{hp} a field of it.",
     .example = "#event walk {#showme The walk is over: %{result}}",
     .most = 2,
     .takes_rest = true,
     .verbatim = 1 << 1,
     .keep = KEEP_BY_NAME_ANY_CASE,
     .run = run_event},
    {.name = "highlight",
     .usage = "[{PATTERN} [{COLOURS} [PRIORITY]]]",
     .summary = "Colour the text that matches a pattern",
     .help = "COLOURS: black, red, green, yellow, blue, magenta, cyan, white, grey, azure, ebony, "
             "jade, lime, orange, pink, silver, tan, violet, #ff8800 or a TinTin++ code such as "
             "<118>; light or dark before one, or on for the background; bold, dim, italic, "
             "underline, blink, reverse, strike and reset. The lowest PRIORITY wins.",
     .example = "#highlight {\\bdragon\\b} {bold yellow on red}",
     .most = 3,
     .verbatim = 1 << 0 | 1 << 1,
     .keep = KEEP_BY_NAME,
     .run = run_highlight},
    {.name = "substitute",
     .usage = "[{PATTERN} [{TEXT} [PRIORITY]]]",
     .summary = "Show other text in place of what matches a pattern",
     .help = "TEXT may hold captures, variables and colours such as <red>. Actions and the mapper "
             "see the game's own text. Where two overlap, the lowest PRIORITY wins.",
     .example = "#substitute {^(\\w+) tells you} {<cyan>[%1]}",
     .most = 3,
     .verbatim = 1 << 0 | 1 << 1,
     .keep = KEEP_BY_NAME,
     .run = run_substitute},
    {.name = "ticker",
     .usage = "[NAME [{COMMANDS} SECONDS]]",
     .summary = "Run commands again and again",
     .help = "A ticker replaces the one with its NAME. Without COMMANDS it lists your tickers.",
     .example = "#ticker autosave {save} 300",
     .most = 3,
     .verbatim = 1 << 1,
     .keep = KEEP_BY_NAME,
     .run = run_ticker},
    REMOVER(highlight, "{PATTERN}", "Remove a highlight", "{\\bdragon\\b}", true),
    REMOVER(substitute, "{PATTERN}", "Remove a substitution", "{^(\\w+) tells you}", true),
    REMOVER(ticker, "NAME", "Remove a ticker", "autosave", false),
    REMOVER(action, "{PATTERN}", "Remove an action", "{^(\\w+) arrives\\.$}", true),
    REMOVER(gag, "{PATTERN}", "Remove a gag", "{^\\[Auction\\]}", true),
    REMOVER(prompt, "{PATTERN}", "Remove a prompt pattern", "{^<\\d+hp \\d+mv> }", true),
    REMOVER(alias, "NAME", "Remove an alias", "k", false),
    REMOVER(event, "NAME", "Remove an event's commands", "walk", false),
    {0},
};
