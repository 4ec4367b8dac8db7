// Appending to a GString, inlined. GLib's own is a call, which shows in a file of millions of
// short fields.
#pragma once

#include <glib.h>
#include <stdint.h>
#include <string.h>

static inline void append_bytes(GString *out, const char *bytes, size_t size) {
    if (out->len + size < out->allocated_len) {
        *(char *)mempcpy(out->str + out->len, bytes, size) = '\0';
        out->len += size;
    } else {
        g_string_append_len(out, bytes, (gssize)size);
    }
}

static inline void append_text(GString *out, const char *text) {
    append_bytes(out, text, strlen(text));
}

static inline void append_number(GString *out, int64_t number) {
    char digits[sizeof "-9223372036854775808"], *const end = digits + sizeof digits, *at = end;
    uint64_t rest = number < 0 ? -(uint64_t)number : (uint64_t)number;
    do
        *--at = (char)('0' + rest % 10);
    while (rest /= 10);
    if (number < 0)
        *--at = '-';
    append_bytes(out, at, (size_t)(end - at));
}
