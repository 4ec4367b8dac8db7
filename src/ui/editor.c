#include "editor.h"

#include <string.h>

#include "theme.h"
#include "wend/text/width.h"

enum {
    HISTORY_LINES = 1000
};

struct Editor {
    GString *text;
    size_t cursor;
    int scroll; // the columns hidden to the left
    char *killed;
    GPtrArray *history; // oldest first
    guint recalled;     // the history line shown, while there is a draft
    char *draft;        // what was typed before going into the history
    char *set_aside;    // what was typed before a secret; NULL when not secret
};

Editor *editor_new(void) {
    Editor *editor = g_new0(Editor, 1);
    editor->text = g_string_new(NULL);
    editor->history = g_ptr_array_new_with_free_func(g_free);
    return editor;
}

void editor_free(Editor *editor) {
    g_string_free(editor->text, true);
    g_ptr_array_unref(editor->history);
    g_free(editor->killed);
    g_free(editor->draft);
    g_free(editor->set_aside);
    g_free(editor);
}

const char *editor_text(const Editor *editor) {
    return editor->text->str;
}

static gunichar character_at(const Editor *editor, size_t offset) {
    return g_utf8_get_char(editor->text->str + offset);
}

static bool is_mark_at(const Editor *editor, size_t offset) {
    return offset > 0 && offset < editor->text->len &&
           g_unichar_iszerowidth(character_at(editor, offset));
}

static size_t before(const Editor *editor, size_t offset) {
    while (offset > 0) {
        offset = (size_t)(g_utf8_prev_char(editor->text->str + offset) - editor->text->str);
        if (!is_mark_at(editor, offset))
            break;
    }
    return offset;
}

static size_t after(const Editor *editor, size_t offset) {
    while (offset < editor->text->len) {
        offset += g_utf8_skip[(guchar)editor->text->str[offset]];
        if (!is_mark_at(editor, offset))
            break;
    }
    return offset;
}

// Past the gap next to the cursor, and then past the word beyond it.
static size_t across_word(const Editor *editor, bool forward, gboolean (*in_word)(gunichar)) {
    size_t at = editor->cursor;
    bool entered = false;
    while (at != (forward ? editor->text->len : 0)) {
        size_t next = forward ? after(editor, at) : before(editor, at);
        bool inside = in_word(character_at(editor, MIN(at, next)));
        if (entered && !inside)
            break;
        entered = inside;
        at = next;
    }
    return at;
}

static size_t destination(const Editor *editor, Motion motion) {
    switch (motion) {
    case TO_PREVIOUS_CHARACTER:
        return before(editor, editor->cursor);
    case TO_NEXT_CHARACTER:
        return after(editor, editor->cursor);
    case TO_PREVIOUS_WORD:
    case TO_NEXT_WORD:
        return across_word(editor, motion == TO_NEXT_WORD, g_unichar_isalnum);
    case TO_PREVIOUS_BLANK:
        return across_word(editor, false, g_unichar_isgraph);
    case TO_START:
        return 0;
    default:
        return editor->text->len;
    }
}

static void leave_history(Editor *editor) {
    g_clear_pointer(&editor->draft, g_free);
}

static void insert_text(Editor *editor, const char *text) {
    g_string_insert(editor->text, (gssize)editor->cursor, text);
    editor->cursor += strlen(text);
    leave_history(editor);
}

static void show_text(Editor *editor, const char *text) {
    g_string_assign(editor->text, text);
    editor->cursor = editor->text->len;
}

void editor_insert(Editor *editor, gunichar character) {
    if (character != '\n' && g_unichar_iscntrl(character))
        return;
    char bytes[8] = {0};
    g_unichar_to_utf8(character, bytes);
    insert_text(editor, bytes);
}

void editor_move(Editor *editor, Motion motion) {
    editor->cursor = destination(editor, motion);
}

void editor_delete(Editor *editor, Motion motion) {
    size_t other = destination(editor, motion);
    size_t start = MIN(other, editor->cursor), length = MAX(other, editor->cursor) - start;
    bool one_character = motion == TO_PREVIOUS_CHARACTER || motion == TO_NEXT_CHARACTER;
    if (length > 0 && !one_character && !editor->set_aside) {
        g_free(editor->killed);
        editor->killed = g_strndup(editor->text->str + start, length);
    }
    g_string_erase(editor->text, (gssize)start, (gssize)length);
    editor->cursor = start;
    leave_history(editor);
}

void editor_yank(Editor *editor) {
    if (editor->killed)
        insert_text(editor, editor->killed);
}

void editor_transpose(Editor *editor) {
    size_t end = after(editor, editor->cursor);
    size_t middle = before(editor, end), start = before(editor, middle);
    if (start == middle)
        return;
    g_autofree char *first = g_strndup(editor->text->str + start, middle - start);
    g_string_erase(editor->text, (gssize)start, (gssize)(middle - start));
    editor->cursor = start + end - middle;
    insert_text(editor, first);
}

void editor_clear(Editor *editor) {
    show_text(editor, "");
    leave_history(editor);
}

void editor_recall(Editor *editor, int step) {
    if (editor->set_aside)
        return;
    if (!editor->draft) {
        editor->draft = g_strdup(editor->text->str);
        editor->recalled = editor->history->len;
    }
    for (int i = (int)editor->recalled + step; i >= 0 && i < (int)editor->history->len; i += step) {
        const char *line = editor->history->pdata[i];
        if (g_str_has_prefix(line, editor->draft)) {
            editor->recalled = (guint)i;
            show_text(editor, line);
            return;
        }
    }
    if (step > 0) {
        show_text(editor, editor->draft);
        leave_history(editor);
    }
}

char *editor_submit(Editor *editor) {
    char *line = g_strdup(editor->text->str);
    GPtrArray *history = editor->history;
    bool repeated = history->len > 0 && g_str_equal(history->pdata[history->len - 1], line);
    if (*line && !repeated && !editor->set_aside) {
        if (history->len == HISTORY_LINES)
            g_ptr_array_remove_index(history, 0);
        g_ptr_array_add(history, g_strdup(line));
    }
    editor_clear(editor);
    return line;
}

void editor_set_secret(Editor *editor, bool secret) {
    if (secret && !editor->set_aside) {
        editor->set_aside = g_strdup(editor->text->str);
        editor_clear(editor);
    } else if (!secret && editor->set_aside) {
        show_text(editor, editor->set_aside);
        g_clear_pointer(&editor->set_aside, g_free);
    }
}

static gunichar shown_as(const Editor *editor, const char *at) {
    if (editor->set_aside)
        return '*';
    return *at == '\n' ? U'↵' : g_utf8_get_char(at);
}

int editor_draw(Editor *editor, Canvas canvas) {
    const char *text = editor->text->str;
    int cursor = 0;
    for (const char *at = text; at < text + editor->cursor; at = g_utf8_next_char(at))
        cursor += char_columns(shown_as(editor, at), AMBIGUOUS_NARROW);
    if (cursor <= editor->scroll || cursor >= editor->scroll + canvas.width)
        editor->scroll = cursor < canvas.width ? 0 : cursor - canvas.width * 2 / 3;

    int x = -editor->scroll;
    for (const char *at = text; *at && x <= canvas.width; at = g_utf8_next_char(at))
        x += canvas_put(canvas, x, 0, shown_as(editor, at), THEME_PLAIN);
    if (editor->scroll > 0)
        canvas_put(canvas, 0, 0, U'…', THEME_FAINT);
    if (x > canvas.width)
        canvas_put(canvas, canvas.width - 1, 0, U'…', THEME_FAINT);
    return cursor - editor->scroll;
}
