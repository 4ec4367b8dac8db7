// When to draw: at once after a key, at most every FRAME_TIME for the game, and never when idle.
#include "wend/ui/ui.h"

#include <stdio.h>

#include "bindings.h"
#include "screen.h"
#include "wend/text/print.h"

#define FRAME_TIME (33 * MILLISECOND)

enum {
    PARTING_LINES = 8
};

static void draw(void *data);

static gboolean on_timer(void *data) {
    Ui *ui = data;
    ui->timer = 0;
    draw(ui);
    return G_SOURCE_REMOVE;
}

static void draw_at(Ui *ui, Micros time) {
    g_clear_handle_id(&ui->timer, g_source_remove);
    if (time == NEVER)
        return;
    Micros wait = MAX(0, time - g_get_monotonic_time());
    ui->timer = g_timeout_add((guint)((wait + MILLISECOND - 1) / MILLISECOND), on_timer, ui);
}

static void draw(void *data) {
    Ui *ui = data;
    Micros next_change = ui->tab ? screen_draw(ui, g_get_monotonic_time()) : NEVER;
    ui->frame_requested = false;
    ui->drawn_at = g_get_monotonic_time();
    draw_at(ui, next_change);
}

static void request_frame(void *data) {
    Ui *ui = data;
    if (ui->frame_requested)
        return;
    ui->frame_requested = true;
    draw_at(ui, ui->drawn_at + FRAME_TIME);
}

static void on_key(KeyPress press, void *data) {
    Ui *ui = data;
    if (ui->tab)
        bindings_press(ui, press);
}

static void on_closed(void *data) {
    Ui *ui = data;
    ui->host.closed(ui->host.data);
}

Ui *ui_new(const UiHost *host, GError **error) {
    g_autofree Ui *ui = g_new0(Ui, 1);
    ui->terminal = terminal_open(&(TerminalListener){on_key, draw, on_closed, ui}, error);
    if (!ui->terminal)
        return NULL;
    ui->host = *host;
    ui->tabs = g_ptr_array_new_with_free_func((GDestroyNotify)tab_free);
    return g_steal_pointer(&ui);
}

static void print_parting_lines(Transcript *transcript) {
    g_autoptr(GString) text = g_string_new(NULL);
    LineNumber end = transcript_end(transcript);
    for (LineNumber i = MAX(transcript_first(transcript), end - PARTING_LINES); i < end; i++) {
        Line line = transcript_line(transcript, i);
        line_append_ansi(&line, text);
        g_string_append_c(text, '\n');
    }
    fputs(text->str, stdout);
    fflush(stdout);
}

void ui_free(Ui *ui) {
    g_clear_handle_id(&ui->timer, g_source_remove);
    screen_show_full_view(ui, NULL);
    terminal_close(ui->terminal);
    if (ui->tab)
        print_parting_lines(ui->tab->view.transcript);
    g_ptr_array_unref(ui->tabs);
    g_free(ui);
}

void ui_add_world(Ui *ui, const char *name, Session *session) {
    g_ptr_array_add(ui->tabs, tab_new(name, session, request_frame, ui));
    screen_add_commands(ui, session);
    if (!ui->tab)
        ui->tab = ui->tabs->pdata[0];
    draw(ui);
}

void ui_refresh(Ui *ui) {
    request_frame(ui);
}

static Tab *tab_of(const Ui *ui, const Session *session) {
    Tab **tab = (Tab **)ui->tabs->pdata;
    while ((*tab)->session != session)
        tab++;
    return *tab;
}

void ui_remove_world(Ui *ui, Session *session) {
    Tab *tab = tab_of(ui, session);
    if (tab == ui->tab) {
        screen_show_full_view(ui, NULL);
        screen_step_world(ui, tab == ui->tabs->pdata[0] ? 1 : -1);
    }
    if (tab == ui->tab)
        ui->tab = NULL;
    g_ptr_array_remove(ui->tabs, tab);
    request_frame(ui);
}

void ui_show_world(Ui *ui, Session *session) {
    guint index = 0;
    g_ptr_array_find(ui->tabs, tab_of(ui, session), &index);
    screen_show_world(ui, (int)index);
    request_frame(ui);
}

Session *ui_world_in_view(const Ui *ui) {
    return ui->tab ? ui->tab->session : NULL;
}

void ui_set_history_file(Ui *ui, Session *session, const char *path) {
    Tab *tab = tab_of(ui, session);
    g_free(tab->history_file);
    tab->history_file = g_strdup(path);
}

void ui_set_connecting(Ui *ui, Session *session, bool connecting) {
    tab_of(ui, session)->connecting = connecting;
    request_frame(ui);
}
