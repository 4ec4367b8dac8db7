#include "../support/test.h"
#include "wend/text/print.h"
#include "wend/text/reader.h"

#include <string.h>

static void note_line(const Line *line, void *log) {
    g_assert_cmpuint(strlen(line->text), ==, line->length);
    g_assert_cmpuint(line->length, <=, LINE_LIMIT);
    g_assert_true(g_utf8_validate(line->text, -1, NULL));
    for (const char *at = line->text; *at; at = g_utf8_next_char(at))
        g_assert_true(*at == '\t' || !g_unichar_iscntrl(g_utf8_get_char(at)));
    line_append_ansi(line, log);
    g_string_append_c(log, '\n');
}

static void note_erased(const Line *line, void *log) {
    g_string_append_printf(log, "(%s)", line->text);
}

// The lines as ANSI, with erased text in brackets. A character at a time must give the same.
static char *read_lines(const char *text, size_t length) {
    GString *whole = g_string_new(NULL);
    g_autoptr(GString) parts = g_string_new(NULL);
    LineReader *reader = line_reader_new(&(LineListener){note_line, note_erased, whole});
    line_reader_feed(reader, text, length);
    line_reader_free(reader);
    reader = line_reader_new(&(LineListener){note_line, note_erased, parts});
    for (const char *at = text; at < text + length; at = g_utf8_next_char(at))
        line_reader_feed(reader, at, g_utf8_next_char(at) - at);
    line_reader_free(reader);
    g_assert_cmpstr(whole->str, ==, parts->str);
    return g_string_free(whole, FALSE);
}

static void assert_reads(const char *text, size_t length, const char *expected) {
    g_autofree char *lines = read_lines(text, length);
    g_assert_cmpstr(lines, ==, expected);
}
#define ASSERT_READS(text, expected) assert_reads(text, sizeof(text) - 1, expected)

TEST(reader, every_line_end_ends_one_line) {
    ASSERT_READS("a\r\nb\nc\n\rd\r\0\r\n\r\ne\r\033[0m\n", "a\nb\nc\nd\n\ne\n");
    ASSERT_READS("50%\r100%\n", "50%\n100%\n");
}

TEST(reader, reads_every_form_of_colour) {
    ASSERT_READS("\033[1;31;104ma\033[22;39mb\033[mc\n", "\033[0;1;31;104ma\033[0;104mb\033[0mc\n");
    ASSERT_READS("\033[38;5;200;48;2;1;20;255;4ma\n", "\033[0;4;38;5;200;48;2;1;20;255ma\033[0m\n");
    ASSERT_READS("\033[38:2::1:2:3;48:5:99ma\n", "\033[0;38;2;1;2;3;48;5;99ma\033[0m\n");
    ASSERT_READS("\033[38:2:1:2:3;4:3ma\033[39;4:0mb\n", "\033[0;4;38;2;1;2;3ma\033[0mb\n");
    ASSERT_READS("\033[58;5;1m\033[38;5;999m\033[38;2;1m\033[>4;1m\033[99999999999ma\n", "a\n");
}

TEST(reader, style_carries_across_lines) {
    ASSERT_READS("\033[32ma\nb\033[0m\nc\n", "\033[0;32ma\033[0m\n\033[0;32mb\033[0m\nc\n");
}

TEST(reader, drops_other_escapes_and_controls) {
    ASSERT_READS("\033[2J\033[3;1H\033c\033]2;标题\a\016\033(0a\033[?25l\tb\n", "a\tb\n");
    ASSERT_READS("\033]8;;x\033\\£a\xc2\x9b\b\x7f\033中\n", "£a中\n");
    ASSERT_READS("a\033Pb\r\nc\033[3\nd\033\ne\n", "a\nc\nd\ne\n");
}

TEST(reader, a_prompt_can_be_erased) {
    ASSERT_READS("> \033[256D\033[KSquare\n", "(> )Square\n");
    ASSERT_READS("> \r\033[Ka\n> \033[G\033[0Kb\n> \033[2Kc\n", "(> )a\n(> )b\n(> )c\n");
    ASSERT_READS("kept\033[K\nkept\033[2D\033[K\n", "kept\nkept\n");
}

TEST(reader, a_prefix_is_cut_with_its_colours) {
    g_autoptr(GString) log = g_string_new(NULL);
    LineReader *reader = line_reader_new(&(LineListener){.line = note_line, .data = log});
    const char *text = "\033[31mhp\033[32m> Squ\033[mare";
    line_reader_feed(reader, text, strlen(text));
    g_assert_cmpstr(line_reader_pending(reader).text, ==, "hp> Square");
    line_reader_drop(reader, 4);
    line_reader_feed(reader, "\n\033[1mx\033[", 8);
    line_reader_reset(reader);
    line_reader_feed(reader, "new\n", 4);
    g_assert_cmpstr(log->str, ==, "\033[0;32mSqu\033[0mare\nnew\n");
    line_reader_free(reader);
}

TEST(reader, a_long_line_is_split_between_characters) {
    g_autoptr(GString) text = g_string_new(NULL);
    while (text->len < LINE_LIMIT * 5 / 2)
        g_string_append(text, "中");
    g_string_append_c(text, '\n');
    g_autofree char *lines = read_lines(text->str, text->len);
    g_assert_cmpuint(strlen(lines), ==, text->len + 2);
}

TEST(reader, any_input_gives_clean_lines_that_read_back_the_same) {
    static const char *const pieces[] = {"\033",
                                         "\033[",
                                         "\033[",
                                         "m",
                                         "m",
                                         "K",
                                         "256D",
                                         ";",
                                         ":",
                                         "38",
                                         "5",
                                         "2",
                                         "1",
                                         "44",
                                         "]",
                                         "\a",
                                         "\r",
                                         "\xc2\x9c",
                                         "\n",
                                         "中",
                                         "£",
                                         "\t",
                                         "some plain text"};
    g_autoptr(GRand) rand = g_rand_new_with_seed(2);
    for (int round = 0; round < 2000; round++) {
        g_autoptr(GString) text = g_string_new(NULL);
        for (int i = 0; i < 60; i++)
            g_string_append(text, pieces[g_rand_int_range(rand, 0, G_N_ELEMENTS(pieces))]);
        g_autofree char *lines = read_lines(text->str, text->len);
        if (!strchr(lines, '('))
            assert_reads(lines, strlen(lines), lines);
    }
}
