#include "screen.h"

#include "arrange.h"
#include "map/pane.h"
#include "status.h"
#include "theme.h"

bool screen_wants_map(const Ui *ui) {
    if (ui->map_choice != MAP_WHEN_KNOWN)
        return ui->map_choice == MAP_SHOWN;
    const Nav *nav = session_nav(ui->tab->session);
    return nav_position(nav) != NO_ROOM || *nav_room_name(nav) || ui->tab->maze_size.x > 0;
}

static void draw_rule(Canvas rule) {
    canvas_fill(rule, rule.width == 1 ? U'│' : U'─', THEME_FRAME);
    if (rule.width == 1)
        canvas_put(rule, 0, 0, U'╭', THEME_FRAME);
}

static void draw_status(const Ui *ui, const MapScene *scene, Canvas canvas) {
    const Session *session = ui->tab->session;
    Status status = {
        .world = ui->tab->name,
        .connected = session_is_connected(session),
        .secret = session_input_is_secret(session),
        .room = scene->title,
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

Micros screen_draw(Ui *ui, Micros now) {
    Canvas canvas = terminal_begin_frame(ui->terminal);
    Arrangement parts = arrange_screen(canvas.width, canvas.height, screen_wants_map(ui));
    for (guint i = 0; i < ui->tabs->len; i++)
        tab_fit(ui->tabs->pdata[i], parts.text);

    MapScene scene = tab_scene(ui->tab, now);
    Micros next_change = NEVER;
    if (parts.map.width > 0)
        next_change = map_pane_draw(&scene, canvas_part(canvas, parts.map));
    draw_rule(canvas_part(canvas, parts.rule));
    text_view_draw(&ui->tab->view, canvas_part(canvas, parts.text));
    draw_status(ui, &scene, canvas_part(canvas, parts.status));
    terminal_end_frame(ui->terminal, draw_input(ui->tab, canvas, parts.input));
    return next_change == NEVER ? NEVER : now + next_change - scene.now;
}
