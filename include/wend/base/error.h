// Errors are GErrors whose message is ready to show: it names the cause, in lower case.
#pragma once

#include <glib.h>
#include <stdbool.h>

#define WEND_ERROR (wend_error_quark())
GQuark wend_error_quark(void);

// Sets *error and returns false, for `return fail(error, ...)`.
bool fail(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
