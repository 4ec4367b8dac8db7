#include "targets.h"
#include "wend/text/charset.h"
#include "wend/text/print.h"
#include "wend/text/reader.h"
#include "wend/text/width.h"

#include <string.h>

typedef struct {
    Charset *charset;
    LineReader *reader;
} Stage;

static void on_line(const Line *line, void *shown) {
    check_line(line);
    g_assert_cmpuint(line->length, <=, LINE_LIMIT);
    g_assert_cmpuint(text_columns(line->text, line->length, AMBIGUOUS_WIDE), <=, line->length);
    line_append_ansi(line, shown);
    g_string_append_c((GString *)shown, '\n');
}

static void decode(const char *bytes, size_t size, void *data) {
    const Stage *stage = data;
    g_autoptr(GString) text = g_string_new(NULL);
    charset_decode(stage->charset, bytes, size, text);
    line_reader_feed(stage->reader, text->str, text->len);
}

static GString *show(Input input, const char *charset, bool in_pieces) {
    GString *shown = g_string_new(NULL);
    Stage stage = {charset_new(charset, NULL),
                   line_reader_new(&(LineListener){.line = on_line, .data = shown})};
    if (in_pieces)
        feed_in_pieces(input, decode, &stage);
    else
        decode(input.bytes, input.size, &stage);
    // Settles a last character or escape that is still open.
    decode("\n\n\n\n", 4, &stage);
    line_reader_free(stage.reader);
    charset_free(stage.charset);
    return shown;
}

// Lines hold no controls, and where the reads end makes no difference to them.
void fuzz_text(Input input) {
    static const char *const charsets[] = {"UTF-8", "GBK", "GB18030", "BIG5", "ISO-8859-1"};
    // An open converter keeps iconv from loading its module afresh for each input.
    static Charset *held[G_N_ELEMENTS(charsets)];
    for (size_t i = 0; i < G_N_ELEMENTS(charsets); i++) {
        if (!held[i])
            held[i] = charset_new(charsets[i], NULL);
        g_autoptr(GString) whole = show(input, charsets[i], false);
        g_autoptr(GString) cut = show(input, charsets[i], true);
        check_same(whole, cut);
    }
    g_autofree char *untrusted = g_strndup(input.bytes, input.size);
    g_autofree char *printable = text_printable(untrusted);
    check_text(printable, strlen(printable), "");
}
