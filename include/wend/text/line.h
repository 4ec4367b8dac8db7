// A line of text and its colours, kept apart so that patterns see the text alone.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The terminal's default, one of its 256 colours, or RGB. Bold does not change the index.
typedef uint32_t Colour;
#define COLOUR_DEFAULT ((Colour)0)
#define COLOUR_INDEX(index) ((Colour)(1U << 24 | (index)))
#define COLOUR_RGB(r, g, b) ((Colour)(2U << 24 | (r) << 16 | (g) << 8 | (b)))
#define COLOUR_IS_INDEX(colour) ((colour) >> 24 == 1)
#define COLOUR_IS_RGB(colour) ((colour) >> 24 == 2)

enum {
    STYLE_BOLD = 1 << 0,
    STYLE_DIM = 1 << 1,
    STYLE_ITALIC = 1 << 2,
    STYLE_UNDERLINE = 1 << 3,
    STYLE_BLINK = 1 << 4,
    STYLE_REVERSE = 1 << 5,
    STYLE_STRIKE = 1 << 6,
};

typedef struct {
    Colour foreground, background;
    uint32_t flags;
} Style;

// A style holds from the byte at `start` up to the next run. Text before the first run is plain.
typedef struct {
    uint32_t start;
    Style style;
} StyleRun;

// Borrowed: valid only during the call that it is passed to.
typedef struct {
    const char *text; // valid UTF-8, NUL-terminated, no control character but tab
    size_t length;
    const StyleRun *runs;
    size_t run_count;
} Line;

Style line_style_at(const Line *line, size_t offset);
