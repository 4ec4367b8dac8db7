#include "interpreter.h"

#include <inttypes.h>

enum {
    TIMER_LIMIT = 100000,
    CHAIN_LENGTH_LIMIT = 100,
    CHAIN_SIZE_LIMIT = 10000,
};

// Delays of no time that have come of one another. Shared and counted.
typedef struct {
    unsigned size;
    bool stopped;
} Chain;

typedef struct {
    char *name; // given, or else its number
    uint64_t number;
    Micros due;
    Script *script;
    Chain *chain;   // NULL if it takes time
    unsigned place; // in the chain
} Timer;

struct Timers {
    Session *session;
    GTree *by_time; // Timer is both key and value
    GTree *by_name;
    uint64_t made;
    Chain *chain; // of the delay that is running, or NULL
    unsigned place;
};

static int compare_times(const void *first, const void *second, G_GNUC_UNUSED void *unused) {
    const Timer *a = first, *b = second;
    if (a->due != b->due)
        return a->due < b->due ? -1 : 1;
    return (a->number > b->number) - (a->number < b->number);
}

static void timer_free(void *item) {
    Timer *timer = item;
    script_free(timer->script);
    g_clear_pointer(&timer->chain, g_rc_box_release);
    g_free(timer->name);
    g_free(timer);
}

static bool cancel(Timers *timers, const char *name) {
    const Timer *timer = g_tree_lookup(timers->by_name, name);
    return timer && g_tree_remove(timers->by_time, timer) && g_tree_remove(timers->by_name, name);
}

static const Timer *earliest(const Timers *timers) {
    GTreeNode *node = g_tree_node_first(timers->by_time);
    return node ? g_tree_node_key(node) : NULL;
}

Micros timers_deadline(const Timers *timers) {
    const Timer *timer = earliest(timers);
    return timer ? timer->due : NEVER;
}

void timers_run_due(Timers *timers) {
    Session *session = timers->session;
    const Micros now = context_now(session->context);
    // Those made meanwhile wait for the next call, so a loop of `#delay 0` still lets input in.
    const uint64_t last = timers->made;
    for (const Timer *timer;
         (timer = earliest(timers)) && timer->due <= now && timer->number <= last;) {
        if (!timer->chain || !timer->chain->stopped)
            script_run(session, timer->script, NULL, 0);
        timers->chain = timer->chain ? g_rc_box_acquire(timer->chain) : NULL;
        timers->place = timer->place;
        cancel(timers, timer->name);
        interpreter_run_queued(session->interpreter);
        g_clear_pointer(&timers->chain, g_rc_box_release);
    }
}

static void list(const Timers *timers) {
    const Micros now = context_now(timers->session->context);
    GString *listing = g_string_new(NULL);
    for (GTreeNode *node = g_tree_node_first(timers->by_time); node;
         node = g_tree_node_next(node)) {
        const Timer *timer = g_tree_node_key(node);
        g_string_append_printf(listing, "%s: {%s} in %.1f s\n", timer->name,
                               script_source(timer->script), (double)(timer->due - now) / SECOND);
    }
    session_show_listing(timers->session, listing, "You have no #delay.");
}

static bool extend_chain(Timers *timers, const char *commands, GError **error) {
    Chain *chain = timers->chain;
    if (!chain || (timers->place < CHAIN_LENGTH_LIMIT && ++chain->size < CHAIN_SIZE_LIMIT))
        return true;
    chain->stopped = true;
    return fail(error, "a loop of #delay 0 {%s} was stopped; #ticker repeats commands", commands);
}

static bool run_delay(const Call *call, GError **error) {
    Timers *timers = call->data;
    if (call->count == 0) {
        list(timers);
        return true;
    }
    Micros wait;
    const bool named = call->count == 3;
    if (call->count == 1 || (named && parse_seconds(call->words[0], &wait, NULL)))
        return fail(error, "usage: #delay SECONDS {COMMANDS}, or #delay NAME {COMMANDS} SECONDS");
    if (!parse_seconds(call->words[named ? 2 : 0], &wait, error))
        return false;
    const bool at_once = wait < MILLISECOND;
    if (at_once && !extend_chain(timers, call->words[1], error))
        return false;
    if (named)
        cancel(timers, call->words[0]);
    if (g_tree_nnodes(timers->by_time) >= TIMER_LIMIT)
        return fail(error, "at most %d delays may wait at once", TIMER_LIMIT);
    Timer *timer = g_new0(Timer, 1);
    if (at_once) {
        timer->chain = timers->chain ? g_rc_box_acquire(timers->chain) : g_rc_box_new0(Chain);
        timer->place = timers->chain ? timers->place + 1 : 1;
    }
    timer->number = ++timers->made;
    timer->name = named ? g_strdup(call->words[0]) : g_strdup_printf("%" PRIu64, timer->number);
    timer->due = context_now(call->session->context) + wait;
    timer->script = script_keep(call, 1, error);
    g_tree_insert(timers->by_time, timer, timer);
    g_tree_insert(timers->by_name, timer->name, timer);
    return true;
}

static bool run_undelay(const Call *call, GError **error) {
    Timers *timers = call->data;
    return cancel(timers, call->words[0]) ||
           fail_unknown(error, "delay", call->words[0], timers->by_name);
}

static const Command commands[] = {
    {.name = "delay",
     .usage = "[SECONDS {COMMANDS} | NAME {COMMANDS} SECONDS]",
     .summary = "Run commands once, after a time (a timer)",
     .help = "A delay replaces the one with its NAME. Alone, it lists those that are waiting.",
     .example = "#delay 2.5 {stand;north}",
     .most = 3,
     .verbatim = 1 << 1,
     .run = run_delay},
    {.name = "undelay",
     .usage = "NAME",
     .summary = "Cancel a delay, by its name or the number that #delay lists",
     .example = "#undelay 1",
     .least = 1,
     .most = 1,
     .run = run_undelay},
    {0},
};

Timers *timers_new(Session *session) {
    Timers *timers = g_new(Timers, 1);
    *timers = (Timers){.session = session,
                       .by_time = g_tree_new_with_data(compare_times, NULL),
                       .by_name = g_tree_new_full(compare_keys, NULL, NULL, timer_free)};
    session_add_commands(session, commands, timers);
    return timers;
}

void timers_free(Timers *timers) {
    g_tree_unref(timers->by_time);
    g_tree_unref(timers->by_name);
    g_free(timers);
}
