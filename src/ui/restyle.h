// Marks links and the matches of a search in a line that is about to be drawn.
#pragma once

#include "links.h"
#include "wend/match/pattern.h"

typedef struct {
    GPtrArray *links; // the frame's; NULL leaves addresses as plain text
    Pattern *sought;  // or NULL
    size_t chosen;    // where the match that the search has come to starts, or SIZE_MAX
} Marks;

// The same text. Its runs may lie in `runs` (of StyleRun), which is overwritten.
Line restyle_line(Line line, Marks marks, GArray *runs);
