// Text on its way to a terminal or a log.
#pragma once

#include "wend/text/line.h"

#include <glib.h>

// A copy of any string that is safe to print on one line: bad bytes become U+FFFD, tabs and line
// feeds become spaces, and other control characters are dropped. The caller frees it.
char *text_printable(const char *untrusted);

// Appends the line with SGR escapes, ending in the plain style and without a line end.
void line_append_ansi(const Line *line, GString *out);

// Bytes `start` up to `end` of a line, with their colours. It lives in `text` and `runs` (an array
// of StyleRun), which are overwritten.
Line line_slice(const Line *line, size_t start, size_t end, GString *text, GArray *runs);
