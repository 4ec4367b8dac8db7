// Coloured lines as HTML.
#pragma once

#include <glib.h>

#include "wend/text/line.h"

#define HTML_INK "#cccccc"
#define HTML_PAPER "#000000"
// Nothing is closed, so that a log can be added to and is whole wherever it ends.
#define HTML_OPENING                                                                               \
    "<!DOCTYPE html>\n<meta charset=\"utf-8\">\n<title>wend log</title>\n"                         \
    "<body style=\"color:" HTML_INK ";background:" HTML_PAPER "\">\n"                              \
    "<pre style=\"white-space:pre-wrap\">\n"

// Without a line end.
void line_append_html(const Line *line, GString *out);
