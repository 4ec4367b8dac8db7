// What the user and the packs define: triggers, aliases, macros, tickers and event handlers. Each
// belongs to a class. The user's own class has no name.
#pragma once

#include "condition.h"
#include "interpreter.h"
#include "wend/match/set.h"
#include "wend/session/trigger.h"

// Those with a pattern come first, in the order in which they see a line.
typedef enum {
    RULE_PROMPT,
    RULE_GAG,
    RULE_SUBSTITUTE,
    RULE_HIGHLIGHT,
    RULE_ACTION,
    RULE_ALIAS,
    RULE_EVENT,
    RULE_MACRO,
    RULE_TICKER,
    RULE_KINDS
} RuleKind;

enum {
    PATTERN_KINDS = RULE_ACTION + 1,
    CLASS_LIMIT = 1000
};

typedef struct {
    const char *name;
    bool on, pack_loaded;
    bool killed;              // and so free for another name
    unsigned assignments;     // the `#class NAME assign` and `read` under way
    GTree *rules[RULE_KINDS]; // by key
} RuleClass;

typedef struct {
    uint64_t fires, timed_fires;
    Micros time;          // of the timed ones
    uint64_t probed_runs; // of the pattern, which were made by #stats itself
} RuleCost;

typedef struct Rule {
    RuleKind kind;
    char *key;        // the pattern as it was written, or a name
    Pattern *pattern; // NULL for the kinds that have a name
    Condition condition;
    Script *script;           // the commands, replacement or colours; NULL for gags and prompts
    TriggerFunction function; // in place of a script
    void *data;
    const bool *on; // what a function follows, or NULL
    Paint paint;    // a highlight's
    double priority;
    unsigned shots;             // how often it may still fire; 0 for no limit
    Micros until;               // 0 for ever
    Micros interval, next_tick; // a ticker's
    Rules *owner;
    const RuleClass *class; // NULL with a function
    PatternEntry *entry;
    uint64_t serial;
    uint64_t fired_early; // on which line
    bool ran_away;
    RuleCost cost;
} Rule;

typedef struct Display Display;

// What the commands around a definition ask of it.
typedef struct {
    RuleClass *class; // or NULL
    unsigned shots;
} Terms;

struct Rules {
    Session *session;
    GPtrArray *classes;
    GPtrArray *open_classes; // the last takes new definitions
    Terms terms;
    GHashTable *triggers; // the rules that call a function
    unsigned counts[RULE_KINDS];
    uint64_t made;
    // Each kind's patterns of one line, then the actions of two lines, three and so on. Made when
    // first needed.
    PatternSet *sets[PATTERN_KINDS + LINES_LIMIT - 1];
    GPtrArray *prompts;  // few, and tried at several places in a line, so they need no index
    GPtrArray *messages; // the events for GMCP and MSDP
    GTree *schedule;     // the rules that tick or expire, soonest first
    Display *display;    // made when first needed
    unsigned spanning;   // actions of several lines; while there are any,
    GString *recent;     // the last lines, each after a line feed
    GString *captured;   // kept only to reuse its memory
    uint64_t line_number;
    GPtrArray *samples; // some of the lines, for #stats
    uint64_t next_sample;
    Rule *timed; // whose commands are being timed; NULL once it is gone
};

// rules.c
Rules *rules_new(Session *session);
void rules_free(Rules *rules);
// Letter case does not matter. NULL if there is none.
RuleClass *rules_find_class(const Rules *rules, const char *name);
// Made if need be. It lives as long as the session.
RuleClass *rules_class(Rules *rules, const char *name);
// RuleClass pointers, the user's first.
const GPtrArray *rules_classes(const Rules *rules);
// Takes over the key, the pattern and the script, and replaces the class's rule with that key.
void rules_add(Rules *rules, RuleClass *class, Rule fields);
void rules_clear_class(RuleClass *class);
const char *rule_kind_name(RuleKind kind);
// NULL if it is in none.
PatternSet *rule_set(const Rule *rule);
// The rules with a pattern, in the order in which they see a line. The caller frees the array.
GPtrArray *rules_with_patterns(const Rules *rules);
// Counts a firing, and frees the rule if that was its last.
void rule_spend(Rule *rule);
void rule_report_runaway(Rule *rule);
// From the first class that is on and has it. NULL if none has.
const Script *rules_find_script(const Rules *rules, RuleKind kind, const char *name);
const Script *rules_find_alias(const Rules *rules, const char *name);
// Queues the handlers of the event that captures[0] names.
void rules_queue_event(Rules *rules, const ScriptCapture *captures, unsigned count);
// When a rule next ticks or expires.
Micros rules_deadline(const Rules *rules);
void rules_run_due(Rules *rules);

// firing.c
Scope *rules_scope_of_match(Rules *rules, Scope *outer, const Match *match);
// For a PatternVisitor: the match that meets the rule's condition, perhaps put in `room`, or NULL.
const Match *rule_accept(Rule *rule, Subject subject, const Match *match, Match *room);
bool rules_gag(Rules *rules, Subject subject);
void rules_run_actions(Rules *rules, Subject subject);
// For an unfinished line. What fires now does not fire again when that line ends.
void rules_run_actions_early(Rules *rules, const Line *line);
// The unfinished line is gone without rules_run_actions.
void rules_end_line(Rules *rules);
// The length of the prompt that `text` starts with, or 0. An unfinished line is also a prompt if a
// pattern matches up to its end.
size_t rules_prompt_length(Rules *rules, const char *text, size_t length, bool unfinished);
// The last `count` lines of a text in which each comes after a line feed.
Span last_lines(const GString *text, unsigned count);

// display.c
void display_free(Display *display);
// The line as the player is to see it, valid until the next call. A preview is no firing.
const Line *rules_display(Rules *rules, Subject subject, bool preview);

// messages.c
bool is_message_name(const char *name);
// `protocol` is "gmcp" or "msdp". `value` may be NULL.
void rules_queue_message(Rules *rules, const char *protocol, const char *name, const json_t *value);

// stats.c
void rules_sample_line(Rules *rules, const Line *line);

// rule_commands.c
// Appends the command that would define the rule, and a line feed.
void rule_write(const Rule *rule, GString *out);
// Shows the user's rules of a kind whose key holds `part`, or all if that is NULL.
void rules_list(const Call *call, RuleKind kind, const char *part);
// Adds a rule with this key, and the call's second argument as its script, on the terms in force.
bool rules_define(const Call *call, Rule fields, const char *key, GError **error);
bool rules_undefine(const Call *call, RuleKind kind, const char *key, GError **error);

// class_commands.c
// The class that `#class` has opened or assigned, or NULL.
RuleClass *rules_chosen_class(const Rules *rules);
// What the enclosing #for and #into ask for.
Lease call_lease(const Call *call);
// The class that the call's definitions go to. NULL on error.
RuleClass *call_class(const Call *call, GError **error);
bool class_is_kill_word(const char *word);

extern const Command class_commands[], stats_commands[], trial_commands[];
