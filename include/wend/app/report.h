// How the program complains on stderr. Control characters never reach the terminal.
#pragma once

#include <glib.h>

// Prints "wend: MESSAGE" and returns STATUS_FAILED.
int report_failure(const char *format, ...) G_GNUC_PRINTF(1, 2);
// The same with a pointer to --help; returns STATUS_USAGE.
int report_usage(const char *format, ...) G_GNUC_PRINTF(1, 2);
