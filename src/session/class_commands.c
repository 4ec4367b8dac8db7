// Classes, and the commands that set terms for the definitions inside them.
#include "mapper/context_commands.h"
#include "rules.h"

#include <string.h>

enum {
    MOST_SHOTS = 1000 * 1000
};

RuleClass *rules_chosen_class(const Rules *rules) {
    const GPtrArray *open = rules->open_classes;
    return rules->terms.class || !open->len ? rules->terms.class : open->pdata[open->len - 1];
}

Lease call_lease(const Call *call) {
    return ((const ContextState *)session_extension_state(call->session, &context_extension))
        ->lease;
}

static RuleClass *make_class(Rules *rules, const char *name, GError **error) {
    unsigned alive = 0;
    for (unsigned i = 1; i < rules->classes->len; i++)
        alive += !((const RuleClass *)rules->classes->pdata[i])->killed;
    if (!*name)
        fail(error, "a class needs a name");
    else if (alive >= CLASS_LIMIT && !rules_find_class(rules, name))
        fail(error, "there may be at most %d classes; #class NAME kill removes one", CLASS_LIMIT);
    else
        return rules_class(rules, name);
    return NULL;
}

RuleClass *call_class(const Call *call, GError **error) {
    Rules *rules = call->session->rules;
    const char *set = call_lease(call).set;
    if (set)
        return make_class(rules, set, error);
    RuleClass *chosen = rules_chosen_class(rules);
    return chosen ? chosen : rules_class(rules, call->origin);
}

static bool is_word(const char *typed, const char *word) {
    return g_ascii_strcasecmp(typed, word) == 0;
}

bool class_is_kill_word(const char *word) {
    return is_word(word, "kill") || is_word(word, "clear");
}

static void list_classes(Session *session) {
    const Rules *rules = session->rules;
    GString *listing = g_string_new(NULL);
    for (unsigned i = 1; i < rules->classes->len; i++) {
        const RuleClass *class = rules->classes->pdata[i];
        if (!class->killed)
            g_string_append_printf(listing, "#class %s %s%s\n", class->name,
                                   class->on ? "on" : "off",
                                   class == rules_chosen_class(rules) ? " (open)" : "");
    }
    session_show_listing(session, listing, "There is nothing to list.");
}

static gboolean write_rule(G_GNUC_UNUSED void *key, void *rule, void *listing) {
    rule_write(rule, listing);
    return false;
}

static void list_members(Session *session, const RuleClass *class) {
    GString *listing = g_string_new(NULL);
    for (int kind = 0; kind < RULE_KINDS; kind++)
        g_tree_foreach(class->rules[kind], write_rule, listing);
    session_show_listing(session, listing, "There is nothing to list.");
}

// No error if there is none: files kill a class before they fill it.
static void kill_class(Session *session, const char *name) {
    Rules *rules = session->rules;
    drop_set(session_extension_state(session, &context_extension), name);
    RuleClass *class = rules_find_class(rules, name);
    if (!class)
        return;
    rules_clear_class(class);
    class->on = true;
    class->pack_loaded = false;
    g_ptr_array_remove(rules->open_classes, class);
    class->killed = class->assignments == 0;
}

static bool switch_class(const Call *call, bool on, GError **error) {
    Rules *rules = call->session->rules;
    const bool is_new = !rules_find_class(rules, call->words[0]);
    RuleClass *class = make_class(rules, call->words[0], error);
    if (!class)
        return false;
    class->on = on;
    if (is_new && !call->session->restoring)
        session_notice(call->session, "The class %s has nothing in it yet.", class->name);
    return true;
}

static bool fill_class(const Call *call, GError **error) {
    Rules *rules = call->session->rules;
    RuleClass *class = make_class(rules, call->words[0], error), *outer = rules->terms.class;
    if (!class)
        return false;
    rules->terms.class = class;
    class->assignments++;
    const bool ok = is_word(call->words[1], "read")
                        ? files_read(call->session, call->words[2], call->origin, error)
                        : script_hand_over(call, 2, call->session, error);
    class->assignments--;
    rules->terms.class = outer;
    return ok;
}

static bool open_class(Rules *rules, const char *name, GError **error) {
    RuleClass *class = make_class(rules, name, error);
    if (class) {
        g_ptr_array_remove(rules->open_classes, class);
        g_ptr_array_add(rules->open_classes, class);
    }
    return class;
}

#define CLASS_USAGE "[NAME [open|close|on|off|kill|list|assign {COMMANDS}|read FILE]]"

static bool run_class(const Call *call, GError **error) {
    Rules *rules = call->session->rules;
    if (call->count == 0) {
        list_classes(call->session);
        return true;
    }
    const char *name = call->words[0], *verb = call->count > 1 ? call->words[1] : "list";
    const bool fills = is_word(verb, "assign") || is_word(verb, "read");
    if (fills != (call->count == 3))
        return fail(error, "usage: #class " CLASS_USAGE);
    if (fills)
        return fill_class(call, error);
    bool on;
    if (parse_switch(verb, &on, NULL))
        return switch_class(call, on, error);
    if (is_word(verb, "open"))
        return open_class(rules, name, error);
    if (class_is_kill_word(verb)) {
        kill_class(call->session, name);
        return true;
    }
    RuleClass *class = rules_find_class(rules, name);
    if (!is_word(verb, "close") && !is_word(verb, "list"))
        return fail(error, "usage: #class " CLASS_USAGE);
    if (!class)
        return fail(error, "there is no class {%s}; #class lists them", name);
    if (is_word(verb, "close"))
        g_ptr_array_remove(rules->open_classes, class);
    else
        list_members(call->session, class);
    return true;
}

static bool run_with_shots(const Call *call, unsigned shots, GError **error) {
    Terms *terms = &call->session->rules->terms;
    g_autoptr(Script) script = script_keep(call, call->count - 1, error);
    const unsigned outer = terms->shots;
    terms->shots = shots;
    const bool ok =
        interpreter_run(call->session->interpreter, script, script->scope, call->line, error);
    terms->shots = outer;
    return ok;
}

static bool run_once(const Call *call, GError **error) {
    return run_with_shots(call, 1, error);
}

static bool run_multishot(const Call *call, GError **error) {
    int shots;
    return parse_integer(call->words[0], 1, MOST_SHOTS, &shots, error) &&
           run_with_shots(call, shots, error);
}

const Command class_commands[] = {
    {.name = "class",
     .usage = "[NAME [VERB]]",
     .summary = "Group definitions, to switch or remove them as one",
     .help = "VERB: open takes what is defined until close; assign {COMMANDS} and read FILE take "
             "what they define; on and off switch the class; kill removes it, with the context set "
             "of its name; list shows it. Alone, it lists the classes, those of packs too.",
     .example = "#class hunt off",
     .most = 3,
     .takes_rest = true,
     .verbatim = 1 << 2,
     .keep = KEEP_BY_NAME_ANY_CASE,
     .run = run_class},
    {.name = "once",
     .usage = "{COMMANDS}",
     .summary = "Make the triggers that these commands define fire just once",
     .example = "#for 30 #once #action {^The boat docks} {enter boat}",
     .least = 1,
     .most = 1,
     .takes_rest = true,
     .verbatim = 1 << 0,
     .run = run_once},
    {.name = "line oneshot",
     .usage = "{COMMANDS}",
     .summary = "TinTin++'s name for #once",
     .example = "#line oneshot #gag {^Saved}",
     .least = 1,
     .most = 1,
     .takes_rest = true,
     .verbatim = 1 << 0,
     .run = run_once},
    {.name = "line multishot",
     .usage = "COUNT {COMMANDS}",
     .summary = "Make the triggers that these commands define fire so many times",
     .example = "#line multishot 3 #ticker dig {dig} 2",
     .least = 2,
     .most = 2,
     .takes_rest = true,
     .verbatim = 1 << 1,
     .run = run_multishot},
    {0},
};
