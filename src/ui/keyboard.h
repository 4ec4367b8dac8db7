// Turns what the terminal sends into keys.
#pragma once

#include <glib.h>
#include <stdbool.h>

#include "canvas.h"

// A character, a control character, or one of the names below.
typedef gunichar Key;

#define PRESS_CTRL(letter) ((Key)((letter) - 'A' + 1))

enum {
    PRESS_ENTER = '\r',
    PRESS_ESCAPE = 0x1B,
    PRESS_BACKSPACE = 0x7F,
    PRESS_UP = 0x110000, // past the last character
    PRESS_DOWN,
    PRESS_LEFT,
    PRESS_RIGHT,
    PRESS_HOME,
    PRESS_END,
    PRESS_DELETE,
    PRESS_PAGE_UP,
    PRESS_PAGE_DOWN,
    PRESS_CTRL_LEFT,
    PRESS_CTRL_RIGHT,
    PRESS_ALT_B,
    PRESS_ALT_D,
    PRESS_ALT_F,
    PRESS_ALT_BACKSPACE,
    PRESS_F1,
    PRESS_F2,
    PRESS_F3,
    PRESS_PASTE_START,
    PRESS_PASTE_END,
    PRESS_CLICK, // the mouse comes last
    PRESS_DRAG,
    PRESS_WHEEL_UP,
    PRESS_WHEEL_DOWN,
};

typedef struct {
    Key key;
    bool pasted; // then `key` is a character to insert, and a line end is '\n'
    Point at;    // of the mouse
} KeyPress;

static inline bool is_mouse(KeyPress press) {
    return press.key >= PRESS_CLICK;
}

// Start from all zero.
typedef struct {
    char bytes[4]; // of a character that has not all come
    int length;
    bool pasting, after_return;
    bool in_report; // of the mouse: button;column;row and a final letter
    int report[3], report_field;
} Keyboard;

// Call once the terminal is open.
void keyboard_set_up(void);
// False when no key is waiting.
bool keyboard_read(Keyboard *keyboard, KeyPress *press);
