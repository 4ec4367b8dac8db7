// How many terminal columns text takes.
#pragma once

#include <stddef.h>
#include <stdint.h>

// The columns of characters such as ┌─│●★, which Chinese games take to be wide.
typedef enum {
    AMBIGUOUS_NARROW = 1,
    AMBIGUOUS_WIDE = 2
} AmbiguousWidth;

// 0 (a combining mark), 1 or 2. A tab counts as 1: expanding it is up to whoever draws it.
int char_columns(uint32_t character, AmbiguousWidth ambiguous);
// `text` is valid UTF-8.
size_t text_columns(const char *text, size_t length, AmbiguousWidth ambiguous);
