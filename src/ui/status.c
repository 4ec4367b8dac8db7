#include "status.h"

#include "theme.h"

static int add_part(Canvas canvas, int x, const char *lead, const char *text, Style style) {
    g_autofree char *part = g_strconcat(" ", lead, text, " ", NULL);
    return canvas_text(canvas, x, 0, part, style);
}

void status_draw(const Status *status, Canvas canvas) {
    canvas_fill(canvas, ' ', THEME_BAR);
    Canvas name = canvas_part(canvas, (Rect){0, 0, canvas.width / 3, 1});
    int x = add_part(name, 0, "", status->world, THEME_BAR_NAME);
    if (status->question) {
        add_part(canvas, x, "", status->question, THEME_BAR_ALERT);
        return;
    }
    if (!status->connected)
        x = add_part(canvas, x, "", "offline", THEME_BAR_ALERT);
    if (status->secret)
        x = add_part(canvas, x, "", "hidden input", THEME_BAR_ALERT);
    if (status->room && *status->room)
        x = add_part(canvas, x, "", status->room, THEME_BAR);
    if (status->walk_target)
        x = add_part(canvas, x, "→ ", status->walk_target, THEME_BAR_GOOD);

    const char *hint = status->walk_target ? "Esc stops" : "F1 help · F2 pane · F3 map";
    int hint_x = canvas.width - canvas_text_width(hint) - 2;
    if (hint_x >= x)
        add_part(canvas, hint_x, "", hint, THEME_BAR_FAINT);
}
