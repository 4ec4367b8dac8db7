#include "wend/text/print.h"

#include "sgr.h"

char *text_printable(const char *untrusted) {
    g_autofree char *valid = g_utf8_make_valid(untrusted, -1);
    GString *out = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (character == '\t' || character == '\n')
            g_string_append_c(out, ' ');
        else if (!g_unichar_iscntrl(character))
            g_string_append_unichar(out, character);
    }
    return g_string_free(out, FALSE);
}

void line_append_ansi(const Line *line, GString *out) {
    const Style plain = {0};
    Style style = plain;
    size_t written = 0;
    for (size_t i = 0; i < line->run_count && line->runs[i].start < line->length; i++) {
        const StyleRun *run = &line->runs[i];
        g_string_append_len(out, line->text + written, (gssize)(run->start - written));
        written = run->start;
        style = run->style;
        sgr_append(style, out);
    }
    g_string_append_len(out, line->text + written, (gssize)(line->length - written));
    if (!style_equal(style, plain))
        sgr_append(plain, out);
}

Line line_slice(const Line *line, size_t start, size_t end, GString *text, GArray *runs) {
    g_string_truncate(text, 0);
    g_string_append_len(text, line->text + start, (gssize)(end - start));
    g_array_set_size(runs, 0);
    StyleRun first = {0, line_style_at(line, start)};
    if (start < end && !style_equal(first.style, (Style){0}))
        g_array_append_val(runs, first);
    for (size_t i = 0; i < line->run_count && line->runs[i].start < end; i++) {
        if (line->runs[i].start > start) {
            StyleRun run = {line->runs[i].start - start, line->runs[i].style};
            g_array_append_val(runs, run);
        }
    }
    return (Line){text->str, text->len, (const StyleRun *)runs->data, runs->len};
}
