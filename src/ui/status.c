// From the left: the worlds, the state and the room. From the right: gauges, then a hint.
#include "status.h"

#include <math.h>

#include "theme.h"

enum {
    LEAST_BAR_WIDTH = 12,
    LEAST_ROOM_WIDTH = 12
};

static int add_part(Canvas canvas, int x, const char *lead, const char *text, Style style) {
    g_autofree char *part = g_strconcat(" ", lead, text, " ", NULL);
    return canvas_text(canvas, x, 0, part, style);
}

static Canvas left_part(Canvas canvas, int width) {
    return canvas_part(canvas, (Rect){0, 0, width, 1});
}

static char *tab_label(const Status *status, unsigned index, bool named) {
    const StatusWorld *world = &status->worlds[index];
    if (status->world_count == 1)
        return g_strdup(world->name);
    if (index == status->in_view)
        return g_strdup_printf("%u %s", index + 1, world->name);
    static const char *const marks[] = {[NEWS_NONE] = "", [NEWS_TEXT] = " •", [NEWS_CHAT] = " !"};
    return g_strdup_printf("%u%s%s%s", index + 1, named ? " " : "", named ? world->name : "",
                           world->state == WORLD_CLOSED ? " ✗" : marks[world->news]);
}

static int tabs_width(const Status *status) {
    int width = 0;
    for (unsigned i = 0; i < status->world_count; i++) {
        g_autofree char *label = tab_label(status, i, true);
        width += canvas_text_width(label) + 2;
    }
    return width;
}

// Where names would crowd the line, the worlds out of view are only numbers.
static int draw_tabs(const Status *status, Canvas canvas) {
    const Style styles[] = {
        [NEWS_NONE] = THEME_TAB, [NEWS_TEXT] = THEME_TAB_NEWS, [NEWS_CHAT] = THEME_TAB_CHAT};
    bool named = tabs_width(status) <= canvas.width * 2 / 5;
    int x = 0;
    for (unsigned i = 0; i < status->world_count; i++) {
        g_autofree char *label = tab_label(status, i, named);
        x = add_part(left_part(canvas, x + canvas.width / 3), x, "", label,
                     i == status->in_view ? THEME_BAR_NAME : styles[status->worlds[i].news]);
    }
    return x;
}

static char *gauge_text(const GaugeReading *gauge) {
    if (isnan(gauge->value))
        return g_strdup_printf("%s ?", gauge->label);
    if (isnan(gauge->maximum))
        return g_strdup_printf("%s %.10g", gauge->label, gauge->value);
    return g_strdup_printf("%s %.10g/%.10g", gauge->label, gauge->value, gauge->maximum);
}

// A bar is empty only at nothing, and full only at the maximum.
static int filled_cells(const GaugeReading *gauge, int width) {
    if (!(gauge->value > 0 && gauge->maximum > 0))
        return 0;
    if (gauge->value >= gauge->maximum)
        return width;
    return CLAMP((int)(gauge->value / gauge->maximum * width + 0.5), 1, width - 1);
}

static void draw_gauge(const GaugeReading *gauge, const char *text, Canvas bar) {
    canvas_fill(bar, ' ', THEME_GAUGE);
    canvas_centred_text(bar, 0, text, THEME_GAUGE);
    for (int x = filled_cells(gauge, bar.width) - 1; x >= 0; x--)
        canvas_at(bar, x, 0)->style.background = gauge->colour;
}

// As many as fit to the right of `least_x`. Returns the column at which they start.
static int draw_gauges(const Status *status, Canvas canvas, int least_x) {
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    int widths[MOST_GAUGES], start = canvas.width;
    unsigned count = 0;
    for (; count < status->gauge_count; count++) {
        g_ptr_array_add(texts, gauge_text(&status->gauges[count]));
        widths[count] = MAX(canvas_text_width(texts->pdata[count]) + 2, LEAST_BAR_WIDTH);
        if (start - widths[count] - 1 < least_x)
            break;
        start -= widths[count] + 1;
    }
    int x = start;
    for (unsigned i = 0; i < count; x += widths[i++] + 1)
        draw_gauge(&status->gauges[i], texts->pdata[i],
                   canvas_part(canvas, (Rect){x, 0, widths[i], 1}));
    return start;
}

static void draw_hint(const Status *status, Canvas canvas, int least_x) {
    static const char *const hints[] = {"F1 help · F2 pane · F3 map · F4 select · Ctrl-F search",
                                        "F1 help · F2 pane · F3 map", "F1 help"};
    for (size_t i = 0; i < G_N_ELEMENTS(hints); i++) {
        const char *hint = status->walk_target ? "Esc stops" : hints[i];
        int x = canvas.width - canvas_text_width(hint) - 2;
        if (x >= least_x + (i == 0 ? LEAST_ROOM_WIDTH : 0)) {
            add_part(canvas, x, "", hint, THEME_BAR_FAINT);
            return;
        }
    }
}

void status_draw(const Status *status, Canvas canvas) {
    canvas_fill(canvas, ' ', THEME_BAR);
    int x = draw_tabs(status, canvas);
    if (status->question) {
        add_part(canvas, x, "", status->question, THEME_BAR_ALERT);
        return;
    }
    WorldState state = status->worlds[status->in_view].state;
    if (state != WORLD_CONNECTED)
        x = add_part(canvas, x, "", state == WORLD_CLOSED ? "closed" : "connecting…",
                     THEME_BAR_ALERT);
    if (status->secret)
        x = add_part(canvas, x, "", "hidden input", THEME_BAR_ALERT);
    canvas = left_part(canvas, draw_gauges(status, canvas, x + LEAST_ROOM_WIDTH));
    if (status->room && *status->room)
        x = add_part(canvas, x, "", status->room, THEME_BAR);
    if (status->walk_target)
        x = add_part(canvas, x, "→ ", status->walk_target, THEME_BAR_GOOD);
    draw_hint(status, canvas, x);
}
