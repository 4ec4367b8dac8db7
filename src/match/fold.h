// The form in which the index compares text: blind to ASCII case, and with a note of the kinds of
// character in it.
#pragma once

#include <stddef.h>

enum {
    FOLD_SLACK = 32, // bytes that folding may write past the text's length
    DIGIT_RUN_LIMIT = 4,
};

// No UTF-8 holds this byte. N of it in a literal stand for N digits in a row, of any script.
#define ANY_DIGIT '\xFF'
// Nor this one, which stands for any character beyond ASCII.
#define ANY_WIDE '\xFE'

// Each ends its result with a NUL, and makes no other.
char *fold_literal(const char *literal);
// Appends ANY_WIDE if it applies, and an ANY_DIGIT for each digit of the longest number, up to
// DIGIT_RUN_LIMIT, and returns the new length.
size_t fold_text(const char *text, size_t length, char *folded);
