// The game's text or a chat, alone and still, with the mouse left to the terminal for selecting.
#include "screen.h"
#include "theme.h"

typedef struct {
    FullView base;
    Ui *ui;
    guint source; // 0 for the game, then its chat panes
    TextPlace place;
} SelectView;

// The source as a view of its own, so that the game's place and width stay as they are.
static TextView view_of(SelectView *select) {
    const Tab *tab = select->ui->tab;
    if (select->source > tab->chats->len)
        select->source = 0;
    TextView view = tab->view;
    if (select->source > 0)
        view.transcript = ((ChatPane *)tab->chats->pdata[select->source - 1])->view.transcript;
    view.wrapping.width = select->ui->parts.input.width;
    view.height = MAX(1, select->ui->parts.input.y - select->ui->parts.status.height);
    view.unsplit = view.scrolled = true;
    view.place = select->place;
    return view;
}

static void scroll(SelectView *select, int rows) {
    TextView view = view_of(select);
    text_view_scroll(&view, rows);
    select->place = view.place;
}

static FullViewFrame draw(FullView *base, Canvas body, Canvas prompt, G_GNUC_UNUSED Micros now) {
    SelectView *select = (SelectView *)base;
    TextView view = view_of(select);
    text_view_draw(&view, body);
    int x = canvas_text(prompt, 0, 0, "Select with the mouse ", THEME_NOTICE);
    canvas_text(prompt, x + 1, 0,
                select->ui->tab->chats->len ? "↑ ↓ scroll · Tab shows a chat · Esc returns"
                                            : "↑ ↓ scroll · Esc returns",
                THEME_FAINT);
    return (FullViewFrame){NEVER, x};
}

static FullViewReply take_press(FullView *base, KeyPress press) {
    SelectView *select = (SelectView *)base;
    TextView view = view_of(select);
    Key key = press.key;
    if (key == '\t') {
        select->source++;
        select->place = TEXT_NEWEST;
    }
    scroll(select, screen_rows_for_key(&view, key) + (key == PRESS_DOWN) - (key == PRESS_UP));
    return (FullViewReply){.closes = key == PRESS_ESCAPE || key == PRESS_ENTER || key == 'q' ||
                                     key == PRESS_CTRL('C')};
}

static void free_view(FullView *base) {
    terminal_report_mouse(((SelectView *)base)->ui->terminal, true);
    g_free(base);
}

void screen_select_text(Ui *ui) {
    const TextView *text = &ui->tab->view;
    SelectView *select = g_new(SelectView, 1);
    *select = (SelectView){
        {draw, take_press, free_view}, ui, .place = text->scrolled ? text->place : TEXT_NEWEST};
    scroll(select, 0);
    screen_show_full_view(ui, &select->base);
    terminal_report_mouse(ui->terminal, false);
}
