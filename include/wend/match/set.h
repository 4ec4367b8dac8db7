// Which of thousands of patterns match a line. An index of the literal text that each pattern
// needs picks the few that are worth running.
#pragma once

#include "wend/match/pattern.h"

typedef struct PatternSet PatternSet;
typedef struct PatternEntry PatternEntry;

// Called with an entry's `owner`. `match` is NULL if its pattern ran away on this text. Return
// false to stop. It may match the set again, and add or remove any entry: one that is removed is
// not visited afterwards, and one that is added waits for the next text.
typedef bool (*PatternVisitor)(void *owner, const Match *match, void *data);

PatternSet *pattern_set_new(void);
void pattern_set_free(PatternSet *set);
size_t pattern_set_size(const PatternSet *set);

// Takes a reference of its own. Lower priorities are visited first, and equal ones as added.
PatternEntry *pattern_set_add(PatternSet *set, Pattern *pattern, double priority, void *owner);
// While `*on` is false the entry is neither run nor visited. `on` outlives the entry.
void pattern_entry_follow(PatternEntry *entry, const bool *on);
void pattern_set_remove(PatternSet *set, PatternEntry *entry);

void pattern_set_match(PatternSet *set, const char *text, size_t length, PatternVisitor visit,
                       void *data);

// How many texts the index could not rule out, so that the pattern had to run.
uint64_t pattern_entry_runs(const PatternEntry *entry);
