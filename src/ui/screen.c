#include "screen.h"

#include "status.h"
#include "theme.h"

enum {
    ROWS_A_NOTCH = 3
};

static bool wants_map(const Ui *ui, const Tab *tab) {
    if (ui->map_choice != MAP_WHEN_KNOWN)
        return ui->map_choice == MAP_SHOWN;
    return map_watch_has_news(tab->map);
}

bool screen_wants_map(const Ui *ui) {
    return wants_map(ui, ui->tab);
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

void screen_scroll_at(Ui *ui, Point at, int rows) {
    TextView *view = &ui->tab->view;
    for (guint i = 0; i < ui->tab->chats->len; i++) {
        ChatPane *pane = ui->tab->chats->pdata[i];
        if (rect_holds(pane->area, at))
            view = &pane->view;
    }
    text_view_scroll(view, CLAMP(rows, -text_view_page(view), text_view_page(view)));
}

int screen_rows_for_key(const TextView *view, Key key) {
    if (key == PRESS_PAGE_UP || key == PRESS_PAGE_DOWN)
        return key == PRESS_PAGE_UP ? -text_view_page(view) : text_view_page(view);
    return ROWS_A_NOTCH * ((key == PRESS_WHEEL_DOWN) - (key == PRESS_WHEEL_UP));
}

static void draw_rule(Canvas rule) {
    canvas_fill(rule, rule.width == 1 ? U'│' : U'─', THEME_FRAME);
    if (rule.width == 1)
        canvas_put(rule, 0, 0, U'╭', THEME_FRAME);
}

static StatusWorld describe_world(const Tab *tab) {
    WorldState offline = tab->connecting ? WORLD_CONNECTING : WORLD_CLOSED;
    return (StatusWorld){tab->name, session_is_connected(tab->session) ? WORLD_CONNECTED : offline,
                         tab->news};
}

static void draw_status(const Ui *ui, const char *room, Canvas canvas) {
    const Session *session = ui->tab->session;
    g_autofree StatusWorld *worlds = g_new(StatusWorld, ui->tabs->len);
    for (guint i = 0; i < ui->tabs->len; i++)
        worlds[i] = describe_world(ui->tabs->pdata[i]);
    Status status = {
        .worlds = worlds,
        .world_count = ui->tabs->len,
        .secret = session_input_is_secret(session),
        .room = room,
        .walk_target = nav_walk_target(session_nav(session)),
        .question = ui->asking_to_quit ? "Quit? y leaves the game, any other key stays" : NULL,
    };
    g_ptr_array_find(ui->tabs, ui->tab, &status.in_view);
    status.gauge_count = session_read_gauges(session, status.gauges);
    status_draw(&status, canvas);
}

static Point draw_input(const Tab *tab, Canvas canvas, Rect area) {
    return (Point){input_line_draw(tab->input, canvas, area), area.y};
}

static void end_frame(Ui *ui, Point cursor) {
    terminal_end_frame(ui->terminal, cursor, ui->tab->view.wrapping.terminal_is_wide);
}

Micros screen_draw_world(Ui *ui, Canvas canvas, Micros now) {
    Tab *tab = ui->tab;
    Arrangement parts = ui->parts;
    Micros next_change = map_watch_draw(tab->map, canvas_part(canvas, parts.map), now);
    draw_rule(canvas_part(canvas, parts.rule));
    chat_panes_draw(tab->chats, &tab->view, canvas, parts.chat);
    text_view_draw(&tab->view, canvas_part(canvas, parts.text));
    return next_change;
}

// Those out of view too, so that their games know the size that they will be shown at.
static void fit_worlds(Ui *ui, Canvas canvas) {
    for (guint i = 0; i < ui->tabs->len; i++) {
        Tab *tab = ui->tabs->pdata[i];
        Arrangement parts = arrange_screen(canvas.width, canvas.height, wants_map(ui, tab));
        tab_fit(tab, &parts);
        tab->view.links = terminal_links(ui->terminal);
        if (tab == ui->tab)
            ui->parts = parts;
    }
}

static Micros draw_full_view(Ui *ui, Canvas canvas, Micros now) {
    Rect input = ui->parts.input;
    Canvas body =
        canvas_part(canvas, (Rect){0, 0, canvas.width, input.y - ui->parts.status.height});
    FullViewFrame frame = ui->full_view->draw(ui->full_view, body, canvas_part(canvas, input), now);
    end_frame(ui, (Point){input.x + frame.cursor, input.y});
    return frame.next_change;
}

Micros screen_draw(Ui *ui, Micros now) {
    Canvas canvas = terminal_begin_frame(ui->terminal);
    fit_worlds(ui, canvas);
    Arrangement parts = ui->parts;
    ui->tab->news = NEWS_NONE;
    draw_status(ui, map_watch_scene(ui->tab->map, now).title, canvas_part(canvas, parts.status));
    if (ui->full_view)
        return draw_full_view(ui, canvas, now);
    Micros next_change = screen_draw_world(ui, canvas, now);
    end_frame(ui, draw_input(ui->tab, canvas, parts.input));
    return next_change;
}
