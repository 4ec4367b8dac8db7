#include "sgr.h"

enum {
    FOREGROUND = 30,
    BACKGROUND = 40,
    UNDERLINE_COLOUR = 58,
    // Added to FOREGROUND or BACKGROUND:
    EXTENDED = 8,
    DEFAULT = 9,
    BRIGHT = 60,
    // What follows EXTENDED:
    MODE_RGB = 2,
    MODE_INDEX = 5,
};

static const struct {
    uint32_t flag;
    unsigned on, off;
} attributes[] = {
    {STYLE_BOLD, 1, 22},  {STYLE_DIM, 2, 22},     {STYLE_ITALIC, 3, 23}, {STYLE_UNDERLINE, 4, 24},
    {STYLE_BLINK, 5, 25}, {STYLE_REVERSE, 7, 27}, {STYLE_STRIKE, 9, 29},
};

// Reads "5 N" or "2 R G B", and returns how many values that took. A bad colour changes nothing.
static unsigned read_colour(const uint16_t *values, unsigned count, bool colons, Colour *colour) {
    if (count >= 2 && values[0] == MODE_INDEX) {
        if (values[1] <= 255)
            *colour = COLOUR_INDEX(values[1]);
        return 2;
    }
    if (count >= 4 && values[0] == MODE_RGB) {
        const uint16_t *rgb = values + (colons && count > 4 ? 2 : 1); // past the colour space
        if ((rgb[0] | rgb[1] | rgb[2]) <= 255)
            *colour = COLOUR_RGB(rgb[0], rgb[1], rgb[2]);
        return 4;
    }
    return count;
}

static void apply_code(unsigned code, Style *style) {
    bool bright = code >= FOREGROUND + BRIGHT;
    unsigned digit = code % 10, base = code - digit - (bright ? BRIGHT : 0);
    if (code == 0) {
        *style = (Style){0};
    } else if (base == FOREGROUND || base == BACKGROUND) {
        Colour *colour = base == FOREGROUND ? &style->foreground : &style->background;
        if (digit < EXTENDED)
            *colour = COLOUR_INDEX(digit + (bright ? 8 : 0));
        else if (digit == DEFAULT && !bright)
            *colour = COLOUR_DEFAULT;
    } else if (code == 6) { // rapid
        style->flags |= STYLE_BLINK;
    } else if (code == 21) { // double
        style->flags |= STYLE_UNDERLINE;
    } else {
        for (size_t i = 0; i < G_N_ELEMENTS(attributes); i++) {
            if (code == attributes[i].on)
                style->flags |= attributes[i].flag;
            else if (code == attributes[i].off)
                style->flags &= ~attributes[i].flag;
        }
    }
}

void sgr_apply(const Parameters *parameters, Style *style) {
    for (unsigned i = 0; i < parameters->count;) {
        unsigned code = parameters->values[i++], parts = 0;
        const uint16_t *rest = parameters->values + i;
        while (i + parts < parameters->count && parameters->after_colon[i + parts])
            parts++;
        if (code == FOREGROUND + EXTENDED || code == BACKGROUND + EXTENDED ||
            code == UNDERLINE_COLOUR) {
            Colour unshown;
            Colour *colour = code == UNDERLINE_COLOUR ? &unshown
                             : code < BACKGROUND      ? &style->foreground
                                                      : &style->background;
            if (parts > 0)
                read_colour(rest, parts, true, colour);
            else
                parts = read_colour(rest, parameters->count - i, false, colour);
        } else if (code == 4 && parts > 0 && rest[0] == 0) { // the underline style "none"
            style->flags &= ~STYLE_UNDERLINE;
        } else {
            apply_code(code, style);
        }
        i += parts;
    }
}

static void append_number(unsigned number, GString *out) {
    g_string_append_c(out, ';');
    for (unsigned unit = 100; unit > 0; unit /= 10) {
        if (number >= unit || unit == 1)
            g_string_append_c(out, (char)('0' + number / unit % 10));
    }
}

static void append_colour(Colour colour, unsigned base, GString *out) {
    unsigned index = colour & 0xFF;
    if (COLOUR_IS_RGB(colour)) {
        append_number(base + EXTENDED, out);
        append_number(MODE_RGB, out);
        for (int shift = 16; shift >= 0; shift -= 8)
            append_number(colour >> shift & 0xFF, out);
    } else if (COLOUR_IS_INDEX(colour) && index < 16) {
        append_number(base + index % 8 + (index >= 8 ? BRIGHT : 0), out);
    } else if (COLOUR_IS_INDEX(colour)) {
        append_number(base + EXTENDED, out);
        append_number(MODE_INDEX, out);
        append_number(index, out);
    }
}

void sgr_append(Style style, GString *out) {
    g_string_append(out, "\033[0");
    for (size_t i = 0; i < G_N_ELEMENTS(attributes); i++) {
        if (style.flags & attributes[i].flag)
            append_number(attributes[i].on, out);
    }
    append_colour(style.foreground, FOREGROUND, out);
    append_colour(style.background, BACKGROUND, out);
    g_string_append_c(out, 'm');
}
