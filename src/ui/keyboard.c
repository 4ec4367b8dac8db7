#include "keyboard.h"

#include <curses.h>

enum {
    // Long enough for the rest of a key's sequence, and too short to notice after Esc.
    ESCAPE_DELAY_MS = 25,
    MOUSE_REPORT_CODE = 0x3FFF,
    FIRST_OWN_CODE = 0x4000,
    LARGEST_REPORTED = 9999,
    NO_KEY = 0
};

// `code` is ncurses's, for terminals that terminfo knows better. `sequence` is what most send.
static const struct {
    Key key;
    int code;
    const char *sequence;
} known_keys[] = {
    {PRESS_ENTER, KEY_ENTER, "\033OM"},
    {PRESS_BACKSPACE, KEY_BACKSPACE},
    {PRESS_UP, KEY_UP, "\033[A"},
    {PRESS_DOWN, KEY_DOWN, "\033[B"},
    {PRESS_RIGHT, KEY_RIGHT, "\033[C"},
    {PRESS_LEFT, KEY_LEFT, "\033[D"},
    {PRESS_HOME, KEY_HOME, "\033[H"},
    {PRESS_HOME, KEY_HOME, "\033[1~"},
    {PRESS_END, KEY_END, "\033[F"},
    {PRESS_END, KEY_END, "\033[4~"},
    {PRESS_DELETE, KEY_DC, "\033[3~"},
    {PRESS_PAGE_UP, KEY_PPAGE, "\033[5~"},
    {PRESS_PAGE_DOWN, KEY_NPAGE, "\033[6~"},
    {PRESS_F1, KEY_F(1), "\033OP"},
    {PRESS_F2, KEY_F(2), "\033OQ"},
    {PRESS_F3, KEY_F(3), "\033OR"},
    {PRESS_CTRL_LEFT, 0, "\033[1;5D"},
    {PRESS_CTRL_RIGHT, 0, "\033[1;5C"},
    {PRESS_ALT_B, 0, "\033b"},
    {PRESS_ALT_B, 0, "\033[1;3D"},
    {PRESS_ALT_F, 0, "\033f"},
    {PRESS_ALT_F, 0, "\033[1;3C"},
    {PRESS_ALT_D, 0, "\033d"},
    {PRESS_ALT_BACKSPACE, 0, "\033\177"},
    {PRESS_PASTE_START, 0, "\033[200~"},
    {PRESS_PASTE_END, 0, "\033[201~"},
};

static int code_of(size_t index) {
    return known_keys[index].code ? known_keys[index].code : FIRST_OWN_CODE + (int)index;
}

void keyboard_set_up(void) {
    raw();
    noecho();
    nonl();
    keypad(stdscr, true);
    nodelay(stdscr, true);
    set_escdelay(ESCAPE_DELAY_MS);
    for (size_t i = 0; i < G_N_ELEMENTS(known_keys); i++) {
        if (!known_keys[i].sequence)
            continue;
        define_key(known_keys[i].sequence, 0); // what terminfo made of it would win otherwise
        define_key(known_keys[i].sequence, code_of(i));
    }
    define_key("\033[<", 0);
    define_key("\033[<", MOUSE_REPORT_CODE);
}

// The sequence of a key that has no name here must neither stop a walk nor be typed.
static bool skip_unknown_sequence(void) {
    int code = getch();
    if (code != '[' && code != 'O') {
        if (code != ERR)
            ungetch(code);
        return false;
    }
    do
        code = getch();
    while (code >= ' ' && code < '@');
    return true;
}

static Key take_byte(Keyboard *keyboard, int byte) {
    if ((byte & 0xC0) != 0x80)
        keyboard->length = 0;
    keyboard->bytes[keyboard->length++] = (char)byte;
    gunichar character = g_utf8_get_char_validated(keyboard->bytes, keyboard->length);
    if (character == (gunichar)-2 && keyboard->length < (int)sizeof keyboard->bytes)
        return NO_KEY;
    keyboard->length = 0;
    return g_unichar_validate(character) ? character : NO_KEY;
}

static Key key_for_code(Keyboard *keyboard, int code) {
    if (code == PRESS_ESCAPE && skip_unknown_sequence())
        return NO_KEY;
    if (code <= 0xFF)
        return take_byte(keyboard, code);
    for (size_t i = 0; i < G_N_ELEMENTS(known_keys); i++)
        if (code_of(i) == code)
            return known_keys[i].key;
    return NO_KEY;
}

static Key pasted_character(Keyboard *keyboard, Key key) {
    bool after_return = keyboard->after_return;
    keyboard->after_return = key == '\r';
    if (key == '\r' || key == '\n')
        return key == '\n' && after_return ? NO_KEY : '\n';
    if (key == '\t')
        return ' ';
    return key < PRESS_UP ? key : NO_KEY;
}

// xterm's SGR form. ncurses asks for it only where terminfo does, and the older form ends at column
// 223.
static Key take_report_byte(Keyboard *keyboard, int byte) {
    int *number = &keyboard->report[keyboard->report_field];
    if (byte >= '0' && byte <= '9') {
        *number = MIN(*number * 10 + byte - '0', LARGEST_REPORTED);
        return NO_KEY;
    }
    if (byte == ';' && keyboard->report_field < 2) {
        keyboard->report_field++;
        return NO_KEY;
    }
    keyboard->in_report = false;
    switch (byte == 'M' ? keyboard->report[0] : -1) {
    case 0:
        return PRESS_CLICK;
    case 32:
        return PRESS_DRAG;
    case 64:
        return PRESS_WHEEL_UP;
    case 65:
        return PRESS_WHEEL_DOWN;
    default:
        return NO_KEY;
    }
}

bool keyboard_read(Keyboard *keyboard, KeyPress *press) {
    for (int code; (code = getch()) != ERR;) {
        if (code == MOUSE_REPORT_CODE) {
            *keyboard = (Keyboard){.pasting = keyboard->pasting, .in_report = true};
            continue;
        }
        Key key =
            keyboard->in_report ? take_report_byte(keyboard, code) : key_for_code(keyboard, code);
        if (key == PRESS_PASTE_START || key == PRESS_PASTE_END) {
            keyboard->pasting = key == PRESS_PASTE_START;
            continue;
        }
        if (keyboard->pasting)
            key = pasted_character(keyboard, key);
        if (key != NO_KEY) {
            *press = (KeyPress){
                key, keyboard->pasting, {keyboard->report[1] - 1, keyboard->report[2] - 1}};
            return true;
        }
    }
    return false;
}
