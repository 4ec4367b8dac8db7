#include "wend/session/key.h"

#include <string.h>

#include "wend/base/error.h"

// A key's first name here is the one that is shown.
static const struct {
    const char *name;
    Key key;
} names[] = {
    {"Tab", PRESS_TAB},
    {"Enter", PRESS_ENTER},
    {"Esc", PRESS_ESCAPE},
    {"Escape", PRESS_ESCAPE},
    {"Backspace", PRESS_BACKSPACE},
    {"Up", PRESS_UP},
    {"Down", PRESS_DOWN},
    {"Left", PRESS_LEFT},
    {"Right", PRESS_RIGHT},
    {"Home", PRESS_HOME},
    {"End", PRESS_END},
    {"Insert", PRESS_INSERT},
    {"Delete", PRESS_DELETE},
    {"PgUp", PRESS_PAGE_UP},
    {"PageUp", PRESS_PAGE_UP},
    {"PgDn", PRESS_PAGE_DOWN},
    {"PageDown", PRESS_PAGE_DOWN},
    {"Space", ' '},
    {"Semicolon", ';'},
    {"Backslash", '\\'},
    {"OpenBrace", '{'},
    {"CloseBrace", '}'},
    {"Dollar", '$'},
    {"Percent", '%'},
};

static const struct {
    const char *name;
    Key bit;
} modifiers[] = {{"Ctrl", WITH_CTRL}, {"Alt", WITH_ALT}, {"Shift", WITH_SHIFT}};

static const char *listed_name(Key key) {
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (names[i].key == key)
            return names[i].name;
    return NULL;
}

char *key_spelling(Key key) {
    Key base = key & (WITH_SHIFT - 1);
    if (base < ' ' && !listed_name(base)) {
        key |= WITH_CTRL;
        base += '@';
    } else if (base < 0x80 && g_ascii_isupper(base)) {
        key |= WITH_SHIFT;
    }
    GString *name = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(modifiers); i++)
        if (key & modifiers[i].bit)
            g_string_append_printf(name, "%s-", modifiers[i].name);
    if (listed_name(base))
        g_string_append(name, listed_name(base));
    else if (key_keypad_character(base))
        g_string_append_printf(name, "Keypad%c", key_keypad_character(base));
    else if (base >= PRESS_F1)
        g_string_append_printf(name, "F%u", base - PRESS_F1 + 1);
    else
        g_string_append_unichar(name, base < 0x80 ? (Key)g_ascii_toupper((char)base) : base);
    return g_string_free(name, false);
}

static bool take_prefix(const char **text, const char *prefix) {
    const bool found = g_ascii_strncasecmp(*text, prefix, strlen(prefix)) == 0;
    *text += found ? strlen(prefix) : 0;
    return found;
}

static Key take_modifier(const char **text) {
    for (size_t i = 0; i < G_N_ELEMENTS(modifiers); i++) {
        const char *rest = *text;
        if (take_prefix(&rest, modifiers[i].name) && (*rest == '-' || *rest == '+')) {
            *text = rest + 1;
            return modifiers[i].bit;
        }
    }
    return 0;
}

// 0 if there is no such key.
static Key base_named(const char *name) {
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (g_ascii_strcasecmp(names[i].name, name) == 0)
            return names[i].key;
    if (g_utf8_strlen(name, -1) == 1)
        return name[1] ? g_utf8_get_char(name) : (Key)g_ascii_tolower(*name);
    if (take_prefix(&name, "Keypad"))
        return *name >= '*' && *name <= '9' && !name[1] ? PRESS_KEYPAD(*name) : 0;
    int number;
    if (take_prefix(&name, "F") && parse_integer(name, 1, PRESS_F12 - PRESS_F1 + 1, &number, NULL))
        return PRESS_F(number);
    return 0;
}

bool key_parse(const char *name, Key *key, GError **error) {
    const char *rest = name;
    Key held = 0;
    for (Key bit; (bit = take_modifier(&rest));)
        held |= bit;
    Key base = base_named(rest);
    if (!base)
        return fail(error, "no key is called {%s}; press Ctrl-V and then a key to type its name",
                    name);
    const bool is_letter = base >= 'a' && base <= 'z';
    if (held & WITH_CTRL && (is_letter || (base >= '\\' && base <= '_'))) {
        base &= 0x1F;
        held &= ~(Key)WITH_CTRL;
    } else if (held & WITH_SHIFT && is_letter) {
        base += 'A' - 'a';
        held &= ~(Key)WITH_SHIFT;
    }
    *key = base | held;
    const bool takes_any = base >= PRESS_UP && !key_keypad_character(base);
    if (takes_any || *key == (WITH_SHIFT | PRESS_TAB) || !held ||
        (held == WITH_ALT && base >= ' ' && base <= PRESS_BACKSPACE && base != '[' && base != 'O'))
        return true;
    return fail(error, "terminals have no way to send %s", name);
}
