// The full-screen front end. It runs on GLib's default main context, and owns the terminal with
// its signals: resize, Ctrl-Z and crashes. Ctrl-C is a key. SIGTERM and SIGHUP are left to the
// program, which ends its loop and calls ui_free.
#pragma once

#include "wend/session/session.h"

typedef struct Ui Ui;

typedef struct {
    // The player entered a line: advance the session's clock, call session_type, re-arm its timer.
    void (*type)(Session *session, const char *line, void *data);
    // The terminal has gone away; the program should end.
    void (*closed)(void *data);
    void *data;
} UiHost;

// Takes over the terminal. NULL, with the reason, if there is no usable one.
Ui *ui_new(const UiHost *host, GError **error);
// Restores the terminal and prints the last lines of the world in view, so that a game's parting
// words or an error stay readable. The sessions must emit no event after this, and are not asked
// anything during it.
void ui_free(Ui *ui);

// Shows the session's events from now on, and tells it the size of its window. The first world
// added is in view. `name` is copied and the session is borrowed.
void ui_add_world(Ui *ui, const char *name, Session *session);
// Forgets a world; if it was in view, its neighbour is now. The session must emit no event after
// this. Not to be called from within UiHost.type or one of the session's events.
void ui_remove_world(Ui *ui, Session *session);
void ui_show_world(Ui *ui, Session *session);
// NULL while there is no world.
Session *ui_world_in_view(const Ui *ui);
// Where the lines typed in this world are kept between runs. `path` is copied.
void ui_set_history_file(Ui *ui, Session *session, const char *path);
// While the session is not connected, the status line says "connecting" if this is set, and
// "closed" if not.
void ui_set_connecting(Ui *ui, Session *session, bool connecting);
// Call after session_advance, session_connected and session_disconnected, which may change what
// the screen shows without an event. It only asks for a redraw, so it is cheap.
void ui_refresh(Ui *ui);
