#include "../../src/ui/scrollback.h"
#include "../support/test.h"

static Line numbered_line(LineNumber number, char text[static 128], StyleRun runs[static 8]) {
    size_t length = (size_t)g_snprintf(text, 128, "%0120d", (int)number);
    for (uint32_t i = 0; i < 8; i++) {
        uint32_t shade = (uint32_t)(number + i) % 256;
        runs[i] = (StyleRun){
            i * 15, {COLOUR_INDEX(shade), i % 2 ? COLOUR_RGB(shade, 1U, 255U) : 0, shade % 128}};
    }
    return (Line){text, length, runs, 8};
}

TEST(scrollback, keeps_the_last_lines_with_their_colours) {
    Scrollback *scrollback = scrollback_new(GAME_SCROLLBACK);
    char text[128];
    StyleRun runs[8];
    for (LineNumber i = 0; i < 2 * SCROLLBACK_LINES + 7; i++) {
        Line line = numbered_line(i, text, runs);
        scrollback_add(scrollback, &line);
    }
    g_assert_cmpint(scrollback_first(scrollback), ==, SCROLLBACK_LINES + 7);
    for (LineNumber i = scrollback_first(scrollback); i < scrollback_end(scrollback); i++) {
        Line held = scrollback_line(scrollback, i), given = numbered_line(i, text, runs);
        g_assert_cmpstr(held.text, ==, given.text);
        g_assert_cmpuint(held.run_count, ==, 8);
        g_assert_true(memcmp(held.runs, runs, sizeof runs) == 0);
    }
    scrollback_free(scrollback);
}

TEST(scrollback, holds_fewer_lines_when_they_are_huge) {
    enum {
        LENGTH = 70000
    };
    Scrollback *scrollback = scrollback_new(GAME_SCROLLBACK);
    g_autofree char *text = g_strnfill(LENGTH, 'x');
    for (int i = 0; i < 1000; i++)
        scrollback_add(scrollback, &(Line){text, LENGTH});
    LineNumber first = scrollback_first(scrollback);
    g_assert_cmpint(scrollback_end(scrollback) - first, ==, SCROLLBACK_BYTES / LENGTH);
    g_assert_cmpstr(scrollback_line(scrollback, first).text, ==, text);
    scrollback_free(scrollback);
}
