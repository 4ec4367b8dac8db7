#include "fold.h"

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum {
    FOLD_BIT = 0x20
};

typedef uint8_t Bytes __attribute__((vector_size(16)));

// The only characters beyond ASCII that match ASCII letters when case is ignored.
#define KELVIN_SIGN "\u212A"
#define LONG_S "\u017F"

static size_t fold_lookalikes(char *text, size_t length) {
    char *out = text;
    for (const char *at = text; at < text + length;) {
        bool kelvin = *at == KELVIN_SIGN[0] && strncmp(at, KELVIN_SIGN, strlen(KELVIN_SIGN)) == 0;
        bool long_s = *at == LONG_S[0] && strncmp(at, LONG_S, strlen(LONG_S)) == 0;
        *out++ = (char)(kelvin ? 'k' : long_s ? 's' : *at);
        at += kelvin ? strlen(KELVIN_SIGN) : long_s ? strlen(LONG_S) : 1;
    }
    *out = '\0';
    return out - text;
}

typedef struct {
    size_t digit_run;
    bool wide;
} Kinds;

static Bytes bytes_at(const char *at) {
    Bytes bytes;
    memcpy(&bytes, at, sizeof bytes);
    return bytes;
}

static Bytes within(Bytes bytes, uint8_t least, uint8_t most) {
    return (Bytes)(bytes - least <= (uint8_t)(most - least));
}

static bool any(Bytes flags) {
    uint64_t halves[2];
    memcpy(halves, &flags, sizeof halves);
    return halves[0] | halves[1];
}

static size_t longest_number(const char *text, size_t length) {
    size_t longest = 0;
    for (size_t i = 0, run = 0; i < length; i++) {
        run = text[i] >= '0' && text[i] <= '9' ? run + 1 : 0;
        longest = MAX(longest, run);
    }
    return MIN(longest, DIGIT_RUN_LIMIT);
}

// Sets FOLD_BIT in every ASCII byte, and returns the new length.
static size_t fold(const char *text, size_t length, char *folded, Kinds *kinds) {
    memcpy(folded, text, length);
    memset(folded + length, 0, FOLD_SLACK);
    Bytes wide = {0}, lookalikes = {0}, foreign_digits = {0}, digits = {0};
    for (char *at = folded; at < folded + length; at += sizeof(Bytes)) {
        Bytes bytes = bytes_at(at);
        digits |= within(bytes, '0', '9');
        lookalikes |= (Bytes)((bytes == (uint8_t)KELVIN_SIGN[0]) | (bytes == (uint8_t)LONG_S[0]));
        // By their first bytes: Arabic to Ol Chiki, Vai to Meetei, the higher planes, full-width.
        foreign_digits |= within(bytes, 0xD9, 0xE1) | (Bytes)((bytes == 0xEA) | (bytes >= 0xF0)) |
                          ((Bytes)(bytes == 0xEF) & within(bytes_at(at + 2), 0x90, 0x99));
        wide |= bytes & 0x80;
        bytes |= (Bytes)(bytes < 0x80) & FOLD_BIT;
        memcpy(at, &bytes, sizeof bytes);
    }
    folded[length] = '\0';
    *kinds = (Kinds){.wide = any(wide)};
    if (any(digits | foreign_digits))
        kinds->digit_run = any(foreign_digits) ? DIGIT_RUN_LIMIT : longest_number(text, length);
    return any(lookalikes) ? fold_lookalikes(folded, length) : length;
}

char *fold_literal(const char *literal) {
    size_t length = strlen(literal);
    char *folded = g_malloc(length + FOLD_SLACK);
    fold(literal, length, folded, &(Kinds){0});
    return folded;
}

size_t fold_text(const char *text, size_t length, char *folded) {
    Kinds kinds;
    length = fold(text, length, folded, &kinds);
    folded[length] = ANY_WIDE;
    length += kinds.wide;
    memset(folded + length, ANY_DIGIT, DIGIT_RUN_LIMIT);
    length += kinds.digit_run;
    folded[length] = '\0';
    return length;
}
