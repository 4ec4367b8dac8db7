#include "arguments.h"

#include <string.h>

Parsed *parse_arguments(BoundCommand bound, Span rest, GError **error) {
    g_autoptr(GArray) spans = g_array_new(false, false, sizeof(Span));
    if (!command_split_arguments(bound.command, rest, spans, error))
        return NULL;
    Parsed *parsed = g_malloc(sizeof(Parsed) + spans->len * sizeof(Span));
    *parsed = (Parsed){.bound = bound, .count = spans->len};
    for (unsigned i = 0; i < spans->len; i++)
        parsed->arguments[i] = g_array_index(spans, Span, i);
    return parsed;
}

bool fill_words(const Session *session, const Scope *scope, const Parsed *parsed, Words words,
                GError **error) {
    GString *text = g_string_truncate(words.text, 0);
    if (words.words->len <= parsed->count)
        g_ptr_array_set_size(words.words, (int)parsed->count + 1);
    for (unsigned i = 0; i < parsed->count; i++) {
        const Span span = parsed->arguments[i];
        if (command_is_verbatim(parsed->bound.command, i))
            g_string_append_len(text, span.start, span.end - span.start);
        else if (!fill_into(session, scope, span, text, error))
            return false;
        g_string_append_c(text, '\0');
    }
    char *word = text->str;
    for (unsigned i = 0; i < parsed->count; i++, word += strlen(word) + 1)
        words.words->pdata[i] = word;
    words.words->pdata[parsed->count] = NULL;
    return true;
}

void words_free(Words words) {
    if (!words.text)
        return;
    g_string_free(words.text, true);
    g_ptr_array_unref(words.words);
}
