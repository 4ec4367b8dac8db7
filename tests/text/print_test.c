#include "../support/test.h"
#include "wend/text/print.h"
#include "wend/text/width.h"

#include <string.h>

TEST(print, no_control_or_bad_byte_is_printable) {
    g_autofree char *safe = text_printable("a\033[1m\tb\r\n\xc2\x9b中\xff\x7f");
    g_assert_cmpstr(safe, ==, "a[1m b 中\uFFFD");
}

TEST(print, a_slice_keeps_its_colours) {
    const StyleRun runs[] = {{1, {COLOUR_INDEX(1)}}, {3, {COLOUR_INDEX(2)}}, {5, {0}}};
    const Line line = {"abcdef", 6, runs, 3};
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GString) out = g_string_new(NULL);
    g_autoptr(GArray) slice_runs = g_array_new(FALSE, FALSE, sizeof(StyleRun));
    Line slice = line_slice(&line, 2, 4, text, slice_runs);
    line_append_ansi(&slice, out);
    g_assert_cmpstr(out->str, ==, "\033[0;31mc\033[0;32md\033[0m");
    g_assert_cmpuint(line_style_at(&line, 0).foreground, ==, COLOUR_DEFAULT);
    g_assert_cmpuint(line_style_at(&line, 3).foreground, ==, COLOUR_INDEX(2));
}

TEST(width, counts_wide_combining_and_ambiguous_characters) {
    const char *text = "e\u0301中😀┌●";
    g_assert_cmpuint(text_columns(text, strlen(text), AMBIGUOUS_NARROW), ==, 7);
    g_assert_cmpuint(text_columns(text, strlen(text), AMBIGUOUS_WIDE), ==, 9);
}
