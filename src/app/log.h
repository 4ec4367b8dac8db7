// `#log`: a world's text, appended to a file.
#pragma once

#include "wend/session/session.h"

typedef struct Log Log;

// Adds the command to the session, which must be freed first.
Log *log_new(Session *session);
void log_free(Log *log);
// Call when the session has gone quiet: lines are gathered until then. A failure ends the log with
// an error event.
void log_flush(Log *log);
