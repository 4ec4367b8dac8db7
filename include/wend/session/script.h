// Commands kept to be run later. They are parsed once, so what is filled in is never code.
#pragma once

#include "wend/session/command.h"

typedef struct Script Script;

// The Nth of an array is `%N`; one that has a name is also `%{name}`.
typedef struct {
    const char *text;
    const char *name; // or NULL
} ScriptCapture;

// Keeps a verbatim argument as code, with the call's origin and the captures around it.
Script *script_keep(const Call *call, unsigned argument, GError **error);
void script_free(Script *script);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Script, script_free)
// As it was written.
const char *script_source(const Script *script);

// Queues a run, for when the session is done with what it is doing; errors become events. The
// captures are copied, and the script may be freed at once.
void script_run(Session *session, const Script *script, const ScriptCapture *captures,
                unsigned count);
// Runs a verbatim argument as code in any session, with the call's captures and that session's
// variables. Another session queues it for its next session_advance, which falls due.
bool script_hand_over(const Call *call, unsigned argument, Session *target, GError **error);
