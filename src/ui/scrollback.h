// Stored lines, packed and unwrapped. Lines are numbered from 0 for good, and the oldest are
// forgotten past either limit.
#pragma once

#include "wend/text/line.h"

enum {
    SCROLLBACK_LINES = 100000,
    SCROLLBACK_BYTES = 20 << 20
};

typedef struct Scrollback Scrollback;
typedef int64_t LineNumber;

typedef struct {
    int lines;
    size_t bytes;
} ScrollbackLimits;
#define GAME_SCROLLBACK ((ScrollbackLimits){SCROLLBACK_LINES, SCROLLBACK_BYTES})

Scrollback *scrollback_new(ScrollbackLimits limits);
void scrollback_free(Scrollback *scrollback);
void scrollback_add(Scrollback *scrollback, const Line *line);

// The lines held are those from `first` up to, and not including, `end`.
LineNumber scrollback_first(const Scrollback *scrollback);
LineNumber scrollback_end(const Scrollback *scrollback);
// Valid until the next call of this or scrollback_add.
Line scrollback_line(Scrollback *scrollback, LineNumber number);
