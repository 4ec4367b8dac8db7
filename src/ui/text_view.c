#include "text_view.h"

#include "restyle.h"
#include "theme.h"

enum {
    LEAST_HEIGHT_TO_SPLIT = 6
};

// Steps through rows, wrapping each line as it comes to it.
typedef struct {
    const TextView *view;
    LineNumber number;
    Line line;
    GArray *starts; // of size_t: where the line's rows begin
    guint row;
} RowCursor;

static void cursor_clear(RowCursor *cursor) {
    g_array_unref(cursor->starts);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RowCursor, cursor_clear)

// Leaves the cursor on the row that holds the offset.
static void cursor_load(RowCursor *cursor, LineNumber number, size_t offset) {
    cursor->number = number;
    cursor->line = transcript_line(cursor->view->transcript, number);
    g_array_set_size(cursor->starts, 0);
    size_t start = 0;
    do {
        if (start <= offset)
            cursor->row = cursor->starts->len;
        g_array_append_val(cursor->starts, start);
        start = wrap_row_end(&cursor->line, start, cursor->view->wrapping);
    } while (start < cursor->line.length);
}

// The transcript has a line. A place outside it gives the nearest line.
static RowCursor cursor_at(const TextView *view, TextPlace place) {
    RowCursor cursor = {.view = view, .starts = g_array_new(false, false, sizeof(size_t))};
    LineNumber first = transcript_first(view->transcript), end = transcript_end(view->transcript);
    if (place.line < first)
        place.offset = 0;
    cursor_load(&cursor, CLAMP(place.line, first, end - 1), place.offset);
    return cursor;
}

static TextPlace cursor_place(const RowCursor *cursor) {
    return (TextPlace){cursor->number, g_array_index(cursor->starts, size_t, cursor->row)};
}

static bool cursor_back(RowCursor *cursor) {
    if (cursor->row > 0)
        cursor->row--;
    else if (cursor->number > transcript_first(cursor->view->transcript))
        cursor_load(cursor, cursor->number - 1, SIZE_MAX);
    else
        return false;
    return true;
}

static bool cursor_forward(RowCursor *cursor) {
    if (cursor->row + 1 < cursor->starts->len)
        cursor->row++;
    else if (cursor->number + 1 < transcript_end(cursor->view->transcript))
        cursor_load(cursor, cursor->number + 1, 0);
    else
        return false;
    return true;
}

static TextPlace moved(const TextView *view, TextPlace place, int rows) {
    g_auto(RowCursor) cursor = cursor_at(view, place);
    while (rows < 0 && cursor_back(&cursor))
        rows++;
    while (rows > 0 && cursor_forward(&cursor))
        rows--;
    return cursor_place(&cursor);
}

static bool is_before(TextPlace first, TextPlace second) {
    return first.line < second.line || (first.line == second.line && first.offset < second.offset);
}

static const TextPlace oldest = {0, 0};

// The rows above the split's rule.
static int past_height(const TextView *view) {
    return view->unsplit || view->height < LEAST_HEIGHT_TO_SPLIT ? view->height
                                                                 : view->height * 2 / 3;
}

int text_view_page(const TextView *view) {
    return MAX(1, past_height(view) - 1);
}

void text_view_scroll(TextView *view, int rows) {
    if (transcript_end(view->transcript) == 0)
        return;
    // Where the rows above the split would end if the view were live.
    TextPlace live = moved(view, TEXT_NEWEST, past_height(view) - view->height);
    TextPlace first_page = moved(view, oldest, past_height(view) - 1);
    view->place = moved(view, view->scrolled ? view->place : live, rows);
    if (is_before(view->place, first_page))
        view->place = first_page;
    view->scrolled = is_before(view->place, live);
}

void text_view_reveal(TextView *view, TextPlace place) {
    TextPlace row = moved(view, place, 0);
    TextPlace last = moved(view, view->scrolled ? view->place : TEXT_NEWEST, 0);
    int rows = view->scrolled ? past_height(view) : view->height;
    if (!is_before(last, row) && !is_before(row, moved(view, last, 1 - rows)))
        return;
    view->place = row;
    view->scrolled = true;
    text_view_scroll(view, past_height(view) / 3);
}

static Line marked_line(const RowCursor *cursor, GArray *runs) {
    const TextView *view = cursor->view;
    size_t chosen = cursor->number == view->match.line ? view->match.offset : SIZE_MAX;
    return restyle_line(cursor->line, (Marks){view->links, view->sought, chosen}, runs);
}

static void draw_rows_up_to(const TextView *view, TextPlace last, Canvas canvas) {
    g_auto(RowCursor) cursor = cursor_at(view, last);
    g_autoptr(GArray) runs = g_array_new(false, false, sizeof(StyleRun));
    Line line = marked_line(&cursor, runs);
    for (int y = canvas.height - 1; y >= 0; y--) {
        wrap_draw_row(&line, cursor_place(&cursor).offset, view->wrapping, canvas, y);
        bool line_changes = cursor.row == 0;
        if (!cursor_back(&cursor))
            break;
        if (line_changes)
            line = marked_line(&cursor, runs);
    }
}

void text_view_draw(const TextView *view, Canvas canvas) {
    LineNumber end = transcript_end(view->transcript);
    if (end == 0)
        return;
    if (!view->scrolled) {
        draw_rows_up_to(view, TEXT_NEWEST, canvas);
        return;
    }
    int split = past_height(view);
    TextPlace place = view->place;
    if (place.line < transcript_first(view->transcript))
        place = moved(view, oldest, split - 1);
    draw_rows_up_to(view, place, canvas_part(canvas, (Rect){0, 0, canvas.width, split}));
    draw_rows_up_to(view, TEXT_NEWEST,
                    canvas_part(canvas, (Rect){0, split + 1, canvas.width, canvas.height}));

    Canvas rule = canvas_part(canvas, (Rect){0, split, canvas.width, 1});
    g_autofree char *label =
        g_strdup_printf(" %" G_GINT64_FORMAT " lines below · PgDn ", end - 1 - place.line);
    canvas_fill(rule, U'─', THEME_FRAME);
    canvas_text(rule, 2, 0, label, THEME_NOTICE);
}
