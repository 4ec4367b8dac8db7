#include "syntax.h"

#include <glib.h>
#include <string.h>

Span span_of(const char *text) {
    return (Span){text, text + strlen(text)};
}

bool span_is_empty(Span span) {
    return span.start == span.end;
}

char *span_copy(Span span) {
    return g_strndup(span.start, span.end - span.start);
}

unsigned span_line_breaks(Span span) {
    unsigned count = 0;
    for (const char *at = span.start; at < span.end; at++)
        count += *at == '\n';
    return count;
}

// A backslash hides the character after it, though not a line end.
static const char *step(const char *at, const char *end) {
    return at + (*at == '\\' && at + 1 < end && at[1] != '\n' ? 2 : 1);
}

static const char *skip_blanks(const char *at, const char *end) {
    while (at < end && g_ascii_isspace(*at))
        at++;
    return at;
}

// NULL if the brace at `open` is never closed.
static const char *closing_brace(const char *open, const char *end) {
    size_t depth = 0;
    for (const char *at = open; at < end; at = step(at, end)) {
        if (*at == '{')
            depth++;
        else if (*at == '}' && --depth == 0)
            return at;
    }
    return NULL;
}

// Past one character or one whole group. A group that is never closed runs to the end.
static const char *step_over_group(const char *at, const char *end) {
    if (*at != '{')
        return step(at, end);
    const char *close = closing_brace(at, end);
    return close ? close + 1 : end;
}

const char *syntax_lone_brace(Span text) {
    for (const char *at = text.start; at < text.end; at = step_over_group(at, text.end)) {
        if (*at == '}' || (*at == '{' && !closing_brace(at, text.end)))
            return at;
    }
    return NULL;
}

bool syntax_is_left_open(Span text) {
    const char *lone;
    while ((lone = syntax_lone_brace(text)) && *lone == '}')
        text.start = lone + 1;
    return lone != NULL;
}

Span syntax_trim(Span text) {
    text.start = skip_blanks(text.start, text.end);
    while (text.end > text.start && g_ascii_isspace(text.end[-1]))
        text.end--;
    return text;
}

Span syntax_unwrap(Span text) {
    text = syntax_trim(text);
    if (!span_is_empty(text) && *text.start == '{' &&
        closing_brace(text.start, text.end) == text.end - 1)
        return (Span){text.start + 1, text.end - 1};
    return text;
}

bool syntax_next_statement(Span *rest, Span *statement) {
    const char *start = rest->start, *end = rest->end;
    while (start < end && (*start == ';' || g_ascii_isspace(*start)))
        start++;
    const char *at = start;
    while (at < end && *at != ';') {
        if (*at == '\n') {
            // A #command's next argument may open on a later line.
            const char *next = skip_blanks(at, end);
            if (*start != '#' || next == end || *next != '{')
                break;
            at = next;
        }
        at = step_over_group(at, end);
    }
    rest->start = at;
    *statement = syntax_trim((Span){start, at});
    return start < end;
}

bool syntax_next_word(Span *rest, Span *word) {
    const char *start = skip_blanks(rest->start, rest->end), *at = start;
    if (start == rest->end)
        return false;
    do
        at = step_over_group(at, rest->end);
    while (*start != '{' && at < rest->end && !g_ascii_isspace(*at));
    rest->start = at;
    *word = syntax_unwrap((Span){start, at});
    return true;
}
