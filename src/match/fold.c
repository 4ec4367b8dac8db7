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

// Sets FOLD_BIT in every ASCII byte, and returns the new length.
static size_t fold(const char *text, size_t length, char *folded, size_t *digit_run) {
    memcpy(folded, text, length);
    memset(folded + length, 0, FOLD_SLACK);
    Bytes lookalikes = {0}, foreign_digits = {0}, runs[DIGIT_RUN_LIMIT] = {0};
    for (char *at = folded; at < folded + length; at += sizeof(Bytes)) {
        Bytes bytes = bytes_at(at), run = ~(Bytes){0};
        for (int i = 0; i < DIGIT_RUN_LIMIT; i++) {
            run &= within(bytes_at(at + i), '0', '9');
            runs[i] |= run;
        }
        lookalikes |= (Bytes)((bytes == (uint8_t)KELVIN_SIGN[0]) | (bytes == (uint8_t)LONG_S[0]));
        // By their first bytes: Arabic to Ol Chiki, Vai to Meetei, the higher planes, full-width.
        foreign_digits |= within(bytes, 0xD9, 0xE1) | (Bytes)((bytes == 0xEA) | (bytes >= 0xF0)) |
                          ((Bytes)(bytes == 0xEF) & within(bytes_at(at + 2), 0x90, 0x99));
        bytes |= (Bytes)(bytes < 0x80) & FOLD_BIT;
        memcpy(at, &bytes, sizeof bytes);
    }
    folded[length] = '\0';
    *digit_run = 0;
    for (int i = 0; i < DIGIT_RUN_LIMIT; i++)
        *digit_run += any(runs[i] | foreign_digits);
    return any(lookalikes) ? fold_lookalikes(folded, length) : length;
}

char *fold_literal(const char *literal) {
    size_t length = strlen(literal), digit_run;
    char *folded = g_malloc(length + FOLD_SLACK);
    fold(literal, length, folded, &digit_run);
    return folded;
}

size_t fold_text(const char *text, size_t length, char *folded) {
    size_t digit_run;
    length = fold(text, length, folded, &digit_run);
    memset(folded + length, ANY_DIGIT, DIGIT_RUN_LIMIT);
    folded[length + digit_run] = '\0';
    return length + digit_run;
}
