#include "html.h"

// xterm's 256: sixteen named colours, a cube of six levels, and a ramp of greys.
static uint32_t rgb_of_index(uint32_t index) {
    static const uint32_t named[] = {0x000000, 0xcd0000, 0x00cd00, 0xcdcd00, 0x0000ee, 0xcd00cd,
                                     0x00cdcd, 0xe5e5e5, 0x7f7f7f, 0xff0000, 0x00ff00, 0xffff00,
                                     0x5c5cff, 0xff00ff, 0x00ffff, 0xffffff};
    if (index < 16)
        return named[index];
    if (index >= 232)
        return (8 + 10 * (index - 232)) * 0x010101;
    uint32_t rgb = 0;
    for (uint32_t place = 36; place; place /= 6) {
        const uint32_t level = (index - 16) / place % 6;
        rgb = rgb << 8 | (level ? 55 + 40 * level : 0);
    }
    return rgb;
}

// `otherwise` stands for the default colour, and may be NULL.
static void append_colour(GString *out, const char *property, Colour colour,
                          const char *otherwise) {
    if (colour == COLOUR_DEFAULT && !otherwise)
        return;
    g_string_append(out, property);
    if (colour == COLOUR_DEFAULT) {
        g_string_append(out, otherwise);
    } else {
        const uint32_t rgb = COLOUR_IS_INDEX(colour) ? rgb_of_index(colour & 0xff) : colour;
        g_string_append_c(out, '#');
        for (int shift = 20; shift >= 0; shift -= 4)
            g_string_append_c(out, "0123456789abcdef"[rgb >> shift & 0xf]);
    }
    g_string_append_c(out, ';');
}

static void open_span(GString *out, Style style) {
    static const struct {
        uint32_t flag;
        const char *css;
    } looks[] = {{STYLE_BOLD, "font-weight:bold;"},
                 {STYLE_DIM, "opacity:.6;"},
                 {STYLE_ITALIC, "font-style:italic;"},
                 {STYLE_UNDERLINE, "text-decoration:underline;"},
                 {STYLE_STRIKE, "text-decoration:line-through;"}};
    // Games mean bold black as grey, and so on.
    if (style.flags & STYLE_BOLD && COLOUR_IS_INDEX(style.foreground) &&
        (style.foreground & 0xff) < 8)
        style.foreground += 8;
    const bool reverse = style.flags & STYLE_REVERSE;
    g_string_append(out, "<span style=\"");
    append_colour(out, reverse ? "background:" : "color:", style.foreground,
                  reverse ? HTML_INK : NULL);
    append_colour(out, reverse ? "color:" : "background:", style.background,
                  reverse ? HTML_PAPER : NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(looks); i++)
        if (style.flags & looks[i].flag)
            g_string_append(out, looks[i].css);
    g_string_append(out, "\">");
}

// g_markup_escape_text would allocate for each piece.
static void append_text(GString *out, const char *text, const char *end) {
    for (; text < end; text++) {
        if (*text == '&')
            g_string_append(out, "&amp;");
        else if (*text == '<')
            g_string_append(out, "&lt;");
        else if (*text == '>')
            g_string_append(out, "&gt;");
        else
            g_string_append_c(out, *text);
    }
}

void line_append_html(const Line *line, GString *out) {
    const char *at = line->text;
    Style style = {0};
    for (size_t i = 0; i <= line->run_count; i++) {
        const char *end = line->text + (i < line->run_count ? line->runs[i].start : line->length);
        const bool styled = at < end && (style.foreground || style.background || style.flags);
        if (styled)
            open_span(out, style);
        append_text(out, at, end);
        if (styled)
            g_string_append(out, "</span>");
        if (i < line->run_count)
            style = line->runs[i].style;
        at = end;
    }
}
