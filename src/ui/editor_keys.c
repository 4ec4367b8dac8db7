// Readline's keys.
#include "editor.h"

typedef struct {
    Key key;
    Motion motion;
} MotionKey;

static const MotionKey moves[] = {
    {PRESS_LEFT, TO_PREVIOUS_CHARACTER},
    {PRESS_CTRL('B'), TO_PREVIOUS_CHARACTER},
    {PRESS_RIGHT, TO_NEXT_CHARACTER},
    {PRESS_CTRL('F'), TO_NEXT_CHARACTER},
    {WITH_CTRL | PRESS_LEFT, TO_PREVIOUS_WORD},
    {WITH_ALT | PRESS_LEFT, TO_PREVIOUS_WORD},
    {WITH_ALT | 'b', TO_PREVIOUS_WORD},
    {WITH_CTRL | PRESS_RIGHT, TO_NEXT_WORD},
    {WITH_ALT | PRESS_RIGHT, TO_NEXT_WORD},
    {WITH_ALT | 'f', TO_NEXT_WORD},
    {PRESS_HOME, TO_START},
    {PRESS_CTRL('A'), TO_START},
    {PRESS_END, TO_END},
    {PRESS_CTRL('E'), TO_END},
    {0},
};

static const MotionKey erasures[] = {
    {PRESS_BACKSPACE, TO_PREVIOUS_CHARACTER},
    {PRESS_CTRL('H'), TO_PREVIOUS_CHARACTER},
    {PRESS_DELETE, TO_NEXT_CHARACTER},
    {PRESS_CTRL('D'), TO_NEXT_CHARACTER},
    {PRESS_CTRL('W'), TO_PREVIOUS_BLANK},
    {WITH_ALT | PRESS_BACKSPACE, TO_PREVIOUS_WORD},
    {WITH_ALT | 'd', TO_NEXT_WORD},
    {WITH_CTRL | PRESS_DELETE, TO_NEXT_WORD},
    {PRESS_CTRL('U'), TO_START},
    {PRESS_CTRL('K'), TO_END},
    {0},
};

static bool use_motion(Editor *editor, Key key, const MotionKey *table,
                       void (*action)(Editor *editor, Motion motion)) {
    while (table->key && table->key != key)
        table++;
    if (table->key)
        action(editor, table->motion);
    return table->key != 0;
}

static char *capitalise(const char *text, gssize length) {
    g_autofree char *lower = g_utf8_strdown(text, length);
    g_autofree gunichar *characters = g_utf8_to_ucs4_fast(lower, -1, NULL);
    gunichar *first = characters;
    while (*first && !g_unichar_isalnum(*first))
        first++;
    *first = g_unichar_totitle(*first);
    return g_ucs4_to_utf8(characters, -1, NULL, NULL, NULL);
}

static bool use_command(Editor *editor, Key key) {
    switch (key) {
    case PRESS_CTRL('Y'):
        editor_yank(editor);
        return true;
    case WITH_ALT | 'y':
        editor_yank_older(editor);
        return true;
    case PRESS_CTRL('T'):
        editor_transpose(editor);
        return true;
    case WITH_ALT | 't':
        editor_transpose_words(editor);
        return true;
    case WITH_ALT | 'u':
        editor_convert_word(editor, g_utf8_strup);
        return true;
    case WITH_ALT | 'l':
        editor_convert_word(editor, g_utf8_strdown);
        return true;
    case WITH_ALT | 'c':
        editor_convert_word(editor, capitalise);
        return true;
    case PRESS_CTRL('_'):
        editor_undo(editor);
        return true;
    default:
        return use_motion(editor, key, moves, editor_move) ||
               use_motion(editor, key, erasures, editor_delete);
    }
}

bool editor_press(Editor *editor, KeyPress press) {
    const gunichar character = key_character(press);
    if (!character)
        return !press.pasted && use_command(editor, press.key);
    editor_insert(editor, character);
    return true;
}
