// One world. Bytes, typed lines and the time go in; bytes and events come out.
#pragma once

#include "wend/map/grid.h"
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
    // The game's stream is corrupt: close it, then call session_disconnected. May be NULL.
    void (*hang_up)(void *data);
    // What the game sends, in pieces and with MCCP undone. May be NULL.
    void (*heard)(const char *bytes, size_t length, bool inflated, void *data);
    // A new map from a file, or from the shipped one with this name. May be NULL.
    Map *(*read_map)(const char *name, GError **error, void *data);
    // Saves a pack that wend wrote, unless that would lose the user's work. Returns its path, which
    // the caller frees. May be NULL.
    char *(*write_pack)(const char *name, const char *text, GError **error, void *data);
    // Real time, from any start, for #stats alone. May be NULL.
    Micros (*clock)(void);
    // A new grid from a file, and a grid into one. May be NULL.
    Grid *(*read_grid)(const char *path, GError **error, void *data);
    bool (*write_grid)(const char *path, const Grid *grid, GError **error, void *data);
} SessionHost;

// The map is borrowed, and may be shared with other sessions.
Session *session_new(Map *map, const SessionHost *host);
void session_free(Session *session);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Session, session_free)
// A listener may type, which is queued; it may not pass in bytes or the time.
void session_listen(Session *session, EventListener listener, void *data);

// Set-up, before or after connecting. Each stops at the first command that fails, and returns its
// error ("FILE:LINE: cause") instead of emitting it. Commands for the game wait for the connection.
bool session_run_command(Session *session, const char *text, GError **error);
bool session_run_file(Session *session, const char *path, GError **error);
// Does nothing if the pack is loaded already. Its triggers form a class with the pack's name.
bool session_load_pack(Session *session, const char *name, GError **error);
// Drops the pack's triggers and reads it again.
bool session_reload_pack(Session *session, const char *name, GError **error);
// The pack that `#map teach` writes for this world.
void session_name_taught_pack(Session *session, const char *name);
// The same as `#set charset NAME`.
bool session_set_charset(Session *session, const char *name, GError **error);
// Classes start switched on. A change holds from the next trigger to fire.
void session_switch_class(Session *session, const char *name, bool on);

// Tells the time and runs what is due. Call it before set-up, before each input, and at
// session_deadline.
void session_advance(Session *session, Micros now);
// NEVER when there is nothing to wait for.
Micros session_deadline(const Session *session);

void session_connected(Session *session);
void session_receive(Session *session, const char *bytes, size_t length);
// The same for bytes as SessionHost.heard gave them.
void session_receive_inflated(Session *session, const char *bytes, size_t length);
void session_disconnected(Session *session);
void session_type(Session *session, const char *line);
void session_set_window(Session *session, int columns, int rows);
// What #info and the MTTS bits say of the connection.
void session_set_tls(Session *session, bool tls);
// Counts the commands in a recording's "send" bytes, telnet and all, as sent. Writes nothing.
void session_replay_sent(Session *session, const char *bytes, size_t length);

// Whether what is typed now is a password.
bool session_input_is_secret(const Session *session);
// For SessionHost.write to ask: whether the bytes it was given are a password's.
bool session_write_is_secret(const Session *session);
// The setting `screen-reader`.
bool session_has_screen_reader(const Session *session);
bool session_is_connected(const Session *session);
Context *session_context(const Session *session);
Nav *session_nav(const Session *session);
// The text of a `#variable`, or NULL.
const char *session_variable(const Session *session, const char *name);

// Queues one command for the game, as it is.
void session_send(Session *session, const char *command);
// As `#quit`, unless that has been given already.
void session_quit(Session *session);
// Drops the commands that wait to be sent, with a notice if there are any.
void session_drop_queue(Session *session);
void session_emit(Session *session, const Event *event);
void session_notice(Session *session, const char *format, ...) G_GNUC_PRINTF(2, 3);
void session_error(Session *session, const char *format, ...) G_GNUC_PRINTF(2, 3);
