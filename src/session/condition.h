// What a trigger's pattern asks for besides its text. These stand at its start, in the manner of
// PCRE2's own (*UTF): (*prompt), (*line), (*lines 5) and a colour such as (*bold red).
#pragma once

#include "paint.h"
#include "wend/match/pattern.h"

enum {
    LINES_LIMIT = 20 // that one pattern may span
};

typedef struct {
    unsigned lines;
    bool prompts_only, lines_only, has_colour;
    Paint colour;
} Condition;

typedef struct {
    const Line *line;
    bool is_prompt;
} Subject;

// The pattern that follows the conditions. NULL on error.
Pattern *condition_compile(const char *source, Condition *condition, GError **error);
// Whether the condition can turn down a text that the pattern matches.
bool condition_is_choosy(const Condition *condition);
// Moves `match` on to the first occurrence that meets the condition. For a pattern of several
// lines, the subject is the last of them.
MatchResult condition_seek(const Condition *condition, Pattern *pattern, Subject subject,
                           Match *match);
// Fails, showing the PCRE2 form, if the pattern is written with TinTin++'s wildcards.
bool condition_check_dialect(const char *source, GError **error);
