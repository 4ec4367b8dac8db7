// Finds plain text, in any letter case, in what a view shows, and scrolls the view to it.
#pragma once

#include "text_view.h"

typedef enum {
    SEARCH_HERE, // the match that the view is at if it still is one, or else an older one
    SEARCH_OLDER,
    SEARCH_NEWER
} SearchDirection;

// The search starts again from `from`. An empty text ends it.
void text_search_set(TextView *view, const char *text, TextPlace from);
// False, and nothing moves, if there is no such match.
bool text_search_step(TextView *view, SearchDirection direction);
