// What a scripting language needs in order to live inside a session.
#pragma once

#include "wend/match/pattern.h"
#include "wend/session/extension.h"
#include "wend/session/script.h"

typedef struct {
    Extension extension; // without `create`
    const char *file_suffix;
    bool (*run_file)(const char *path, void *state, GError **error);
    // Called wherever queued commands run, as after each line, so the guest may use the Nav.
    bool (*has_queued)(void *state);
    void (*run_queued)(void *state);
    Micros (*deadline)(void *state);
    void (*run_due)(void *state);
    // An event without fields, such as "connected".
    void (*raised)(const char *name, void *state);
    void (*msdp)(const char *variable, const json_t *value, void *state);
    bool (*has_alias)(const char *name, void *state);
    bool (*run_alias)(const char *name, const char *rest, void *state, GError **error);
} Guest;

// A session has at most one, and destroys it.
void session_host_guest(Session *session, const Guest *guest, void *state);

// The captures around a running command, from %0 on.
const ScriptCapture *call_captures(const Call *call, unsigned *count);

// Text from a guest, which stays text.
typedef struct {
    const char *const *words;
    unsigned count;   // at most PATTERN_GROUP_LIMIT
    const Line *line; // the one that is firing triggers, or NULL
} GuestArguments;

// Runs commands at once, with the words as %1, %2...
bool session_run_with(Session *session, const char *commands, GuestArguments arguments,
                      GError **error);
// Runs the #command of this name, with a word for each argument.
bool session_call(Session *session, const char *name, GuestArguments arguments, GError **error);
