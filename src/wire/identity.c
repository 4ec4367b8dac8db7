#include "identity.h"

#include <libtelnet.h>
#include <string.h>

#define TERMINAL_TYPE "ANSI-TRUECOLOR"

enum {
    MTTS_ANSI = 1,
    MTTS_UTF8 = 4,
    MTTS_256_COLOURS = 8,
    MTTS_SCREEN_READER = 64,
    MTTS_TRUE_COLOUR = 256,
    MTTS_NEW_ENVIRON = 512,
    MTTS_TLS = 2048,
};

static unsigned mtts_bits(const WireProfile *profile) {
    bool utf8 = !g_ascii_strcasecmp(profile->charset, "UTF-8") ||
                !g_ascii_strcasecmp(profile->charset, "UTF8");
    return MTTS_ANSI | MTTS_256_COLOURS | MTTS_TRUE_COLOUR | MTTS_NEW_ENVIRON |
           (utf8 ? MTTS_UTF8 : 0) | (profile->screen_reader ? MTTS_SCREEN_READER : 0) |
           (profile->tls ? MTTS_TLS : 0);
}

void identity_append_terminal_type(const WireProfile *profile, unsigned number, GString *out) {
    // The last answer is given twice to mark the end of the list, which then starts again.
    number %= 4;
    if (number >= 2)
        g_string_append_printf(out, "MTTS %u", mtts_bits(profile));
    else
        g_string_append(out, number == 0 ? "WEND" : TERMINAL_TYPE);
}

static bool is_variable_mark(char byte) {
    return byte == TELNET_ENVIRON_VAR || byte == TELNET_ENVIRON_USERVAR;
}

// The mark under which the request asks for `name`, or -1. A mark with no name asks for all.
static int requested_as(const char *name, const char *request, size_t length) {
    if (length == 0)
        return TELNET_ENVIRON_VAR;
    for (size_t mark = 0, end = 1; mark < length; mark = end++) {
        while (end < length && !is_variable_mark(request[end]))
            end++;
        size_t size = end - mark - 1;
        bool named = size == strlen(name) && memcmp(request + mark + 1, name, size) == 0;
        if (is_variable_mark(request[mark]) && (size == 0 || named))
            return request[mark];
    }
    return -1;
}

void identity_append_variables(const WireProfile *profile, const char *request, size_t length,
                               GString *out) {
    g_autofree char *mtts = g_strdup_printf("%u", mtts_bits(profile));
    const struct {
        const char *name, *value;
    } variables[] = {
        {"CHARSET", profile->charset},    {"CLIENT_NAME", CLIENT_NAME},
        {"CLIENT_VERSION", WEND_VERSION}, {"MTTS", mtts},
        {"TERMINAL_TYPE", TERMINAL_TYPE},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(variables); i++) {
        int mark = requested_as(variables[i].name, request, length);
        if (mark < 0)
            continue;
        g_string_append_c(out, (char)mark);
        g_string_append(out, variables[i].name);
        g_string_append_c(out, TELNET_ENVIRON_VALUE);
        g_string_append(out, variables[i].value);
    }
}
