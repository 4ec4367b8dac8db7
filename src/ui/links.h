// Web addresses in text. A link is only ever the address that the player sees.
#pragma once

#include <glib.h>

#include "wend/text/line.h"

// A cell that is part of a link has a number from 1 in its style's flags, above the attributes.
enum {
    LINK_SHIFT = 16
};

typedef struct {
    size_t start, end;
} TextSpan;

// Finds the first http or https address at or after `from`. It is all printable ASCII.
bool link_find(const char *text, size_t from, TextSpan *link);
// Adds an address to a frame's `links` (of char *), and returns the flags for its cells.
uint32_t link_register(GPtrArray *links, const char *text, TextSpan link);
