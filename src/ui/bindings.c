#include "bindings.h"

#include <string.h>

#include "theme.h"

typedef struct {
    Key key;
    void (*run)(Ui *ui, int argument);
    int argument;
} Binding;

static void type(Ui *ui, const char *line) {
    ui->host.type(ui->world->session, line, ui->host.data);
}

// At a password prompt a command would reach the game as the password.
static bool try_command(Ui *ui, const char *command) {
    if (session_input_is_secret(ui->world->session))
        return false;
    type(ui, command);
    return true;
}

static void move(Ui *ui, int motion) {
    editor_move(ui->world->editor, (Motion)motion);
}

static void erase(Ui *ui, int motion) {
    editor_delete(ui->world->editor, (Motion)motion);
}

static void recall(Ui *ui, int step) {
    editor_recall(ui->world->editor, step);
}

static void yank(Ui *ui, G_GNUC_UNUSED int argument) {
    editor_yank(ui->world->editor);
}

static void transpose(Ui *ui, G_GNUC_UNUSED int argument) {
    editor_transpose(ui->world->editor);
}

static void submit(Ui *ui, G_GNUC_UNUSED int argument) {
    World *world = ui->world;
    g_autofree char *text = editor_submit(world->editor);
    // A paste's last line end is the Enter that has just been pressed.
    if (g_str_has_suffix(text, "\n"))
        text[strlen(text) - 1] = '\0';
    for (char *rest = text, *line; (line = strsep(&rest, "\n"));) {
        // Commands for the game are echoed when they leave; the client's own never do.
        if (*line == '#' && !session_input_is_secret(world->session))
            transcript_say(world->view.transcript, "› ", line, THEME_FAINT);
        type(ui, line);
    }
}

static void scroll(Ui *ui, int pages) {
    text_view_scroll(&ui->world->view, pages * text_view_page(&ui->world->view));
}

static bool stop_walk(Ui *ui) {
    return nav_is_walking(session_nav(ui->world->session)) && try_command(ui, "#stop");
}

static void escape(Ui *ui, G_GNUC_UNUSED int argument) {
    if (!stop_walk(ui))
        ui->world->view.scrolled = false;
}

static void quit(Ui *ui) {
    if (!try_command(ui, "#quit"))
        ui->host.closed(ui->host.data);
}

static void offer_to_quit(Ui *ui) {
    if (session_is_connected(ui->world->session))
        ui->asking_to_quit = true;
    else
        quit(ui);
}

static void interrupt(Ui *ui, G_GNUC_UNUSED int argument) {
    if (*editor_text(ui->world->editor))
        editor_clear(ui->world->editor);
    else if (!stop_walk(ui))
        offer_to_quit(ui);
}

static void delete_or_quit(Ui *ui, G_GNUC_UNUSED int argument) {
    if (*editor_text(ui->world->editor))
        editor_delete(ui->world->editor, TO_NEXT_CHARACTER);
    else
        offer_to_quit(ui);
}

static void help(Ui *ui, G_GNUC_UNUSED int argument) {
    try_command(ui, "#help");
}

static void toggle_map(Ui *ui, G_GNUC_UNUSED int argument) {
    ui->map_choice = screen_wants_map(ui) ? MAP_HIDDEN : MAP_SHOWN;
}

static void repaint(Ui *ui, G_GNUC_UNUSED int argument) {
    terminal_repaint(ui->terminal);
}

static void suspend(Ui *ui, G_GNUC_UNUSED int argument) {
    terminal_suspend(ui->terminal);
}

static const Binding bindings[] = {
    {PRESS_ENTER, submit},
    {PRESS_CTRL('J'), submit},
    {PRESS_LEFT, move, TO_PREVIOUS_CHARACTER},
    {PRESS_CTRL('B'), move, TO_PREVIOUS_CHARACTER},
    {PRESS_RIGHT, move, TO_NEXT_CHARACTER},
    {PRESS_CTRL('F'), move, TO_NEXT_CHARACTER},
    {PRESS_CTRL_LEFT, move, TO_PREVIOUS_WORD},
    {PRESS_ALT_B, move, TO_PREVIOUS_WORD},
    {PRESS_CTRL_RIGHT, move, TO_NEXT_WORD},
    {PRESS_ALT_F, move, TO_NEXT_WORD},
    {PRESS_HOME, move, TO_START},
    {PRESS_CTRL('A'), move, TO_START},
    {PRESS_END, move, TO_END},
    {PRESS_CTRL('E'), move, TO_END},
    {PRESS_BACKSPACE, erase, TO_PREVIOUS_CHARACTER},
    {PRESS_CTRL('H'), erase, TO_PREVIOUS_CHARACTER},
    {PRESS_DELETE, erase, TO_NEXT_CHARACTER},
    {PRESS_CTRL('W'), erase, TO_PREVIOUS_BLANK},
    {PRESS_ALT_BACKSPACE, erase, TO_PREVIOUS_WORD},
    {PRESS_ALT_D, erase, TO_NEXT_WORD},
    {PRESS_CTRL('U'), erase, TO_START},
    {PRESS_CTRL('K'), erase, TO_END},
    {PRESS_CTRL('Y'), yank},
    {PRESS_CTRL('T'), transpose},
    {PRESS_UP, recall, -1},
    {PRESS_CTRL('P'), recall, -1},
    {PRESS_DOWN, recall, 1},
    {PRESS_CTRL('N'), recall, 1},
    {PRESS_PAGE_UP, scroll, -1},
    {PRESS_PAGE_DOWN, scroll, 1},
    {PRESS_ESCAPE, escape},
    {PRESS_CTRL('C'), interrupt},
    {PRESS_CTRL('D'), delete_or_quit},
    {PRESS_F1, help},
    {PRESS_F2, toggle_map},
    {PRESS_CTRL('L'), repaint},
    {PRESS_CTRL('Z'), suspend},
};

void bindings_press(Ui *ui, KeyPress press) {
    bool is_answer = ui->asking_to_quit && !press.pasted;
    ui->asking_to_quit = false;
    if (is_answer) {
        if (press.key == 'y' || press.key == 'Y')
            quit(ui);
        return;
    }
    editor_set_secret(ui->world->editor, session_input_is_secret(ui->world->session));
    for (size_t i = 0; i < G_N_ELEMENTS(bindings) && !press.pasted; i++) {
        if (bindings[i].key == press.key) {
            bindings[i].run(ui, bindings[i].argument);
            return;
        }
    }
    if (g_unichar_validate(press.key))
        editor_insert(ui->world->editor, press.key);
}
