// Lua in one world: `#lua`, `#reload`, and .lua files for `#read`. Lua itself is not started until
// it is first used.
#pragma once

#include "wend/session/session.h"

typedef struct Engine Engine;

typedef struct {
    const char *world; // its name, borrowed
    // UTF-8 text without a byte order mark. The caller frees it.
    char *(*read_file)(const char *path, GError **error, void *data);
    // The world's stored variables, from name to JSON text. Borrowed.
    GHashTable *(*variables)(void *data, GError **error);
    // Sets one, or removes it if `value` is NULL.
    void (*store)(const char *name, const char *value, void *data);
    // Passes an event to engine_deliver of the named world, or of all others if that is NULL.
    bool (*tell)(const char *world, const char *event, json_t *fields, void *data, GError **error);
    // A file's task has failed, and the error has been shown. `fatal`: it was the file's own task,
    // or nothing else is left running.
    void (*failed)(bool fatal, void *data);
    void *data;
} EngineHost;

// The session owns it.
Engine *engine_attach(Session *session, const EngineHost *host);
// Queues an event for the session's next session_advance, which falls due. `fields` is shared.
void engine_deliver(Engine *engine, const char *event, json_t *fields);
