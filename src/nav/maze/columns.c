#include "columns.h"

enum {
    TAB_STOP = 8,
    IDEOGRAPHIC_SPACE = 0x3000,
    // Far past the widest maze, so that a huge line costs no more than a row does.
    COLUMN_LIMIT = 4096,
};

int glyph_columns(gunichar glyph) {
    return glyph < 0x80 ? 1 : 2;
}

bool glyph_among(gunichar glyph, const char *characters) {
    return glyph && g_utf8_strchr(characters, -1, glyph);
}

void columns_lay_out(Columns *columns, const Line *line) {
    GArray *items = g_array_set_size(columns->items, 0);
    columns->first = columns->end = 0;
    for (const char *at = line->text; *at && items->len < COLUMN_LIMIT; at = g_utf8_next_char(at)) {
        const gunichar glyph = g_utf8_get_char(at);
        const bool blank = glyph == ' ' || glyph == '\t' || glyph == IDEOGRAPHIC_SPACE;
        const int start = (int)items->len;
        const int width = glyph == '\t' ? TAB_STOP - start % TAB_STOP : glyph_columns(glyph);
        const Style style = line_style_at(line, (size_t)(at - line->text));
        for (int i = 0; i < width; i++) {
            const Column column = {blank ? BLANK : glyph, !blank && i > 0, style.foreground,
                                   style.background};
            g_array_append_val(items, column);
        }
        if (!blank && columns->end == 0)
            columns->first = start;
        if (!blank)
            columns->end = (int)items->len;
    }
}

Column columns_at(const Columns *columns, int index) {
    if (index >= (int)columns->items->len)
        return (Column){.glyph = BLANK};
    return g_array_index(columns->items, Column, index);
}

gunichar columns_span(const Columns *columns, int index, int width) {
    const Column start = columns_at(columns, index);
    for (int i = 1; i < width; i++)
        if (columns_at(columns, index + i).glyph != start.glyph)
            return 0;
    return start.second_half ? 0 : start.glyph;
}
