// The sequences are ECMA-48's CUP, SGR and EL, and OSC 8 for links.
#include "painter.h"

#include <string.h>
#include <wchar.h>

#include "colours.h"
#include "links.h"
#include "map/glyphs.h"
#include "wend/text/print.h"
#include "wend/text/width.h"

typedef struct {
    const Painter *painter;
    const GPtrArray *links;
    Style style;
    GString *text; // with `runs`, the cells that have yet to be written to `out`
    GArray *runs;
    GString *out;
} Brush;

static uint32_t link_of(Style style) {
    return style.flags >> LINK_SHIFT;
}

static void write_cells(Brush *brush) {
    line_append_ansi(&(Line){brush->text->str, brush->text->len,
                             (const StyleRun *)brush->runs->data, brush->runs->len},
                     brush->out);
    g_string_truncate(brush->text, 0);
    g_array_set_size(brush->runs, 0);
}

static void change_link(Brush *brush, uint32_t link) {
    write_cells(brush);
    if (!link) {
        g_string_append(brush->out, "\033]8;;\033\\");
        return;
    }
    // The id makes one link of the parts on several rows.
    const char *address = brush->links->pdata[link - 1];
    g_string_append_printf(brush->out, "\033]8;id=%x;%s\033\\", g_str_hash(address), address);
}

static void use_style(Brush *brush, Style style) {
    if (memcmp(&style, &brush->style, sizeof style) == 0)
        return;
    if (link_of(style) != link_of(brush->style))
        change_link(brush, link_of(style));
    StyleRun run = {(uint32_t)brush->text->len, style_for_terminal(style, brush->painter->colours)};
    g_array_append_val(brush->runs, run);
    brush->style = style;
}

// For a sign that has one cell, on a terminal that would give it two.
static gunichar narrow_stand_in(CanvasCell cell) {
    map_make_ascii((Canvas){&cell, 1, 1, 1});
    char text[8] = {0};
    g_unichar_to_utf8(cell.character, text);
    g_autofree char *ascii = g_str_to_ascii(text, "C");
    return *ascii ? (gunichar)*ascii : '?';
}

static void paint_cell(Brush *brush, const CanvasCell *cell, int columns) {
    use_style(brush, cell->style);
    gunichar character = cell->character;
    bool narrow = character <= '~' || char_columns(character, AMBIGUOUS_NARROW) == 1;
    if (character <= '~') {
        g_string_append_c(brush->text, (char)character);
    } else if (brush->painter->ambiguous_is_wide &&
               char_columns(character, AMBIGUOUS_WIDE) > columns) {
        g_string_append_unichar(brush->text, narrow_stand_in(*cell));
    } else if (wcwidth((wchar_t)character) == (narrow ? 1 : 2)) {
        g_string_append_unichar(brush->text, character);
    } else {
        // A character that the terminal may measure otherwise would push the rest of its row aside.
        g_string_append_len(brush->text, "? ", columns);
    }
    if (cell->mark && wcwidth((wchar_t)cell->mark) == 0)
        g_string_append_unichar(brush->text, cell->mark);
}

static void paint_row(Brush *brush, const CanvasCell *row, int width) {
    static const CanvasCell blank = {' '};
    int end = width;
    while (end > 0 && memcmp(&row[end - 1], &blank, sizeof blank) == 0)
        end--;
    for (int x = 0; x < end; x++)
        if (row[x].character != CELL_CONTINUED)
            paint_cell(brush, &row[x],
                       x + 1 < end && row[x + 1].character == CELL_CONTINUED ? 2 : 1);
    use_style(brush, blank.style);
    write_cells(brush);
    if (end < width)
        g_string_append(brush->out, "\033[K");
}

// Left to wrap by itself, a terminal knows the rows for one line, and finds and copies all of it.
static bool link_runs_on(Canvas canvas, int y) {
    const CanvasCell *last = canvas_at(canvas, canvas.width - 1, y),
                     *next = canvas_at(canvas, 0, y + 1);
    return next && link_of(last->style) && link_of(last->style) == link_of(next->style);
}

static void free_row(void *row) {
    g_string_free(row, true);
}

void painter_paint(Painter *painter, Canvas canvas, const GPtrArray *links, GString *out) {
    if (!painter->rows)
        painter->rows = g_ptr_array_new_with_free_func(free_row);
    while (painter->rows->len < (guint)canvas.height)
        g_ptr_array_add(painter->rows, g_string_new(NULL));

    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GArray) runs = g_array_new(false, false, sizeof(StyleRun));
    Brush brush = {painter, links, {0}, text, runs, out};
    for (int y = 0; y < canvas.height; y++) {
        GString *shown = painter->rows->pdata[y];
        size_t start = out->len;
        g_string_append_printf(out, "\033[%dH", y + 1);
        paint_row(&brush, canvas_at(canvas, 0, y), canvas.width);
        while (link_runs_on(canvas, y)) {
            g_string_truncate(painter->rows->pdata[++y], 0);
            paint_row(&brush, canvas_at(canvas, 0, y), canvas.width);
        }
        if (g_str_equal(shown->str, out->str + start))
            g_string_truncate(out, start);
        else
            g_string_assign(shown, out->str + start);
    }
}

void painter_forget(Painter *painter) {
    g_clear_pointer(&painter->rows, g_ptr_array_unref);
}
