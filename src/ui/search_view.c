// The search prompt, which takes the place of the input line while the game stays in view.
#include "screen.h"
#include "text_search.h"
#include "theme.h"

typedef struct {
    FullView base;
    Ui *ui;
    TextView *text;
    TextPlace origin;
    Editor *editor;
    const char *complaint; // or NULL
} SearchView;

static FullViewFrame draw(FullView *base, Canvas body, Canvas prompt, Micros now) {
    SearchView *search = (SearchView *)base;
    int x = canvas_text(prompt, 0, 0, "Search: ", THEME_NOTICE), end = prompt.width;
    const char *note = search->complaint ? search->complaint : "↑ older · ↓ newer · Esc closes";
    int note_x = end - canvas_text_width(note) - 1;
    if (note_x > x + canvas_text_width(editor_text(search->editor)) + 1) {
        canvas_text(prompt, note_x, 0, note, search->complaint ? THEME_WARNING : THEME_FAINT);
        end = note_x;
    }
    int cursor = x + editor_draw(search->editor, canvas_part(prompt, (Rect){x, 0, end - x, 1}));
    return (FullViewFrame){screen_draw_world(search->ui, body, now), cursor};
}

static void step(SearchView *search, SearchDirection direction) {
    static const char *const complaints[] = {[SEARCH_HERE] = "No match",
                                             [SEARCH_OLDER] = "No older match",
                                             [SEARCH_NEWER] = "No newer match"};
    bool found = !search->text->sought || text_search_step(search->text, direction);
    search->complaint = found ? NULL : complaints[direction];
}

static void start_again(SearchView *search) {
    text_search_set(search->text, editor_text(search->editor), search->origin);
    step(search, SEARCH_HERE);
}

static bool edit(Editor *editor, KeyPress press) {
    if (press.key == PRESS_BACKSPACE || press.key == PRESS_CTRL('H'))
        editor_delete(editor, TO_PREVIOUS_CHARACTER);
    else if (press.key == PRESS_CTRL('W'))
        editor_delete(editor, TO_PREVIOUS_BLANK);
    else if (press.key == PRESS_CTRL('U'))
        editor_delete(editor, TO_START);
    else if (g_unichar_validate(press.key) && !g_unichar_iscntrl(press.key))
        editor_insert(editor, press.key);
    else
        return false;
    return true;
}

static FullViewReply take_press(FullView *base, KeyPress press) {
    SearchView *search = (SearchView *)base;
    Key key = press.key;
    if (key == PRESS_UP || key == PRESS_ENTER || key == PRESS_CTRL('F') || key == PRESS_CTRL('P'))
        step(search, SEARCH_OLDER);
    else if (key == PRESS_DOWN || key == PRESS_CTRL('N'))
        step(search, SEARCH_NEWER);
    else if (edit(search->editor, press))
        start_again(search);
    else
        text_view_scroll(search->text, screen_rows_for_key(search->text, key));
    return (FullViewReply){.closes = key == PRESS_ESCAPE || key == PRESS_CTRL('C')};
}

static void free_view(FullView *base) {
    SearchView *search = (SearchView *)base;
    text_search_set(search->text, "", search->origin);
    editor_free(search->editor);
    g_free(search);
}

void screen_search(Ui *ui) {
    TextView *text = &ui->tab->view;
    SearchView *search = g_new(SearchView, 1);
    *search = (SearchView){{draw, take_press, free_view},
                           ui,
                           text,
                           {transcript_end(text->transcript) - 1, SIZE_MAX},
                           editor_new()};
    screen_show_full_view(ui, &search->base);
}

void screen_search_for(Ui *ui, const char *text) {
    screen_search(ui);
    SearchView *search = (SearchView *)ui->full_view;
    // The echo is the last line, or lies just above an open prompt.
    Transcript *transcript = search->text->transcript;
    LineNumber last = search->origin.line;
    for (LineNumber i = last; i >= MAX(last - 1, transcript_first(transcript)); i--) {
        if (g_str_has_prefix(transcript_line(transcript, i).text, "› #")) {
            search->origin.line = i - 1;
            break;
        }
    }
    for (; *text; text = g_utf8_next_char(text))
        editor_insert(search->editor, g_utf8_get_char(text));
    start_again(search);
}
