#include "targets.h"

#include <string.h>

enum {
    LONGEST_PIECE = 13
};

static const struct {
    const char *name;
    void (*run)(Input input);
} targets[] = {
    {"telnet", fuzz_telnet}, {"text", fuzz_text},           {"messages", fuzz_messages},
    {"maze", fuzz_maze},     {"commands", fuzz_commands},   {"session", fuzz_session},
    {"grid", fuzz_grid},     {"recording", fuzz_recording},
};

void fuzz(Input input) {
    for (size_t i = 0; i < G_N_ELEMENTS(targets); i++) {
        if (g_str_equal(input.target, targets[i].name)) {
            targets[i].run(input);
            return;
        }
    }
    fuzz_map(input);
}

void feed_in_pieces(Input input, Feed feed, void *data) {
    for (size_t at = 0, chooser = input.size; at < input.size;) {
        const size_t wanted = 1 + (uint8_t)input.bytes[--chooser] % LONGEST_PIECE;
        const size_t size = MIN(wanted, input.size - at);
        // A copy of its own, so that a read past the piece is caught.
        g_autofree char *piece = g_memdup2(input.bytes + at, size);
        feed(piece, size, data);
        at += size;
    }
}

char **input_lines(Input input) {
    g_autofree char *text = g_utf8_make_valid(input.bytes, (gssize)input.size);
    return g_strsplit(text, "\n", -1);
}

void check_text(const char *text, size_t length, const char *allowed) {
    g_assert_true(g_utf8_validate_len(text, length, NULL));
    for (const char *at = text; at < text + length; at = g_utf8_next_char(at))
        g_assert_true(!g_unichar_iscntrl(g_utf8_get_char(at)) || strchr(allowed, *at));
}

void check_line(const Line *line) {
    g_assert_cmpuint(strlen(line->text), ==, line->length);
    check_text(line->text, line->length, "\t");
    for (size_t i = 0; i < line->run_count; i++) {
        const uint32_t start = line->runs[i].start;
        g_assert_cmpuint(start, <=, line->length);
        g_assert_cmpuint(start, >=, i ? line->runs[i - 1].start : 0);
        g_assert_cmphex(line->text[start] & 0xc0, !=, 0x80);
    }
}

void check_same(const GString *first, const GString *second) {
    g_assert_cmpstr(first->str, ==, second->str);
    g_assert_true(g_string_equal(first, second));
}

void check_outcome(bool succeeded, const GError *error) {
    g_assert_true(succeeded ? !error : error && *error->message);
}
