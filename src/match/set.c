#include "wend/match/set.h"

#include "index.h"
#include "needs.h"

#include <stdlib.h>

enum {
    FEW = 32
};

struct PatternEntry {
    Pattern *pattern;
    void *owner;
    double priority;
    uint64_t serial;
    uint64_t runs;
    GPtrArray *needs; // the literals that it is indexed under, or NULL
    const bool *on;   // or NULL
    bool removed;
};

struct PatternSet {
    GHashTable *entries;
    LiteralIndex *index;
    GPtrArray *unindexed;
    uint64_t next_serial;
    GPtrArray *found; // the index's answer, kept only to reuse its memory
    // The entries to run, a stretch for each pattern_set_match under way. While there are any,
    // removed entries wait in `retired`.
    PatternEntry **candidates;
    size_t candidate_count, candidate_room;
    GPtrArray *retired;
};

static void entry_free(void *data) {
    PatternEntry *entry = data;
    pattern_unref(entry->pattern);
    g_free(entry);
}

PatternSet *pattern_set_new(void) {
    PatternSet *set = g_new(PatternSet, 1);
    *set = (PatternSet){
        .entries = g_hash_table_new(NULL, NULL),
        .index = literal_index_new(),
        .unindexed = g_ptr_array_new(),
        .found = g_ptr_array_new(),
        .retired = g_ptr_array_new_with_free_func(entry_free),
    };
    return set;
}

void pattern_set_free(PatternSet *set) {
    if (!set)
        return;
    for (GList *left = g_hash_table_get_keys(set->entries); left;
         left = g_list_delete_link(left, left))
        pattern_set_remove(set, left->data);
    g_hash_table_unref(set->entries);
    literal_index_free(set->index);
    g_ptr_array_unref(set->unindexed);
    g_ptr_array_unref(set->found);
    g_free(set->candidates);
    g_ptr_array_unref(set->retired);
    g_free(set);
}

size_t pattern_set_size(const PatternSet *set) {
    return g_hash_table_size(set->entries);
}

uint64_t pattern_entry_runs(const PatternEntry *entry) {
    return entry->runs;
}

static bool comes_before(const PatternEntry *a, const PatternEntry *b) {
    return a->priority != b->priority ? a->priority < b->priority : a->serial < b->serial;
}

static int compare_entries(const void *a, const void *b) {
    const PatternEntry *first = *(PatternEntry *const *)a, *second = *(PatternEntry *const *)b;
    return first == second ? 0 : comes_before(first, second) ? -1 : 1;
}

// Most lines have a handful of candidates, which qsort is slow to start on.
static void sort_entries(PatternEntry **entries, size_t count) {
    if (count > FEW) {
        qsort((void *)entries, count, sizeof(PatternEntry *), compare_entries);
        return;
    }
    for (size_t i = 1; i < count; i++) {
        PatternEntry *entry = entries[i];
        size_t place = i;
        for (; place > 0 && comes_before(entry, entries[place - 1]); place--)
            entries[place] = entries[place - 1];
        entries[place] = entry;
    }
}

// A space is in most lines: how a line starts tells more.
static GPtrArray *choose_needs(const PatternSet *set, const Pattern *pattern) {
    GPtrArray *needs = pattern_needs(pattern_source(pattern), literal_index_cost, set->index);
    for (unsigned i = 0; needs && pattern_limits_start(pattern) && i < needs->len; i++) {
        if (g_str_equal(needs->pdata[i], " "))
            g_clear_pointer(&needs, g_ptr_array_unref);
    }
    return needs;
}

void pattern_entry_follow(PatternEntry *entry, const bool *on) {
    entry->on = on;
}

PatternEntry *pattern_set_add(PatternSet *set, Pattern *pattern, double priority, void *owner) {
    PatternEntry *entry = g_new(PatternEntry, 1);
    *entry = (PatternEntry){
        .pattern = pattern_ref(pattern),
        .owner = owner,
        .priority = priority,
        .serial = set->next_serial++,
        .needs = choose_needs(set, pattern),
    };
    g_hash_table_add(set->entries, entry);
    if (entry->needs) {
        for (unsigned i = 0; i < entry->needs->len; i++)
            literal_index_add(set->index, entry->needs->pdata[i], entry);
    } else {
        g_ptr_array_add(set->unindexed, entry);
    }
    return entry;
}

void pattern_set_remove(PatternSet *set, PatternEntry *entry) {
    g_hash_table_remove(set->entries, entry);
    if (entry->needs) {
        for (unsigned i = 0; i < entry->needs->len; i++)
            literal_index_remove(set->index, entry->needs->pdata[i], entry);
        g_ptr_array_unref(entry->needs);
    } else {
        g_ptr_array_remove(set->unindexed, entry);
    }
    entry->removed = true;
    if (set->candidate_count > 0)
        g_ptr_array_add(set->retired, entry);
    else
        entry_free(entry);
}

// Returns how many of the entries may match, going by the text's first byte.
static size_t copy_possible(const GPtrArray *entries, const char *text, size_t length,
                            PatternEntry **to) {
    size_t count = 0;
    for (unsigned i = 0; i < entries->len; i++) {
        to[count] = entries->pdata[i];
        count += pattern_may_match(to[count]->pattern, text, length);
    }
    return count;
}

// Pushes what the index finds and the unindexed entries, in visiting order. Some come twice.
static void push_candidates(PatternSet *set, const char *text, size_t length) {
    GPtrArray *found = set->found;
    if (pattern_set_size(set) > set->unindexed->len)
        literal_index_search(set->index, text, length, found);
    const size_t needed = set->candidate_count + found->len + set->unindexed->len;
    if (needed == set->candidate_count)
        return;
    if (set->candidate_room < needed) {
        set->candidate_room = 2 * needed;
        set->candidates = g_renew(PatternEntry *, set->candidates, set->candidate_room);
    }
    PatternEntry **pushed = set->candidates + set->candidate_count;
    size_t count = copy_possible(found, text, length, pushed);
    count += copy_possible(set->unindexed, text, length, pushed + count);
    sort_entries(pushed, count);
    set->candidate_count += count;
    g_ptr_array_set_size(found, 0);
}

void pattern_set_match(PatternSet *set, const char *text, size_t length, PatternVisitor visit,
                       void *data) {
    const size_t first = set->candidate_count;
    push_candidates(set, text, length);
    const size_t end = set->candidate_count;
    if (first == end)
        return;
    for (size_t i = first; i < end; i++) {
        PatternEntry *entry = set->candidates[i];
        if (entry->removed || (i > first && entry == set->candidates[i - 1]) ||
            (entry->on && !*entry->on))
            continue;
        entry->runs++;
        Match match;
        MatchResult result = pattern_match(entry->pattern, text, length, &match);
        if (result != MATCH_NONE &&
            !visit(entry->owner, result == MATCH_FOUND ? &match : NULL, data))
            break;
    }
    set->candidate_count = first;
    if (first == 0 && set->retired->len > 0)
        g_ptr_array_set_size(set->retired, 0);
}
