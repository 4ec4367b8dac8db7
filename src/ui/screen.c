#include "screen.h"

#include "status.h"
#include "theme.h"

bool screen_wants_map(const Ui *ui) {
    if (ui->map_choice != MAP_WHEN_KNOWN)
        return ui->map_choice == MAP_SHOWN;
    return map_watch_has_news(ui->tab->map);
}

void screen_show_full_view(Ui *ui, FullView *view) {
    if (ui->full_view)
        ui->full_view->free(ui->full_view);
    ui->full_view = view;
}

void screen_show_world(Ui *ui, int index) {
    if (index < 0 || index >= (int)ui->tabs->len || ui->tab == ui->tabs->pdata[index])
        return;
    screen_show_full_view(ui, NULL);
    ui->tab = ui->tabs->pdata[index];
}

void screen_step_world(Ui *ui, int step) {
    guint index = 0;
    int count = (int)ui->tabs->len;
    g_ptr_array_find(ui->tabs, ui->tab, &index);
    screen_show_world(ui, ((int)index + step + count) % count);
}

static void draw_rule(Canvas rule) {
    canvas_fill(rule, rule.width == 1 ? U'│' : U'─', THEME_FRAME);
    if (rule.width == 1)
        canvas_put(rule, 0, 0, U'╭', THEME_FRAME);
}

static void draw_status(const Ui *ui, const char *room, Canvas canvas) {
    const Session *session = ui->tab->session;
    Status status = {
        .world = ui->tab->name,
        .connected = session_is_connected(session),
        .secret = session_input_is_secret(session),
        .room = room,
        .walk_target = nav_walk_target(session_nav(session)),
        .question = ui->asking_to_quit ? "Quit? y leaves the game, any other key stays" : NULL,
    };
    status_draw(&status, canvas);
}

static Point draw_input(const Tab *tab, Canvas canvas, Rect area) {
    canvas_put(canvas, area.x, area.y, U'›', THEME_NOTICE);
    area.x += 2;
    editor_set_secret(tab->editor, session_input_is_secret(tab->session));
    return (Point){area.x + editor_draw(tab->editor, canvas_part(canvas, area)), area.y};
}

static Micros draw_full_view(Ui *ui, Canvas canvas, Micros now) {
    Rect input = ui->parts.input;
    Canvas body =
        canvas_part(canvas, (Rect){0, 0, canvas.width, input.y - ui->parts.status.height});
    FullViewFrame frame = ui->full_view->draw(ui->full_view, body, canvas_part(canvas, input), now);
    terminal_end_frame(ui->terminal, (Point){input.x + frame.cursor, input.y});
    return frame.next_change;
}

Micros screen_draw(Ui *ui, Micros now) {
    Canvas canvas = terminal_begin_frame(ui->terminal);
    Arrangement parts = arrange_screen(canvas.width, canvas.height, screen_wants_map(ui));
    ui->parts = parts;
    for (guint i = 0; i < ui->tabs->len; i++)
        tab_fit(ui->tabs->pdata[i], parts.text);

    draw_status(ui, map_watch_scene(ui->tab->map, now).title, canvas_part(canvas, parts.status));
    if (ui->full_view)
        return draw_full_view(ui, canvas, now);
    Micros next_change = map_watch_draw(ui->tab->map, canvas_part(canvas, parts.map), now);
    draw_rule(canvas_part(canvas, parts.rule));
    text_view_draw(&ui->tab->view, canvas_part(canvas, parts.text));
    terminal_end_frame(ui->terminal, draw_input(ui->tab, canvas, parts.input));
    return next_change;
}
