#include "keyboard.h"

#include <curses.h>

enum {
    // Long enough for the rest of a key's sequence, and too short to notice after Esc.
    ESCAPE_DELAY_MS = 25,
    MOUSE_REPORT_CODE = 0x3FFF,
    FIRST_OWN_CODE = 0x4000,
    MODIFIER_SETS = 8,
    LARGEST_REPORTED = 9999,
    NO_KEY = 0
};

// `code` is ncurses's, for terminals that terminfo knows better. Most send ESC [ LETTER or
// ESC [ NUMBER ~, with a further number for Shift, Alt and Ctrl.
static const struct {
    Key key;
    int code;
    char letter;
    int number;
} known_keys[] = {
    {PRESS_ENTER, KEY_ENTER},
    {PRESS_BACKSPACE, KEY_BACKSPACE},
    {WITH_SHIFT | PRESS_TAB, KEY_BTAB, 'Z'},
    {PRESS_UP, KEY_UP, 'A'},
    {PRESS_DOWN, KEY_DOWN, 'B'},
    {PRESS_RIGHT, KEY_RIGHT, 'C'},
    {PRESS_LEFT, KEY_LEFT, 'D'},
    {PRESS_HOME, KEY_HOME, 'H', 1},
    {PRESS_END, KEY_END, 'F', 4},
    {PRESS_INSERT, KEY_IC, 0, 2},
    {PRESS_DELETE, KEY_DC, 0, 3},
    {PRESS_PAGE_UP, KEY_PPAGE, 0, 5},
    {PRESS_PAGE_DOWN, KEY_NPAGE, 0, 6},
    {PRESS_F(1), KEY_F(1), 'P', 11},
    {PRESS_F(2), KEY_F(2), 'Q', 12},
    {PRESS_F(3), KEY_F(3), 'R', 13},
    {PRESS_F(4), KEY_F(4), 'S', 14},
    {PRESS_F(5), KEY_F(5), 0, 15},
    {PRESS_F(6), KEY_F(6), 0, 17},
    {PRESS_F(7), KEY_F(7), 0, 18},
    {PRESS_F(8), KEY_F(8), 0, 19},
    {PRESS_F(9), KEY_F(9), 0, 20},
    {PRESS_F(10), KEY_F(10), 0, 21},
    {PRESS_F(11), KEY_F(11), 0, 23},
    {PRESS_F(12), KEY_F(12), 0, 24},
    {PRESS_PASTE_START, 0, 0, 200},
    {PRESS_PASTE_END, 0, 0, 201},
};

// ncurses keeps a code in 15 bits, so a named key is packed with its modifiers.
static int code_of(Key key) {
    const Key base = key % WITH_SHIFT;
    return FIRST_OWN_CODE + (int)((base - PRESS_UP) * MODIFIER_SETS + key / WITH_SHIFT);
}

static Key key_of(int code) {
    const Key packed = (Key)(code - FIRST_OWN_CODE);
    return PRESS_UP + packed / MODIFIER_SETS + packed % MODIFIER_SETS * WITH_SHIFT;
}

G_GNUC_PRINTF(2, 3) static void define(int code, const char *format, ...) {
    char sequence[16];
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(sequence, sizeof sequence, format, arguments);
    va_end(arguments);
    define_key(sequence, 0); // what terminfo made of it would win otherwise
    define_key(sequence, code);
}

static void define_known_key(Key key, int code, char letter, int number) {
    if (letter) {
        define(code, "\033[%c", letter);
        define(code, "\033O%c", letter);
    }
    if (number)
        define(code, "\033[%d~", number);
    for (int held = 1; held < MODIFIER_SETS && key >= PRESS_UP && key <= PRESS_F12; held++) {
        const int modified = code_of(key | (Key)held * WITH_SHIFT);
        if (letter)
            define(modified, "\033[1;%d%c", held + 1, letter);
        else
            define(modified, "\033[%d;%d~", number, held + 1);
    }
}

void keyboard_set_up(void) {
    raw();
    noecho();
    nonl();
    keypad(stdscr, true);
    nodelay(stdscr, true);
    set_escdelay(ESCAPE_DELAY_MS);
    for (size_t i = 0; i < G_N_ELEMENTS(known_keys); i++) {
        const Key key = known_keys[i].key;
        define_known_key(key, known_keys[i].code ? known_keys[i].code : code_of(key),
                         known_keys[i].letter, known_keys[i].number);
    }
    for (Key key = PRESS_KEYPAD_FIRST; key <= PRESS_KEYPAD_LAST; key++)
        define(code_of(key), "\033O%c", key_keypad_character(key) + '@');
    define(KEY_ENTER, "\033OM");
    define(MOUSE_REPORT_CODE, "\033[<");
}

// The sequence of a key that has no name here must neither stop a walk nor be typed.
static Key after_escape(const Keyboard *keyboard) {
    int code = getch();
    if (code == '[' || code == 'O') {
        do
            code = getch();
        while (code >= ' ' && code < '@');
        return NO_KEY;
    }
    if (code == KEY_BACKSPACE)
        code = PRESS_BACKSPACE;
    if (code >= ' ' && code <= PRESS_BACKSPACE && !keyboard->pasting)
        return WITH_ALT | (Key)code;
    if (code != ERR)
        ungetch(code);
    return PRESS_ESCAPE;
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
    if (code == PRESS_ESCAPE)
        return after_escape(keyboard);
    if (code >= FIRST_OWN_CODE)
        return key_of(code);
    if (code <= 0xFF)
        return take_byte(keyboard, code);
    for (size_t i = 0; i < G_N_ELEMENTS(known_keys); i++)
        if (known_keys[i].code == code)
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
