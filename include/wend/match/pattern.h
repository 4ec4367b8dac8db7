// A PCRE2 pattern over UTF-8, where \w, \d and \b know all scripts. Every text must be valid UTF-8.
#pragma once

#include "wend/base/error.h"

#include <stdint.h>

enum {
    PATTERN_GROUP_LIMIT = 99
};

typedef struct Pattern Pattern;

typedef enum {
    MATCH_NONE,
    MATCH_FOUND,
    MATCH_RUNAWAY, // the pattern took too many steps on this text and was stopped
} MatchResult;

// Byte offsets into the text. A group that took no part has CAPTURE_UNSET in both.
typedef struct {
    uint32_t start, end;
} Capture;
#define CAPTURE_UNSET UINT32_MAX

// Borrows the pattern and the text. groups[0] is the whole match.
typedef struct {
    const Pattern *pattern;
    const char *text;
    size_t length;
    unsigned count; // the pattern's groups, plus one
    Capture groups[PATTERN_GROUP_LIMIT + 1];
} Match;

// The error reads "missing closing parenthesis at position 4", counting characters from 1.
Pattern *pattern_new(const char *source, GError **error);
Pattern *pattern_ref(Pattern *pattern);
// Accepts NULL.
void pattern_unref(Pattern *pattern);
const char *pattern_source(const Pattern *pattern);
unsigned pattern_group_count(const Pattern *pattern);
// NULL if the group has no name.
const char *pattern_group_name(const Pattern *pattern, unsigned group);

// `match` may be NULL.
MatchResult pattern_match(Pattern *pattern, const char *text, size_t length, Match *match);
// Replaces a match that this pattern found with the next one in the same text.
MatchResult pattern_match_next(Pattern *pattern, Match *match);

// A copy of a group's text, for g_free; NULL if there is no such group or it took no part.
char *match_group(const Match *match, unsigned group);
char *match_named(const Match *match, const char *name);

// Whether the pattern is anchored, and only some bytes can start a text that it matches.
bool pattern_limits_start(const Pattern *pattern);
// False if the first byte alone rules the text out. Much cheaper than a match.
bool pattern_may_match(const Pattern *pattern, const char *text, size_t length);
