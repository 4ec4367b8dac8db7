// The keys of a keyboard, their names, and the commands that `#macro` binds to them.
#pragma once

#include "wend/session/extension.h"

// A character, a control character or one of the names below, with any of the WITH_ bits. Ctrl
// with a letter is the control character, and Shift with a letter is the capital.
typedef gunichar Key;

#define PRESS_CTRL(letter) ((Key)((letter) - 'A' + 1))

enum {
    PRESS_TAB = '\t',
    PRESS_ENTER = '\r',
    PRESS_ESCAPE = 0x1B,
    PRESS_BACKSPACE = 0x7F,
    PRESS_UP = 0x110000, // past the last character
    PRESS_DOWN,
    PRESS_LEFT,
    PRESS_RIGHT,
    PRESS_HOME,
    PRESS_END,
    PRESS_INSERT,
    PRESS_DELETE,
    PRESS_PAGE_UP,
    PRESS_PAGE_DOWN,
    PRESS_F1,
    PRESS_F12 = PRESS_F1 + 11,
    PRESS_KEYPAD_FIRST, // in the order of their characters: * + , - . / and the digits
    PRESS_KEYPAD_LAST = PRESS_KEYPAD_FIRST + '9' - '*',
    PRESS_UNNAMED, // the first that a front end may use for itself

    WITH_SHIFT = 1 << 21,
    WITH_ALT = 1 << 22,
    WITH_CTRL = 1 << 23,
};

#define PRESS_F(number) ((Key)(PRESS_F1 + (number)-1))
#define PRESS_KEYPAD(character) ((Key)(PRESS_KEYPAD_FIRST + (character) - '*'))

// What a key of the keypad types; 0 for any other key.
static inline char key_keypad_character(Key key) {
    return (char)(key >= PRESS_KEYPAD_FIRST && key <= PRESS_KEYPAD_LAST
                      ? '*' + key - PRESS_KEYPAD_FIRST
                      : 0);
}

// "Ctrl-Left", for g_free. It is one word that means nothing else in a command.
char *key_spelling(Key key);
bool key_parse(const char *name, Key *key, GError **error);

extern const Extension macro_extension;
// Whether `#press` would find commands for the key.
bool session_has_macro(const Session *session, Key key);
// The move that a key of the keypad stands for; NULL if it has none or `keypad` is off.
const char *session_keypad_move(const Session *session, Key key);
// Overrules the game until it next turns the echo on or off, or the connection ends.
void session_hide_input(Session *session, bool hidden);
