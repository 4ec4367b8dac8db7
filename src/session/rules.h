// What the user and the packs define: actions, gags, prompt patterns, aliases and event handlers.
// Each belongs to a class. The user's own class has no name.
#pragma once

#include "interpreter.h"
#include "wend/match/set.h"
#include "wend/session/trigger.h"

typedef enum {
    RULE_ACTION,
    RULE_GAG,
    RULE_PROMPT,
    RULE_ALIAS,
    RULE_EVENT,
    RULE_KINDS
} RuleKind;

typedef struct {
    const char *name;
    bool on, pack_loaded;
    GTree *rules[RULE_KINDS]; // by key
} RuleClass;

typedef struct Rule {
    RuleKind kind;
    char *key;                // the pattern's source, or a name
    Pattern *pattern;         // NULL for aliases and events
    Script *script;           // NULL for gags and prompts
    TriggerFunction function; // in place of a script
    void *data;
    double priority;
    Rules *owner;
    const RuleClass *class;
    PatternEntry *entry;
    uint64_t fired_early; // on which line
    bool ran_away;
} Rule;

Rules *rules_new(Session *session);
void rules_free(Rules *rules);
// Made if need be. It lives as long as the session.
RuleClass *rules_class(Rules *rules, const char *name);
// RuleClass pointers, the user's first.
const GPtrArray *rules_classes(const Rules *rules);
// Takes over the key, the pattern and the script, and replaces the class's rule with that key.
void rules_add(Rules *rules, RuleClass *class, Rule fields);
void rules_clear_class(RuleClass *class);
const char *rule_kind_name(RuleKind kind);

bool rules_gag(Rules *rules, const Line *line);
void rules_run_actions(Rules *rules, const Line *line);
// For an unfinished line. What fires now does not fire again when that line ends.
void rules_run_actions_early(Rules *rules, const Line *line);
// The unfinished line is gone without rules_run_actions.
void rules_end_line(Rules *rules);
// The length of the prompt that `text` starts with, or 0. An unfinished line is also a prompt if a
// pattern matches up to its end.
size_t rules_prompt_length(Rules *rules, const char *text, size_t length, bool unfinished);
const Script *rules_find_alias(const Rules *rules, const char *name);
// Queues the handlers of the event that captures[0] names.
void rules_queue_event(Rules *rules, const ScriptCapture *captures, unsigned count);
