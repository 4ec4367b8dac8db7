#include "prompt_shape.h"

#include <glib.h>
#include <string.h>

enum {
    LONGEST_STATUS = 120
};

bool ends_like_prompt(const char *text, size_t length) {
    while (length > 0 && text[length - 1] == ' ')
        length--;
    const char *last = g_utf8_find_prev_char(text, text + length);
    return last && g_utf8_strchr(">:?])》＞：？﹕】）", -1, g_utf8_get_char(last));
}

bool is_status_prompt(const char *text, size_t length) {
    return length <= LONGEST_STATUS && ends_like_prompt(text, length) && text[length - 1] == ' ' &&
           strpbrk(text, "0123456789");
}

static size_t figure_length(const char *text) {
    const size_t sign = *text == '-';
    return g_ascii_isdigit(text[sign]) ? sign + strspn(text + sign, "0123456789") : 0;
}

size_t prompt_shape_length(const char *sample, const char *text) {
    const char *at = text;
    while (*sample) {
        if (figure_length(sample) && figure_length(at)) {
            sample += figure_length(sample);
            at += figure_length(at);
        } else if (*sample++ != *at++) {
            return 0;
        }
    }
    return (size_t)(at - text);
}
