#include "bindings.h"

#include <string.h>

#include "theme.h"

enum {
    ROWS_A_NOTCH = 3
};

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

static void move(Ui *ui, int motion) {
    editor_move(ui->tab->editor, (Motion)motion);
}

static void erase(Ui *ui, int motion) {
    editor_delete(ui->tab->editor, (Motion)motion);
}

static void recall(Ui *ui, int step) {
    editor_recall(ui->tab->editor, step);
}

static void yank(Ui *ui, G_GNUC_UNUSED int argument) {
    editor_yank(ui->tab->editor);
}

static void transpose(Ui *ui, G_GNUC_UNUSED int argument) {
    editor_transpose(ui->tab->editor);
}

static void submit(Ui *ui, G_GNUC_UNUSED int argument) {
    Tab *tab = ui->tab;
    g_autofree char *text = editor_submit(tab->editor);
    // A paste's last line end is the Enter that has just been pressed.
    if (g_str_has_suffix(text, "\n"))
        text[strlen(text) - 1] = '\0';
    for (char *rest = text, *line; (line = strsep(&rest, "\n"));) {
        // Commands for the game are echoed when they leave; the client's own never do.
        if (*line == '#' && !session_input_is_secret(tab->session))
            transcript_say(tab->view.transcript, "› ", line, THEME_FAINT);
        type(ui, line);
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
        editor_clear(ui->tab->editor);
    else if (!stop_walk(ui))
        offer_to_quit(ui);
}

static void delete_or_quit(Ui *ui, G_GNUC_UNUSED int argument) {
    if (*editor_text(ui->tab->editor))
        editor_delete(ui->tab->editor, TO_NEXT_CHARACTER);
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

static const Binding bindings[] = {
    {submit, PRESS_ENTER},
    {submit, PRESS_CTRL('J')},
    {move, PRESS_LEFT, TO_PREVIOUS_CHARACTER},
    {move, PRESS_CTRL('B'), TO_PREVIOUS_CHARACTER},
    {move, PRESS_RIGHT, TO_NEXT_CHARACTER},
    {move, PRESS_CTRL('F'), TO_NEXT_CHARACTER},
    {move, PRESS_CTRL_LEFT, TO_PREVIOUS_WORD},
    {move, PRESS_ALT_B, TO_PREVIOUS_WORD},
    {move, PRESS_CTRL_RIGHT, TO_NEXT_WORD},
    {move, PRESS_ALT_F, TO_NEXT_WORD},
    {move, PRESS_HOME, TO_START},
    {move, PRESS_CTRL('A'), TO_START},
    {move, PRESS_END, TO_END},
    {move, PRESS_CTRL('E'), TO_END},
    {erase, PRESS_BACKSPACE, TO_PREVIOUS_CHARACTER},
    {erase, PRESS_CTRL('H'), TO_PREVIOUS_CHARACTER},
    {erase, PRESS_DELETE, TO_NEXT_CHARACTER},
    {erase, PRESS_CTRL('W'), TO_PREVIOUS_BLANK},
    {erase, PRESS_ALT_BACKSPACE, TO_PREVIOUS_WORD},
    {erase, PRESS_ALT_D, TO_NEXT_WORD},
    {erase, PRESS_CTRL('U'), TO_START},
    {erase, PRESS_CTRL('K'), TO_END},
    {yank, PRESS_CTRL('Y')},
    {transpose, PRESS_CTRL('T')},
    {recall, PRESS_UP, -1},
    {recall, PRESS_CTRL('P'), -1},
    {recall, PRESS_DOWN, 1},
    {recall, PRESS_CTRL('N'), 1},
    {scroll, PRESS_PAGE_UP, -1},
    {scroll, PRESS_PAGE_DOWN, 1},
    {escape, PRESS_ESCAPE},
    {interrupt, PRESS_CTRL('C')},
    {delete_or_quit, PRESS_CTRL('D')},
    {help, PRESS_F1},
    {toggle_map, PRESS_F2},
    {browse_map, PRESS_F3},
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
        text_view_scroll(&ui->tab->view,
                         press.key == PRESS_WHEEL_UP ? -ROWS_A_NOTCH : ROWS_A_NOTCH);
    }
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
    editor_set_secret(ui->tab->editor, session_input_is_secret(ui->tab->session));
    for (size_t i = 0; i < G_N_ELEMENTS(bindings) && !press.pasted; i++) {
        if (bindings[i].key == press.key) {
            bindings[i].run(ui, bindings[i].argument);
            return;
        }
    }
    if (g_unichar_validate(press.key))
        editor_insert(ui->tab->editor, press.key);
}
