// The signals that concern a terminal. Their handlers are the process's, so there is one watch.
#pragma once

#include "wend/base/error.h"

// Notes the terminal's modes as they are now. From here on, a signal that ends the process first
// puts them back and writes the farewell. SIGWINCH, SIGTSTP and SIGCONT are passed to `caught`
// from the main loop.
bool signals_watch(void (*caught)(int signal_number, void *data), void *data, GError **error);
void signals_set_farewell(const char *escapes);
void signals_unwatch(void);
// Stops the process's group as Ctrl-Z would have, and returns when it goes on.
void signals_stop_process(void);
