// What each trigger costs. Matching is never timed while playing: a few lines are kept, and #stats
// times each pattern on those of them that the index would hand it.
#include "rules.h"

#include <inttypes.h>

enum {
    SAMPLES = 128,
    SAMPLE_STRIDE = 509, // lines; a prime, so as not to fall in step with the game
    LONGEST_SAMPLE = 4096,
    TRIALS = 24,    // lines that one pattern is timed on
    REPEATS = 64,   // a match is quicker than the clock, so it is repeated so often at most,
    TRIAL_TIME = 4, // or for so many microseconds
    ROWS = 20,
};

typedef struct {
    Rule *rule;
    uint64_t runs, runs_seen;
    unsigned trials;
    double trial_time, total; // microseconds
} Row;

void rules_sample_line(Rules *rules, const Line *line) {
    GPtrArray *samples = rules->samples;
    if (!rules->session->host.clock) {
        rules->next_sample = UINT64_MAX;
        return;
    }
    rules->next_sample = rules->line_number + (samples->len < SAMPLES ? 1 : SAMPLE_STRIDE);
    if (line->length > LONGEST_SAMPLE)
        return;
    if (samples->len == SAMPLES)
        g_ptr_array_remove_index(samples, 0);
    g_ptr_array_add(samples, g_strndup(line->text, line->length));
}

static void run_trial(Row *row, Span text) {
    Micros (*clock)(void) = row->rule->owner->session->host.clock;
    const Micros start = clock();
    Micros taken = 0;
    unsigned done = 0;
    while (done < REPEATS && taken < TRIAL_TIME) {
        for (const unsigned goal = MAX(2 * done, 1); done < goal; done++)
            pattern_match(row->rule->pattern, text.start, text.end - text.start, NULL);
        taken = clock() - start;
    }
    row->trial_time += (double)taken / done;
    row->trials++;
}

static bool pass_by(G_GNUC_UNUSED void *rule, G_GNUC_UNUSED const Match *match,
                    G_GNUC_UNUSED void *data) {
    return true;
}

static void try_sample(const Rules *rules, Span text, GArray *rows) {
    for (unsigned i = 0; i < G_N_ELEMENTS(rules->sets); i++) {
        if (rules->sets[i])
            pattern_set_match(rules->sets[i], text.start, text.end - text.start, pass_by, NULL);
    }
    for (unsigned i = 0; i < rows->len; i++) {
        Row *row = &g_array_index(rows, Row, i);
        const uint64_t runs = pattern_entry_runs(row->rule->entry);
        if (runs > row->runs_seen && row->runs > 0 && row->trials < TRIALS)
            run_trial(row, text);
        row->rule->cost.probed_runs += runs - row->runs_seen;
        row->runs_seen = runs;
    }
}

static void estimate(const Rules *rules, GArray *rows) {
    const GPtrArray *samples = rules->samples;
    for (unsigned i = samples->len; i-- > 0;)
        try_sample(rules, span_of(samples->pdata[i]), rows);
    for (unsigned i = 0; i < rows->len; i++) {
        Row *row = &g_array_index(rows, Row, i);
        const RuleCost *cost = &row->rule->cost;
        if (row->runs > 0 && row->trials == 0 && samples->len > 0)
            run_trial(row, span_of(samples->pdata[samples->len - 1]));
        row->total = row->trial_time / MAX(row->trials, 1) * (double)row->runs +
                     (double)cost->time / (double)MAX(cost->timed_fires, 1) * (double)cost->fires;
    }
}

static int compare_rows(const void *first, const void *second) {
    const Row *a = first, *b = second;
    if (a->total != b->total)
        return a->total > b->total ? -1 : 1;
    return (a->runs < b->runs) - (a->runs > b->runs);
}

static void append_row(const Row *row, GString *out) {
    const Rule *rule = row->rule;
    g_string_append_printf(out, "%8.3f %8" PRIu64 " %7" PRIu64 "  %s%s {%s}",
                           row->total / MILLISECOND, row->runs, rule->cost.fires,
                           rule->function ? "" : "#",
                           rule->function ? "script" : rule_kind_name(rule->kind), rule->key);
    if (rule->class && rule->class->name)
        g_string_append_printf(out, " in %s", rule->class->name);
    g_string_append(out, rule->ran_away ? " (ran away)\n" : "\n");
}

static bool run_stats(const Call *call, GError **error) {
    const Rules *rules = call->session->rules;
    int most = ROWS;
    if (call->count && !parse_integer(call->words[0], 1, G_MAXINT, &most, error))
        return false;
    g_autoptr(GPtrArray) all = rules_with_patterns(rules);
    g_autoptr(GArray) rows = g_array_new(false, false, sizeof(Row));
    for (unsigned i = 0; i < all->len; i++) {
        Rule *rule = all->pdata[i];
        if (!rule->entry)
            continue;
        const uint64_t runs = pattern_entry_runs(rule->entry);
        const Row row = {.rule = rule, .runs = runs - rule->cost.probed_runs, .runs_seen = runs};
        g_array_append_val(rows, row);
    }
    estimate(rules, rows);
    g_array_sort(rows, compare_rows);
    GString *out = g_string_new(NULL);
    g_string_printf(out, "Triggers: %u. Lines: %" PRIu64 ". Times are estimates.\n%8s %8s %7s\n",
                    rows->len, rules->line_number - 1, "ms", "tried", "fired");
    for (unsigned i = 0; i < MIN(rows->len, (unsigned)most); i++)
        append_row(&g_array_index(rows, Row, i), out);
    session_show_listing(call->session, out, "");
    return true;
}

const Command stats_commands[] = {
    {.name = "stats",
     .usage = "[COUNT]",
     .summary = "Show what the triggers have cost, the dearest first",
     .help = "It shows 20, or COUNT. A pattern is tried only on lines that hold its plain text, so "
             "one that is tried far more often than it fires needs more of that.",
     .example = "#stats 5",
     .most = 1,
     .run = run_stats},
    {0},
};
