#include "wend/text/width.h"

#include <glib.h>

int char_columns(uint32_t character, AmbiguousWidth ambiguous) {
    if (character < 0xA1)
        return 1;
    if (character >= 0x4E00 && character <= 0x9FFF) // spares Chinese text the table searches
        return 2;
    if (character >= 0x2500 && character <= 0x25FC && ambiguous == AMBIGUOUS_NARROW) // and maps
        return 1;
    if (g_unichar_iszerowidth(character))
        return 0;
    if (ambiguous == AMBIGUOUS_WIDE)
        return g_unichar_iswide_cjk(character) ? 2 : 1;
    return g_unichar_iswide(character) ? 2 : 1;
}

size_t text_columns(const char *text, size_t length, AmbiguousWidth ambiguous) {
    size_t columns = 0;
    for (const char *end = text + length; text < end;) {
        if ((unsigned char)*text < 0x80) {
            columns++;
            text++;
        } else {
            columns += char_columns(g_utf8_get_char(text), ambiguous);
            text = g_utf8_next_char(text);
        }
    }
    return columns;
}
