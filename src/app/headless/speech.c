#include "speech.h"

#include <string.h>

enum {
    RULE_LENGTH = 3 // so many of one sign in a row are a drawn line
};

static const char rule_signs[] = "-=_*~#+";

static bool is_box_or_block(gunichar c) {
    return c >= 0x2500 && c <= 0x259F;
}

// Shapes, stars and arrows may mean something among words, so they count only where there are none.
static bool may_be_art(gunichar c) {
    return c < 0x80 ? strchr(rule_signs, (int)c) || strchr("|/\\", (int)c)
                    : c >= 0x2190 && c <= 0x27BF;
}

bool speech_is_only_art(const char *text) {
    bool has_art = false;
    for (; *text; text = g_utf8_next_char(text)) {
        const gunichar c = g_utf8_get_char(text);
        if (g_unichar_isalnum(c))
            return false;
        has_art |= may_be_art(c);
    }
    return has_art;
}

// The bytes at the start of `text` that say nothing.
static size_t silent_length(const char *text) {
    const gunichar c = g_utf8_get_char(text);
    if (is_box_or_block(c) || g_unichar_isspace(c))
        return (size_t)(g_utf8_next_char(text) - text);
    const size_t run = strchr(rule_signs, *text) ? strspn(text, (char[]){*text, '\0'}) : 0;
    return run >= RULE_LENGTH ? run : 0;
}

void speech_drop_art(const char *text, GString *out) {
    g_string_truncate(out, 0);
    while (*text) {
        const size_t silent = silent_length(text);
        const char *next = silent ? text + silent : g_utf8_next_char(text);
        if (!silent)
            g_string_append_len(out, text, next - text);
        else if (out->len > 0 && out->str[out->len - 1] != ' ')
            g_string_append_c(out, ' ');
        text = next;
    }
}
