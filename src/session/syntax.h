// Cuts command text into statements and words. Only text that the user wrote comes here.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char *start, *end;
} Span;

Span span_of(const char *text);
bool span_is_empty(Span span);
char *span_copy(Span span);
unsigned span_line_breaks(Span span);

// The first brace that has no partner, or NULL.
const char *syntax_lone_brace(Span text);
// Whether some { is never closed.
bool syntax_is_left_open(Span text);
// These take the next piece off the front of *rest, and return false when none is left.
bool syntax_next_statement(Span *rest, Span *statement);
// A word loses the braces that group it.
bool syntax_next_word(Span *rest, Span *word);
// Without the blanks around it.
Span syntax_trim(Span text);
// Trimmed, and without its braces if it is one group.
Span syntax_unwrap(Span text);
