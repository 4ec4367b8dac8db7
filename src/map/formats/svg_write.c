#include <math.h>
#include <string.h>

#include "svg_layout.h"
#include "wend/base/append.h"
#include "wend/base/error.h"
#include "wend/map/svg.h"

enum {
    CELL_WIDTH = 144,
    CELL_HEIGHT = 88,
    BOX_WIDTH = 116,
    BOX_HEIGHT = 60,
    MARGIN = 24,
    LINE_HEIGHT = 12,
    LINE_COLUMNS = 18,
    NAME_LINES = 4,
    LISTED_AREAS = 20,
};

typedef struct {
    double x, y;
} Point;

static Point centre_of(int64_t column, int64_t row) {
    return (Point){MARGIN + ((double)column + .5) * CELL_WIDTH,
                   MARGIN + ((double)row + .5) * CELL_HEIGHT};
}

// printf takes several times as long over a double.
static void write_pair(GString *out, const char *before, Point point, const char *between,
                       const char *after) {
    append_text(out, before);
    append_number(out, llrint(point.x));
    append_text(out, between);
    append_number(out, llrint(point.y));
    append_text(out, after);
}

// XML has no way to write most control characters, so they become spaces.
static void write_text(GString *out, const char *text, const char *end) {
    for (const char *at = text; at < end; at = g_utf8_next_char(at)) {
        const char *plain = at;
        while (at < end && *at >= ' ' && *at <= '~' && *at != '<' && *at != '>' && *at != '&')
            at++;
        append_bytes(out, plain, (size_t)(at - plain));
        if (at == end)
            return;
        const gunichar character = g_utf8_get_char(at);
        if (character == '<' || character == '>' || character == '&')
            g_string_append(out, character == '<' ? "&lt;" : character == '>' ? "&gt;" : "&amp;");
        else if (g_unichar_iscntrl(character) || character == 0xfffe || character == 0xffff)
            g_string_append_c(out, ' ');
        else
            g_string_append_unichar(out, character);
    }
}

static void write_string(GString *out, const char *text) {
    write_text(out, text, text + strlen(text));
}

// Where the line that starts here ends: after a space if there is one.
static const char *line_end(const char *text) {
    const char *after_space = NULL;
    int columns = 0;
    for (; *text; text = g_utf8_next_char(text)) {
        after_space = *text == ' ' ? text + 1 : after_space;
        columns += g_unichar_iswide(g_utf8_get_char(text)) ? 2 : 1;
        if (columns > LINE_COLUMNS)
            return after_space ?: text;
    }
    return text;
}

static void write_name(GString *out, const char *name, Point centre) {
    const char *starts[NAME_LINES + 1] = {name};
    int count = 0;
    for (; count < NAME_LINES && *starts[count]; count++)
        starts[count + 1] = line_end(starts[count]);
    for (int i = 0; i < count; i++) {
        const Point at = {centre.x, centre.y + (i - count / 2. + .8) * LINE_HEIGHT};
        write_pair(out, "<text x=\"", at, "\" y=\"", "\">");
        write_text(out, starts[i], starts[i + 1]);
        g_string_append(out, i == count - 1 && *starts[count] ? "…</text>" : "</text>");
    }
}

static bool is_drawn(const SvgPage *page, const Spot *from, Exit exit) {
    const Spot *to = page->by_id[exit.to];
    return to && to != from && to->sheet == from->sheet;
}

// The tooltip has the whole name and every exit. Exits without a line are listed under the box.
static void write_room(GString *out, const Map *map, const SvgPage *page, const Spot *spot) {
    const Room *room = spot->room;
    const Point centre = centre_of(spot->x, spot->y);
    g_autoptr(GString) away = g_string_new(NULL);
    g_string_append(out, "<g><title>");
    write_string(out, room->name);
    g_string_append(out, " (");
    write_string(out, room->key);
    g_string_append_c(out, ')');
    for (uint32_t i = 0; i < room->exit_count; i++) {
        const Exit exit = room->exits[i];
        const Room *target = map_room(map, exit.to);
        g_string_append_c(out, '\n');
        write_string(out, exit.way->command);
        g_string_append(out, " → ");
        write_string(out, target ? target->name : "?");
        if (!is_drawn(page, spot, exit) && away->len < LINE_COLUMNS)
            g_string_append_printf(
                away, " %s", exit.way->direction ? direction_short_name(exit.way->direction) : "*");
    }
    write_pair(out, "</title><rect x=\"",
               (Point){centre.x - BOX_WIDTH / 2., centre.y - BOX_HEIGHT / 2.}, "\" y=\"", "\"");
    write_pair(out, " width=\"", (Point){BOX_WIDTH, BOX_HEIGHT}, "\" height=\"",
               "\" rx=\"6\" fill=\"#f4f1e8\" stroke=\"#555\"/>");
    write_name(out, *room->name ? room->name : room->key, centre);
    if (away->len)
        g_string_append_printf(
            out, "<text x=\"%.0f\" y=\"%.0f\" text-anchor=\"end\" fill=\"#1a5fb4\">%s</text>",
            centre.x + BOX_WIDTH / 2., centre.y + BOX_HEIGHT / 2. + LINE_HEIGHT, away->str + 1);
    g_string_append(out, "</g>\n");
}

static bool leads_to(const Room *room, RoomId id) {
    for (uint32_t i = 0; i < room->exit_count; i++)
        if (room->exits[i].to == id)
            return true;
    return false;
}

// Its tip touches the box at `to`.
static void write_arrow(GString *out, Point from, Point to) {
    const double length = hypot(to.x - from.x, to.y - from.y);
    const Point along = {(to.x - from.x) / length, (to.y - from.y) / length};
    const double back = 1 / fmax(fabs(along.x) * 2 / BOX_WIDTH, fabs(along.y) * 2 / BOX_HEIGHT);
    const Point tip = {to.x - along.x * back, to.y - along.y * back};
    const Point base = {tip.x - along.x * 12, tip.y - along.y * 12};
    write_pair(out, "<path d=\"M", tip, " ", "");
    write_pair(out, "L", (Point){base.x - along.y * 5, base.y + along.x * 5}, " ", "");
    write_pair(out, "L", (Point){base.x + along.y * 5, base.y - along.x * 5}, " ",
               "Z\" fill=\"#555\"/>\n");
}

static void write_links(GString *out, const SvgPage *page, const Spot *spot) {
    for (uint32_t i = 0; i < spot->room->exit_count; i++) {
        const Exit exit = spot->room->exits[i];
        if (!is_drawn(page, spot, exit))
            continue;
        const Spot *target = page->by_id[exit.to];
        const Point from = centre_of(spot->x, spot->y), to = centre_of(target->x, target->y);
        const Offset step = direction_offset(exit.way->direction);
        const bool points_there = step.x == (to.x > from.x) - (to.x < from.x) &&
                                  step.y == (to.y < from.y) - (to.y > from.y);
        write_pair(out, "<path d=\"M", from, " ", "");
        write_pair(out, "L", to, " ", "\" ");
        append_text(out, exit.way->flags & WAY_DOOR ? "stroke=\"#c64600\" stroke-width=\"4\""
                                                    : "stroke=\"#777\"");
        append_text(out, points_there ? "/>\n" : " stroke-dasharray=\"4 4\"/>\n");
        if (!leads_to(target->room, spot->room->id))
            write_arrow(out, from, to);
    }
}

static void write_headings(GString *out, const SvgPage *page, const char *area) {
    g_string_append_printf(out, "<text x=\"%d\" y=\"%d\" font-size=\"24\">", MARGIN, 2 * MARGIN);
    write_string(out, area);
    g_string_append(out, "</text>\n");
    for (guint i = 0; page->sheets->len > 1 && i < page->sheets->len; i++) {
        const Sheet *sheet = &g_array_index(page->sheets, Sheet, i);
        const Point centre = centre_of(sheet->left, sheet->top);
        if (sheet->is_level)
            g_string_append_printf(
                out, "<text x=\"%.0f\" y=\"%.0f\" font-size=\"16\">Level %d</text>\n",
                centre.x - BOX_WIDTH / 2., centre.y + CELL_HEIGHT / 2., sheet->z);
    }
}

static GBytes *write_page(const Map *map, const SvgPage *page, const char *area) {
    const Point corner = centre_of(page->width, page->height);
    GString *out = g_string_new(NULL);
    g_string_append_printf(
        out,
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%1$.0f\" height=\"%2$.0f\" "
        "viewBox=\"0 0 %1$.0f %2$.0f\" font-family=\"sans-serif\" stroke=\"none\">\n"
        "<rect width=\"%1$.0f\" height=\"%2$.0f\" fill=\"white\"/>\n",
        corner.x, corner.y);
    write_headings(out, page, area);
    for (uint32_t i = 0; i < page->count; i++)
        write_links(out, page, &page->spots[i]);
    g_string_append(out, "<g font-size=\"11\" text-anchor=\"middle\">\n");
    for (uint32_t i = 0; i < page->count; i++)
        write_room(out, map, page, &page->spots[i]);
    g_string_append(out, "</g>\n</svg>\n");
    return g_string_free_to_bytes(out);
}

static GBytes *fail_listing(GHashTable *areas, const char *complaint, GError **error) {
    g_autoptr(GList) names = g_list_sort(g_hash_table_get_keys(areas), (GCompareFunc)strcmp);
    g_autoptr(GString) list = g_string_new(NULL);
    const GList *name = names;
    for (int i = 0; name && i < LISTED_AREAS; i++, name = name->next)
        g_string_append_printf(list, "%s\"%s\"", i ? ", " : "", (const char *)name->data);
    fail(error, "%s; the map has %u: %s%s", complaint, g_hash_table_size(areas), list->str,
         name ? "..." : "");
    return NULL;
}

static int compare_keys(const void *a, const void *b) {
    return strcmp((*(const Room *const *)a)->key, (*(const Room *const *)b)->key);
}

GBytes *svg_write(const Map *map, const char *area, uint32_t *room_count, GError **error) {
    g_autoptr(GHashTable) areas = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) rooms = g_ptr_array_new();
    for (RoomId id = NO_ROOM + 1; id < map_id_limit(map); id++) {
        const Room *room = map_room(map, id);
        if (room)
            g_hash_table_add(areas, (void *)room->group);
        if (room && (!area || g_ascii_strcasecmp(room->group, area) == 0))
            g_ptr_array_add(rooms, (void *)room);
    }
    if (!area && g_hash_table_size(areas) > 1)
        return fail_listing(areas, "choose an area with --area", error);
    if (rooms->len == 0)
        return fail_listing(areas, "there is no such area", error);
    g_ptr_array_sort(rooms, compare_keys);
    g_auto(SvgPage) page = svg_page_new(map, rooms);
    *room_count = rooms->len;
    return write_page(map, &page, page.spots[0].room->group);
}
