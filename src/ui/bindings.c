#include "bindings.h"

#include <string.h>

#include "theme.h"

typedef struct {
    void (*run)(Ui *ui, int argument);
    Key key;
    int argument;
} Binding;

static void type(Ui *ui, const char *line) {
    ui->host.type(ui->tab->session, line, ui->host.data);
}

// At a password prompt a command would reach the game as the password.
static bool try_command(Ui *ui, const char *command) {
    if (session_input_is_secret(ui->tab->session))
        return false;
    type(ui, command);
    return true;
}

static void submit(Ui *ui, G_GNUC_UNUSED int argument) {
    Tab *tab = ui->tab;
    g_autofree char *text = input_line_submit(tab->input);
    for (char *rest = text, *line; (line = strsep(&rest, "\n"));) {
        // Commands for the game are echoed when they leave; the client's own never do.
        if (*line == '#' && !session_input_is_secret(tab->session))
            transcript_say(tab->view.transcript, "› ", line, THEME_FAINT);
        type(ui, line);
        explicit_bzero(line, strlen(line));
    }
}

static void scroll(Ui *ui, int pages) {
    text_view_scroll(&ui->tab->view, pages * text_view_page(&ui->tab->view));
}

static bool stop_walk(Ui *ui) {
    return nav_is_walking(session_nav(ui->tab->session)) && try_command(ui, "#stop");
}

static void escape(Ui *ui, G_GNUC_UNUSED int argument) {
    if (!stop_walk(ui))
        ui->tab->view.scrolled = false;
}

static void quit(Ui *ui) {
    if (!try_command(ui, "#quit"))
        ui->host.closed(ui->host.data);
}

static void offer_to_quit(Ui *ui) {
    if (session_is_connected(ui->tab->session))
        ui->asking_to_quit = true;
    else
        quit(ui);
}

static void interrupt(Ui *ui, G_GNUC_UNUSED int argument) {
    if (*editor_text(ui->tab->editor))
        input_line_press(ui->tab->input, (KeyPress){PRESS_CTRL('C')});
    else if (!stop_walk(ui))
        offer_to_quit(ui);
}

static void delete_or_quit(Ui *ui, G_GNUC_UNUSED int argument) {
    if (*editor_text(ui->tab->editor))
        input_line_press(ui->tab->input, (KeyPress){PRESS_DELETE});
    else
        offer_to_quit(ui);
}

static void help(Ui *ui, G_GNUC_UNUSED int argument) {
    try_command(ui, "#help");
}

static void toggle_map(Ui *ui, G_GNUC_UNUSED int argument) {
    ui->map_choice = screen_wants_map(ui) ? MAP_HIDDEN : MAP_SHOWN;
}

static void browse_map(Ui *ui, G_GNUC_UNUSED int argument) {
    screen_show_full_view(ui, map_watch_browse(ui->tab->map));
}

static void repaint(Ui *ui, G_GNUC_UNUSED int argument) {
    terminal_repaint(ui->terminal);
}

static void suspend(Ui *ui, G_GNUC_UNUSED int argument) {
    terminal_suspend(ui->terminal);
}

// At the end of the line readline's Ctrl-F would do nothing.
static void forward_or_search(Ui *ui, G_GNUC_UNUSED int argument) {
    if (editor_text(ui->tab->editor)[editor_cursor(ui->tab->editor)])
        input_line_press(ui->tab->input, (KeyPress){PRESS_RIGHT});
    else if (!session_input_is_secret(ui->tab->session))
        screen_search(ui);
}

static void select_text(Ui *ui, G_GNUC_UNUSED int argument) {
    screen_select_text(ui);
}

static void toggle_hiding(Ui *ui, G_GNUC_UNUSED int argument) {
    session_hide_input(ui->tab->session, !session_input_is_secret(ui->tab->session));
}

static void name_next_key(Ui *ui, G_GNUC_UNUSED int argument) {
    ui->naming_key = !session_input_is_secret(ui->tab->session);
}

static const Binding bindings[] = {
    {screen_step_world, WITH_ALT | 'n', 1},
    {screen_step_world, WITH_CTRL | PRESS_PAGE_DOWN, 1},
    {screen_step_world, WITH_ALT | 'p', -1},
    {screen_step_world, WITH_CTRL | PRESS_PAGE_UP, -1},
    {submit, PRESS_ENTER},
    {submit, PRESS_CTRL('J')},
    {forward_or_search, PRESS_CTRL('F')},
    {select_text, PRESS_F(4)},
    {toggle_hiding, PRESS_CTRL('O')},
    {name_next_key, PRESS_CTRL('V')},
    {scroll, PRESS_PAGE_UP, -1},
    {scroll, PRESS_PAGE_DOWN, 1},
    {escape, PRESS_ESCAPE},
    {interrupt, PRESS_CTRL('C')},
    {delete_or_quit, PRESS_CTRL('D')},
    {help, PRESS_F1},
    {toggle_map, PRESS_F(2)},
    {browse_map, PRESS_F(3)},
    {repaint, PRESS_CTRL('L')},
    {suspend, PRESS_CTRL('Z')},
};

static void press_in_full_view(Ui *ui, KeyPress press) {
    FullViewReply reply = ui->full_view->press(ui->full_view, press);
    if (reply.closes)
        screen_show_full_view(ui, NULL);
    if (reply.command)
        try_command(ui, reply.command);
}

static void use_mouse(Ui *ui, KeyPress press) {
    Rect map = ui->parts.map;
    if (rect_holds(map, press.at)) {
        press.at = (Point){press.at.x - map.x, press.at.y - map.y};
        const char *command = map_watch_mouse(ui->tab->map, press);
        if (command)
            try_command(ui, command);
    } else if (press.key == PRESS_WHEEL_UP || press.key == PRESS_WHEEL_DOWN) {
        screen_scroll_at(ui, press.at, screen_rows_for_key(&ui->tab->view, press.key));
    }
}

static void type_name(Ui *ui, Key key) {
    g_autofree char *name = key_spelling(key);
    for (const char *at = name; *at; at = g_utf8_next_char(at))
        input_line_press(ui->tab->input, (KeyPress){g_utf8_get_char(at)});
}

static bool run_macro(Ui *ui, Key key) {
    const Session *session = ui->tab->session;
    if (session_has_macro(session, key)) {
        g_autofree char *name = key_spelling(key);
        g_autofree char *command = g_strconcat("#press ", name, NULL);
        return try_command(ui, command);
    }
    const char *move = session_keypad_move(session, key);
    return move && !*editor_text(ui->tab->editor) && try_command(ui, move);
}

static bool run_binding(Ui *ui, Key key) {
    if (key >= (WITH_ALT | '1') && key <= (WITH_ALT | '9')) {
        screen_show_world(ui, (int)(key - (WITH_ALT | '1')));
        return true;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(bindings); i++) {
        if (bindings[i].key == key) {
            bindings[i].run(ui, bindings[i].argument);
            return true;
        }
    }
    return false;
}

static void press_in_line(Ui *ui, KeyPress press) {
    InputLine *input = ui->tab->input;
    const bool names_key = ui->naming_key && !press.pasted;
    ui->naming_key = false;
    input_line_use_history_file(input, ui->tab->history_file);
    if (input_line_continue(input, press))
        return;
    if (names_key && !session_input_is_secret(ui->tab->session))
        type_name(ui, press.key);
    else if (press.pasted || !(run_macro(ui, press.key) || run_binding(ui, press.key)))
        input_line_press(input, press);
}

void bindings_press(Ui *ui, KeyPress press) {
    bool for_terminal =
        !press.pasted && (press.key == PRESS_CTRL('L') || press.key == PRESS_CTRL('Z'));
    if (ui->full_view && !for_terminal) {
        press_in_full_view(ui, press);
        return;
    }
    if (is_mouse(press)) {
        use_mouse(ui, press);
        return;
    }
    bool is_answer = ui->asking_to_quit && !press.pasted;
    ui->asking_to_quit = false;
    if (is_answer) {
        if (press.key == 'y' || press.key == 'Y')
            quit(ui);
        return;
    }
    press_in_line(ui, press);
}
