// Colours as a player names them: `bold red on blue`, `#ff8800`, or TinTin++'s `<118>` and `<fca>`.
#pragma once

#include "wend/base/error.h"
#include "wend/text/line.h"

// A change to a style. What it does not name stays as it was.
typedef struct {
    Style style;
    bool has_foreground, has_background;
    bool resets, darkens;
} Paint;

bool paint_parse(const char *words, Paint *paint, GError **error);
Style paint_over(const Paint *paint, Style style);
// Whether text in this style is what the paint names. Games make a colour bright either with bold
// or with one of the colours 8 to 15, so those count as the same.
bool paint_describes(const Paint *paint, Style style);
