#include "wend/app/report.h"

#include <stdbool.h>
#include <stdio.h>

#include "wend/app/subcommands.h"

static void report(const char *format, va_list arguments) {
    g_autofree char *raw = g_strdup_vprintf(format, arguments);
    g_autofree char *valid = g_utf8_make_valid(raw, -1);
    g_autoptr(GString) shown = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        const gunichar character = g_utf8_get_char(at);
        const bool control = g_unichar_iscntrl(character) && character != '\n';
        g_string_append_unichar(shown, control ? '?' : character);
    }
    fprintf(stderr, "wend: %s\n", shown->str);
}

int report_failure(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(format, arguments);
    va_end(arguments);
    return STATUS_FAILED;
}

int report_usage(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(format, arguments);
    va_end(arguments);
    fprintf(stderr, "Try '%s --help'.\n", g_get_prgname());
    return STATUS_USAGE;
}
