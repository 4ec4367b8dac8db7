// The byte order mark that some editors put at the start of a UTF-8 file.
#pragma once

#include <string.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

// The size of the mark that these bytes begin with, or 0.
static inline size_t bom_size(const char *bytes, size_t size) {
    const size_t mark = strlen(BYTE_ORDER_MARK);
    return size >= mark && memcmp(bytes, BYTE_ORDER_MARK, mark) == 0 ? mark : 0;
}
