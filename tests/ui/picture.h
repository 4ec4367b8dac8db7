// A canvas as text, for comparing with what a player would see.
#pragma once

#include "../../src/ui/canvas.h"
#include "../support/test.h"

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Canvas, canvas_free)

// Each row without its trailing blanks, and ended by a line feed. The caller frees it.
static inline char *picture_of(Canvas canvas) {
    GString *text = g_string_new(NULL);
    for (int y = 0; y < canvas.height; y++) {
        for (int x = 0; x < canvas.width; x++) {
            const CanvasCell *cell = canvas_at(canvas, x, y);
            if (cell->character != CELL_CONTINUED)
                g_string_append_unichar(text, cell->character);
            if (cell->mark)
                g_string_append_unichar(text, cell->mark);
        }
        while (text->len > 0 && text->str[text->len - 1] == ' ')
            g_string_truncate(text, text->len - 1);
        g_string_append_c(text, '\n');
    }
    return g_string_free(text, false);
}

static inline void assert_picture(Canvas canvas, const char *expected) {
    g_autofree char *picture = picture_of(canvas);
    g_assert_cmpstr(picture, ==, expected);
}

static inline bool picture_has(Canvas canvas, const char *text) {
    g_autofree char *picture = picture_of(canvas);
    return strstr(picture, text) != NULL;
}
