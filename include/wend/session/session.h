// One world. Bytes, typed lines and the time go in; bytes and events come out.
#pragma once

#include "wend/session/event.h"

typedef struct Session Session;

// What the core needs from outside.
typedef struct {
    void (*write)(const char *bytes, size_t length, void *data);
    // The text of a command file, or of the pack with this name. The caller frees it.
    char *(*read_file)(const char *path, GError **error, void *data);
    char *(*read_pack)(const char *name, GError **error, void *data);
    // `#quit` was given, and all that was queued has been written.
    void (*quit)(void *data);
    void *data;
} SessionHost;

// The map is borrowed, and may be shared with other sessions.
Session *session_new(Map *map, const SessionHost *host);
void session_free(Session *session);
void session_listen(Session *session, EventListener listener, void *data);

// Tells the time and runs what is due. Call it before each input, and at session_deadline.
void session_advance(Session *session, Micros now);
// NEVER when there is nothing to wait for.
Micros session_deadline(const Session *session);

void session_connected(Session *session);
void session_receive(Session *session, const char *bytes, size_t length);
void session_disconnected(Session *session);
void session_type(Session *session, const char *line);
void session_set_window(Session *session, int columns, int rows);

// Whether what is typed now is a password.
bool session_input_is_secret(const Session *session);
bool session_is_connected(const Session *session);
Context *session_context(const Session *session);
Nav *session_nav(const Session *session);

void session_emit(Session *session, const Event *event);
void session_notice(Session *session, const char *format, ...) G_GNUC_PRINTF(2, 3);
void session_error(Session *session, const char *format, ...) G_GNUC_PRINTF(2, 3);
