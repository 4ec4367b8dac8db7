#include "chat_pane.h"

#include "theme.h"

static const ScrollbackLimits chat_limits = {.lines = 5000, .bytes = 1 << 20};

static void free_pane(void *data) {
    ChatPane *pane = data;
    transcript_free(pane->view.transcript);
    g_free(pane->name);
    g_free(pane);
}

GPtrArray *chat_panes_new(void) {
    return g_ptr_array_new_with_free_func(free_pane);
}

static ChatPane *pane_named(GPtrArray *panes, const char *name) {
    for (guint i = 0; i < panes->len; i++)
        if (g_str_equal(((ChatPane *)panes->pdata[i])->name, name))
            return panes->pdata[i];
    ChatPane *pane = g_new(ChatPane, 1);
    *pane = (ChatPane){g_strdup(name),
                       {.transcript = transcript_new_within(chat_limits), .unsplit = true}};
    g_ptr_array_add(panes, pane);
    return pane;
}

void chat_panes_take(GPtrArray *panes, const char *name, const Line *line) {
    ChatPane *pane = pane_named(panes, name);
    if (line)
        transcript_take_event(pane->view.transcript, &(Event){EVENT_LINE, .line = line}, NULL);
    else
        g_ptr_array_remove(panes, pane);
}

static void draw_pane(const ChatPane *pane, Canvas canvas) {
    int rows = pane->view.height;
    text_view_draw(&pane->view, canvas_part(canvas, (Rect){0, 0, canvas.width, rows}));
    Canvas rule = canvas_part(canvas, (Rect){0, rows, canvas.width, 1});
    canvas_fill(rule, U'─', THEME_FRAME);
    g_autofree char *title = g_strconcat(" ↑ ", pane->name, " ", NULL);
    int x = canvas_text(rule, 2, 0, title, THEME_FAINT);
    if (pane->view.scrolled)
        canvas_text(rule, x, 0, "· more below ", THEME_NOTICE);
}

void chat_panes_draw(GPtrArray *panes, const TextView *game, Canvas screen, Rect area) {
    for (guint i = 0; i < panes->len; i++) {
        ChatPane *pane = panes->pdata[i];
        int height = area.height / (int)panes->len;
        pane->area = (Rect){area.x, area.y + (int)i * height, area.width, height};
        if (height == 0)
            continue;
        pane->view.wrapping = game->wrapping;
        pane->view.links = game->links;
        pane->view.height = height - 1;
        draw_pane(pane, canvas_part(screen, pane->area));
    }
}
