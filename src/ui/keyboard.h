// Turns what the terminal sends into keys.
#pragma once

#include "canvas.h"
#include "wend/session/key.h"

enum {
    PRESS_PASTE_START = PRESS_UNNAMED,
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
    return press.key >= PRESS_CLICK && press.key < WITH_SHIFT;
}

// The character that a press types, or 0.
static inline gunichar key_character(KeyPress press) {
    if (press.key >= PRESS_UP)
        return (gunichar)key_keypad_character(press.key);
    return !g_unichar_iscntrl(press.key) || (press.pasted && press.key == '\n') ? press.key : 0;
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
