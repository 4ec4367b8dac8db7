// The real terminal: taking it over, showing a canvas on it, and giving it back.
#pragma once

#include "canvas.h"
#include "keyboard.h"

typedef struct Terminal Terminal;

typedef struct {
    void (*key)(KeyPress press, void *data);
    // After the keys that were waiting, a resize or a resume: time to draw.
    void (*changed)(void *data);
    void (*closed)(void *data);
    void *data;
} TerminalListener;

Terminal *terminal_open(const TerminalListener *listener, GError **error);
void terminal_close(Terminal *terminal);

// A blank canvas of the terminal's size, valid until the next call.
Canvas terminal_begin_frame(Terminal *terminal);
// The addresses of the frame's links, for link_register.
GPtrArray *terminal_links(Terminal *terminal);
void terminal_end_frame(Terminal *terminal, Point cursor, bool ambiguous_is_wide);
// While it is off, the terminal selects text with the mouse. It starts on.
void terminal_report_mouse(Terminal *terminal, bool on);
// Makes the next frame rewrite the whole screen.
void terminal_repaint(Terminal *terminal);
// Gives the terminal back to the shell until the process is resumed.
void terminal_suspend(Terminal *terminal);
