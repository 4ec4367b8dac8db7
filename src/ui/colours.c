#include "colours.h"

#include <glib.h>

enum {
    BRIGHT = 8,
    CUBE = 16,
    GREYS = 232
};

static int channel(int rgb, int which) {
    return rgb >> (16 - 8 * which) & 0xFF;
}

// xterm's palette.
static int index_rgb(int index) {
    static const int named[CUBE] = {0x000000, 0xCD0000, 0x00CD00, 0xCDCD00, 0x0000EE, 0xCD00CD,
                                    0x00CDCD, 0xE5E5E5, 0x7F7F7F, 0xFF0000, 0x00FF00, 0xFFFF00,
                                    0x5C5CFF, 0xFF00FF, 0x00FFFF, 0xFFFFFF};
    static const int levels[6] = {0, 95, 135, 175, 215, 255};
    if (index < CUBE)
        return named[index];
    if (index >= GREYS)
        return (8 + 10 * (index - GREYS)) * 0x010101;
    index -= CUBE;
    return levels[index / 36] << 16 | levels[index / 6 % 6] << 8 | levels[index % 6];
}

static int distance(int first, int second) {
    int sum = 0;
    for (int i = 0; i < 3; i++) {
        int difference = channel(first, i) - channel(second, i);
        sum += difference * difference;
    }
    return sum;
}

static int nearest_of_256(int rgb) {
    int cube = 0, sum = 0;
    for (int i = 0; i < 3; i++) {
        int value = channel(rgb, i);
        cube = cube * 6 + (value < 48 ? 0 : MAX(1, (value - 35) / 40));
        sum += value;
    }
    int grey = GREYS + CLAMP((sum / 3 - 3) / 10, 0, 23);
    cube += CUBE;
    return distance(rgb, index_rgb(grey)) < distance(rgb, index_rgb(cube)) ? grey : cube;
}

// By hue rather than distance, which would turn every soft colour grey.
static int nearest_of_16(int rgb) {
    int high = 0, low = 255, hue = 0;
    for (int i = 0; i < 3; i++) {
        high = MAX(high, channel(rgb, i));
        low = MIN(low, channel(rgb, i));
    }
    if (high - low < 40)
        return high < 64 ? 0 : high < 160 ? BRIGHT : high < 240 ? 7 : BRIGHT + 7;
    for (int i = 0; i < 3; i++)
        if (2 * channel(rgb, i) >= high + low)
            hue |= 1 << i;
    return high > 230 ? hue + BRIGHT : hue;
}

static Colour fitted(Colour colour, int colours) {
    if (colour == COLOUR_DEFAULT || colours < BRIGHT)
        return COLOUR_DEFAULT;
    int value = (int)(colour & 0xFFFFFF);
    if (colours >= DIRECT_COLOURS || (COLOUR_IS_INDEX(colour) && value < MAX(colours, CUBE)))
        return colour;
    int rgb = COLOUR_IS_INDEX(colour) ? index_rgb(value) : value;
    return COLOUR_INDEX(colours >= 256 ? nearest_of_256(rgb) : nearest_of_16(rgb));
}

Style style_for_terminal(Style style, int colours) {
    if (style.flags & STYLE_BOLD && COLOUR_IS_INDEX(style.foreground) &&
        style.foreground < COLOUR_INDEX(BRIGHT))
        style.foreground += BRIGHT;
    style.foreground = fitted(style.foreground, colours);
    style.background = fitted(style.background, colours);
    if (colours < CUBE && style.foreground >= COLOUR_INDEX(BRIGHT)) {
        style.foreground -= BRIGHT;
        style.flags |= STYLE_BOLD;
    }
    if (colours < CUBE && style.background >= COLOUR_INDEX(BRIGHT))
        style.background -= BRIGHT;
    return style;
}
