// The literal text that a line must hold for a pattern to match it.
#pragma once

#include <glib.h>

// What it costs to index a pattern under this literal. Lower is better.
typedef unsigned (*LiteralCost)(const char *literal, const void *data);

// The cheapest list of strings such that every text that `source` matches holds one of them, but
// for the case of ASCII letters. It may be ANY_WIDE, or a run of ANY_DIGIT. NULL if none is known.
// `source` is a pattern that compiles.
GPtrArray *pattern_needs(const char *source, LiteralCost cost, const void *data);
