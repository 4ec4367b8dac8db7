#include "canvas.h"

#include <string.h>

#include "wend/text/print.h"
#include "wend/text/width.h"

Canvas canvas_new(int width, int height) {
    Canvas canvas = {g_new(CanvasCell, (size_t)width * height + 1), width, height, width};
    canvas_fill(canvas, ' ', (Style){0});
    return canvas;
}

void canvas_free(Canvas *canvas) {
    g_free(canvas->cells);
    *canvas = (Canvas){0};
}

Canvas canvas_part(Canvas canvas, Rect area) {
    CanvasCell *corner = canvas_at(canvas, area.x, area.y);
    if (!corner || area.width <= 0 || area.height <= 0)
        return (Canvas){0};
    return (Canvas){corner, MIN(area.width, canvas.width - area.x),
                    MIN(area.height, canvas.height - area.y), canvas.stride};
}

CanvasCell *canvas_at(Canvas canvas, int x, int y) {
    if (x < 0 || y < 0 || x >= canvas.width || y >= canvas.height)
        return NULL;
    return &canvas.cells[(size_t)y * canvas.stride + x];
}

void canvas_fill(Canvas canvas, gunichar character, Style style) {
    for (int y = 0; y < canvas.height; y++)
        for (int x = 0; x < canvas.width; x++)
            canvas.cells[(size_t)y * canvas.stride + x] = (CanvasCell){character, 0, style};
}

void canvas_restyle(Canvas canvas, Rect area, Style style) {
    for (int y = MAX(0, area.y); y < MIN(canvas.height, area.y + area.height); y++)
        for (int x = MAX(0, area.x); x < MIN(canvas.width, area.x + area.width); x++)
            canvas_at(canvas, x, y)->style = style;
}

// Half of a wide character cannot stay on its own.
static void blank_other_half(Canvas canvas, int x, int y) {
    CanvasCell *left = canvas_at(canvas, x - 1, y), *right = canvas_at(canvas, x + 1, y);
    if (left && left[1].character == CELL_CONTINUED)
        left->character = ' ';
    if (right && right->character == CELL_CONTINUED)
        right->character = ' ';
}

static void add_mark(Canvas canvas, int x, int y, gunichar mark) {
    CanvasCell *base = canvas_at(canvas, x - 1, y);
    if (base && base->character == CELL_CONTINUED)
        base = canvas_at(canvas, x - 2, y);
    // Joiners, direction marks and emoji selectors make terminals disagree about widths.
    bool selects_variant = mark >= 0xFE00 && mark <= 0xFE0F;
    if (!base || !g_unichar_ismark(mark) || selects_variant)
        return;
    gunichar composed;
    if (!base->mark && g_unichar_compose(base->character, mark, &composed))
        base->character = composed;
    else if (!base->mark)
        base->mark = mark;
}

int canvas_put(Canvas canvas, int x, int y, gunichar character, Style style) {
    int columns = char_columns(character, AMBIGUOUS_NARROW);
    CanvasCell *cell = canvas_at(canvas, x, y);
    if (columns == 0) {
        add_mark(canvas, x, y, character);
    } else if (cell && x + columns <= canvas.width) {
        for (int i = 0; i < columns; i++)
            blank_other_half(canvas, x + i, y);
        cell[0] = (CanvasCell){character, 0, style};
        if (columns == 2)
            cell[1] = (CanvasCell){CELL_CONTINUED, 0, style};
    }
    return columns;
}

int canvas_text(Canvas canvas, int x, int y, const char *text, Style style) {
    g_autofree char *safe = text_printable(text);
    bool cut = x + (int)text_columns(safe, strlen(safe), AMBIGUOUS_NARROW) > canvas.width;
    for (const char *at = safe; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (cut && x + char_columns(character, AMBIGUOUS_NARROW) >= canvas.width)
            return x + canvas_put(canvas, x, y, U'…', style);
        x += canvas_put(canvas, x, y, character, style);
    }
    return x;
}

void canvas_centred_text(Canvas canvas, int y, const char *text, Style style) {
    canvas_text(canvas, MAX(0, (canvas.width - canvas_text_width(text)) / 2), y, text, style);
}

int canvas_text_width(const char *text) {
    g_autofree char *safe = text_printable(text);
    return (int)text_columns(safe, strlen(safe), AMBIGUOUS_NARROW);
}
