// A window on a transcript. Scrolled back, it splits so that live text stays in view.
#pragma once

#include "transcript.h"
#include "wrap.h"

// A byte of a line, and so the row that holds it at any width.
typedef struct {
    LineNumber line;
    size_t offset;
} TextPlace;

// Start with `transcript` set and the rest zero, and set the size before each use.
typedef struct {
    Transcript *transcript;
    Wrapping wrapping;
    int height;
    bool scrolled;
    TextPlace place; // the last row above the split
} TextView;

// Back in time for a negative number. Reaching the live text ends the split.
void text_view_scroll(TextView *view, int rows);
// The rows to scroll for one page.
int text_view_page(const TextView *view);
void text_view_draw(const TextView *view, Canvas canvas);
