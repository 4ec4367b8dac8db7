// Select Graphic Rendition (ECMA-48 8.3.117, with the colours of ITU T.416 and xterm), both ways.
#pragma once

#include "wend/text/line.h"

#include <glib.h>

enum {
    PARAMETER_LIMIT = 32
};

// The numbers of a control sequence. An omitted one is 0.
typedef struct {
    unsigned count;
    uint16_t values[PARAMETER_LIMIT];
    bool after_colon[PARAMETER_LIMIT];
} Parameters;

void sgr_apply(const Parameters *parameters, Style *style);
// Appends the escape that selects `style` whatever was selected before.
void sgr_append(Style style, GString *out);

static inline bool style_equal(Style a, Style b) {
    return a.foreground == b.foreground && a.background == b.background && a.flags == b.flags;
}
