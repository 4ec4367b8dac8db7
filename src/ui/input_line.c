#include "input_line.h"

#include <string.h>

#include "completer.h"
#include "history.h"
#include "theme.h"
#include "wend/session/password.h"

struct InputLine {
    Editor *editor;
    Session *session;
    Transcript *transcript;
    History *history;
    bool has_file, secret;

    char *draft;   // what was typed before going into the history; NULL outside it
    int recalled;  // the history line shown, while there is a draft
    Editor *query; // of Ctrl-R, or NULL
    bool query_failed;
    Completer *completer; // or NULL
};

InputLine *input_line_new(Editor *editor, Session *session, Transcript *transcript) {
    InputLine *input = g_new(InputLine, 1);
    *input = (InputLine){editor, session, transcript, history_new()};
    return input;
}

static void leave_history(InputLine *input) {
    g_clear_pointer(&input->query, editor_free);
    g_clear_pointer(&input->draft, g_free);
}

void input_line_free(InputLine *input) {
    leave_history(input);
    g_clear_pointer(&input->completer, completer_free);
    history_free(input->history);
    g_free(input);
}

static void report_lost_file(const InputLine *input, const GError *error) {
    session_error(input->session, "the history will not be kept: %s", error->message);
}

void input_line_use_history_file(InputLine *input, const char *path) {
    if (!path || input->has_file)
        return;
    input->has_file = true;
    g_autoptr(GError) error = NULL;
    if (!history_open(input->history, path, &error))
        report_lost_file(input, error);
}

static void return_to_draft(InputLine *input) {
    editor_set_text(input->editor, input->draft);
    leave_history(input);
}

static void follow_secrecy(InputLine *input) {
    input->secret = session_input_is_secret(input->session);
    if (input->secret) {
        if (input->query)
            return_to_draft(input);
        leave_history(input);
        g_clear_pointer(&input->completer, completer_free);
    }
    editor_set_secret(input->editor, input->secret);
}

static void enter_history(InputLine *input) {
    if (input->draft)
        return;
    input->draft = g_strdup(editor_text(input->editor));
    input->recalled = history_count(input->history);
}

// With a query a line must hold it, and without one it must start with the draft.
static bool show_next_match(InputLine *input, int from, int step) {
    for (int i = from; i >= 0 && i < history_count(input->history); i += step) {
        const char *line = history_line(input->history, i);
        const bool fits = input->query ? strcasestr(line, editor_text(input->query)) != NULL
                                       : g_str_has_prefix(line, input->draft);
        if (fits && (i == input->recalled || !g_str_equal(line, editor_text(input->editor)))) {
            input->recalled = i;
            editor_set_text(input->editor, line);
            return true;
        }
    }
    return false;
}

static void recall(InputLine *input, int step) {
    enter_history(input);
    if (!show_next_match(input, input->recalled + step, step) && step > 0)
        return_to_draft(input);
}

static void search_from_newest(InputLine *input) {
    editor_set_text(input->editor, "");
    input->recalled = history_count(input->history);
    input->query_failed =
        *editor_text(input->query) && !show_next_match(input, input->recalled - 1, -1);
}

static bool continue_search(InputLine *input, KeyPress press) {
    const Key key = press.key;
    if (key_character(press) || key == PRESS_BACKSPACE || key == PRESS_CTRL('H') ||
        key == PRESS_CTRL('U') || key == PRESS_CTRL('W') || press.pasted) {
        editor_press(input->query, press);
        search_from_newest(input);
    } else if (key == PRESS_CTRL('R') || key == PRESS_UP) {
        show_next_match(input, input->recalled - 1, -1);
    } else if (key == PRESS_CTRL('S') || key == PRESS_DOWN) {
        show_next_match(input, input->recalled + 1, 1);
    } else if (key == PRESS_CTRL('G') || key == PRESS_CTRL('C') ||
               input->recalled == history_count(input->history)) {
        return_to_draft(input);
    } else {
        leave_history(input);
        return key == PRESS_ESCAPE || key == PRESS_TAB;
    }
    return true;
}

static int completion_step(KeyPress press) {
    return press.pasted ? 0 : (press.key == PRESS_TAB) - (press.key == (WITH_SHIFT | PRESS_TAB));
}

static bool continue_completion(InputLine *input, KeyPress press) {
    if (completion_step(press)) {
        completer_step(input->completer, completion_step(press));
        return true;
    }
    const bool cancels =
        !press.pasted && (press.key == PRESS_ESCAPE || press.key == PRESS_CTRL('G'));
    if (cancels)
        completer_cancel(input->completer);
    g_clear_pointer(&input->completer, completer_free);
    return cancels;
}

bool input_line_continue(InputLine *input, KeyPress press) {
    follow_secrecy(input);
    if (input->query)
        return continue_search(input, press);
    return input->completer && continue_completion(input, press);
}

static void insert_last_word(InputLine *input) {
    const int count = history_count(input->history);
    const char *line = count > 0 ? history_line(input->history, count - 1) : "";
    const char *blank = strrchr(line, ' ');
    editor_replace(input->editor, editor_cursor(input->editor), blank ? blank + 1 : line);
}

void input_line_press(InputLine *input, KeyPress press) {
    const Key key = press.key;
    if (input->secret || press.pasted) {
        leave_history(input);
        editor_press(input->editor, press);
        return;
    }
    if (key == PRESS_UP || key == PRESS_CTRL('P') || key == PRESS_DOWN || key == PRESS_CTRL('N')) {
        recall(input, key == PRESS_UP || key == PRESS_CTRL('P') ? -1 : 1);
        return;
    }
    g_autofree char *before = g_strdup(editor_text(input->editor));
    if (key == PRESS_CTRL('R')) {
        leave_history(input);
        enter_history(input);
        input->query = editor_new();
        input->query_failed = false;
    } else if (completion_step(press)) {
        input->completer = completer_start(input->editor, input->session, input->transcript,
                                           completion_step(press));
    } else if (key == (WITH_ALT | '.')) {
        insert_last_word(input);
    } else if (key == PRESS_CTRL('C')) {
        editor_set_text(input->editor, "");
    } else {
        editor_press(input->editor, press);
    }
    if (!g_str_equal(before, editor_text(input->editor)))
        leave_history(input);
}

char *input_line_submit(InputLine *input) {
    leave_history(input);
    char *text = editor_submit(input->editor);
    // A paste's last line end is the Enter that has just been pressed.
    if (g_str_has_suffix(text, "\n"))
        text[strlen(text) - 1] = '\0';
    g_autoptr(GError) error = NULL;
    if (!input->secret && !is_login_line(text) && !history_add(input->history, text, &error))
        report_lost_file(input, error);
    return text;
}

static int draw_search(const InputLine *input, Canvas row) {
    const int start = canvas_text(row, 0, 0, "History: ", THEME_NOTICE);
    const int width = MIN(canvas_text_width(editor_text(input->query)) + 1, row.width / 3);
    const int cursor = editor_draw(input->query, canvas_part(row, (Rect){start, 0, width, 1}));
    const int x = canvas_text(row, start + width, 0, "› ", THEME_NOTICE);
    if (input->query_failed)
        canvas_text(row, x, 0, "no such line", THEME_WARNING);
    else
        canvas_text(row, x, 0, editor_text(input->editor), THEME_STRONG);
    return start + cursor;
}

int input_line_draw(InputLine *input, Canvas canvas, Rect row) {
    follow_secrecy(input);
    if (input->completer)
        completer_draw(input->completer,
                       canvas_part(canvas, (Rect){row.x, row.y - 1, row.width, 1}));
    const Canvas line = canvas_part(canvas, row);
    if (input->query)
        return row.x + draw_search(input, line);
    const int start = canvas_text(line, 0, 0, "› ", THEME_NOTICE);
    if (input->secret && !*editor_text(input->editor))
        canvas_text(line, start + 1, 0, "Not a password? Ctrl-O shows what you type", THEME_FAINT);
    return row.x + start +
           editor_draw(input->editor, canvas_part(line, (Rect){start, 0, row.width, 1}));
}
