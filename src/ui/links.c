#include "links.h"

#include <string.h>

enum {
    LONGEST_LINK = 2000, // terminals drop longer ones
    MOST_LINKS = UINT32_MAX >> LINK_SHIFT
};

static size_t scheme_length(const char *text, size_t from, size_t colon) {
    static const char *const schemes[] = {"http", "https"};
    for (size_t i = 0; i < G_N_ELEMENTS(schemes); i++) {
        size_t length = strlen(schemes[i]);
        if (colon >= from + length &&
            g_ascii_strncasecmp(text + colon - length, schemes[i], length) == 0)
            return length;
    }
    return 0;
}

// Stops at a bracket that was opened before the address, and leaves the sentence its punctuation.
static size_t address_length(const char *address) {
    size_t length = 0;
    for (int depth = 0; g_ascii_isgraph(address[length]); length++) {
        depth += (strchr("([", address[length]) != NULL) - (strchr(")]", address[length]) != NULL);
        if (depth < 0 || strchr("<>\"`\\", address[length]))
            break;
    }
    while (length > 0 && strchr(".,;:!?'", address[length - 1]))
        length--;
    return length;
}

bool link_find(const char *text, size_t from, TextSpan *link) {
    for (const char *at = text + from; (at = strstr(at, "://"));) {
        size_t colon = (size_t)(at - text), scheme = scheme_length(text, from, colon);
        at += strlen("://");
        size_t length = scheme ? address_length(at) : 0;
        at += length;
        if (length > 0 && length <= LONGEST_LINK) {
            *link = (TextSpan){colon - scheme, (size_t)(at - text)};
            return true;
        }
    }
    return false;
}

uint32_t link_register(GPtrArray *links, const char *text, TextSpan link) {
    if (links->len == MOST_LINKS)
        return 0;
    g_ptr_array_add(links, g_strndup(text + link.start, link.end - link.start));
    return links->len << LINK_SHIFT;
}
