// A window on a transcript. Scrolled back, it splits so that live text stays in view.
#pragma once

#include "transcript.h"
#include "wend/match/pattern.h"
#include "wrap.h"

// A byte of a line, and so the row that holds it at any width.
typedef struct {
    LineNumber line;
    size_t offset;
} TextPlace;
#define TEXT_NEWEST ((TextPlace){INT64_MAX, SIZE_MAX})

// Start with `transcript` set and the rest zero, and set the size before each use.
typedef struct {
    Transcript *transcript;
    Wrapping wrapping;
    int height;
    bool scrolled;
    TextPlace place; // the last row above the split
    bool unsplit;    // scrolled back, it shows no live text

    GPtrArray *links; // where drawing registers addresses, or NULL
    Pattern *sought;  // its matches are lit; or NULL
    TextPlace match;  // the one that the search has come to
} TextView;

// Back in time for a negative number. Reaching the live text ends the split.
void text_view_scroll(TextView *view, int rows);
// Scrolls the place into view, unless it is there already.
void text_view_reveal(TextView *view, TextPlace place);
// The rows to scroll for one page.
int text_view_page(const TextView *view);
void text_view_draw(const TextView *view, Canvas canvas);
