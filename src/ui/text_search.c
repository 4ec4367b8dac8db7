#include "text_search.h"

void text_search_set(TextView *view, const char *text, TextPlace from) {
    g_clear_pointer(&view->sought, pattern_unref);
    view->match = from;
    if (!*text)
        return;
    g_autofree char *literal = g_regex_escape_string(text, -1);
    g_autofree char *source = g_strconcat("(?i)", literal, NULL);
    view->sought = pattern_new(source, NULL);
}

// Of the matches that start from `least` to `most`, the first or the last. SIZE_MAX for none.
static size_t find_in_line(const TextView *view, LineNumber number, size_t least, size_t most,
                           bool first) {
    Line line = transcript_line(view->transcript, number);
    size_t found = SIZE_MAX;
    Match match;
    for (MatchResult result = pattern_match(view->sought, line.text, line.length, &match);
         result == MATCH_FOUND && match.groups[0].start <= most;
         result = pattern_match_next(view->sought, &match)) {
        if (match.groups[0].start < least)
            continue;
        found = match.groups[0].start;
        if (first)
            break;
    }
    return found;
}

bool text_search_step(TextView *view, SearchDirection direction) {
    LineNumber first = transcript_first(view->transcript), end = transcript_end(view->transcript);
    TextPlace from = view->match;
    bool newer = direction == SEARCH_NEWER;
    if (direction == SEARCH_OLDER)
        from = from.offset ? (TextPlace){from.line, from.offset - 1}
                           : (TextPlace){from.line - 1, SIZE_MAX};
    else if (newer)
        from = from.offset < SIZE_MAX ? (TextPlace){from.line, from.offset + 1}
                                      : (TextPlace){from.line + 1, 0};
    for (LineNumber number = newer ? MAX(from.line, first) : MIN(from.line, end - 1);
         view->sought && number >= first && number < end; number += newer ? 1 : -1) {
        bool partly = number == from.line;
        size_t offset = find_in_line(view, number, partly && newer ? from.offset : 0,
                                     partly && !newer ? from.offset : SIZE_MAX, newer);
        if (offset != SIZE_MAX) {
            view->match = (TextPlace){number, offset};
            text_view_reveal(view, view->match);
            return true;
        }
    }
    return false;
}
