#include "pane.h"

#include "../room_label.h"
#include "../theme.h"
#include "glyphs.h"
#include "layout.h"
#include "maze.h"
#include "rooms.h"
#include "wend/map/record.h"

enum {
    ROOMY_WIDTH = 48,
    ROOMY_HEIGHT = 36
};

// Rows that fill from the bottom up.
typedef struct {
    Canvas canvas;
    int free_rows;
} Notes;

// `text` gives way to `tail`, which stands at the right.
static void add_note(Notes *notes, gunichar sign, Style style, const char *text, const char *tail) {
    if (notes->free_rows == 0)
        return;
    Canvas row = canvas_part(notes->canvas, (Rect){0, --notes->free_rows, notes->canvas.width, 1});
    int tail_x = row.width - canvas_text_width(tail);
    canvas_put(row, 1, 0, sign, style);
    canvas_text(canvas_part(row, (Rect){0, 0, *tail ? tail_x - 1 : row.width, 1}), 3, 0, text,
                THEME_PLAIN);
    canvas_text(row, tail_x, 0, tail, style);
}

static Micros note_bans(const MapScene *scene, Notes *notes) {
    g_autoptr(GPtrArray) bans = g_ptr_array_new();
    context_entries(scene->context, ENTRY_BAN, bans);
    Micros next_change = NEVER;
    for (guint i = bans->len; i-- > 0 && notes->free_rows > 0;) {
        const ContextEntry *ban = bans->pdata[i];
        Micros until = context_banned_until(scene->context, ban->from, ban->to);
        char countdown[32] = "";
        if (until <= scene->now)
            continue;
        if (until != NEVER) {
            Micros seconds = (until - scene->now + SECOND - 1) / SECOND;
            g_snprintf(countdown, sizeof countdown, "%" G_GINT64_FORMAT "s", seconds);
            next_change = MIN(next_change, until - (seconds - 1) * SECOND);
        }
        add_note(notes, GLYPH_BAN, THEME_BAN, room_label(scene->context, ban->to), countdown);
    }
    return next_change;
}

static void note_route(const MapScene *scene, Notes *notes) {
    if (scene->route_length == 0)
        return;
    g_autofree char *steps =
        g_strdup_printf("%u step%s", scene->route_length, scene->route_length == 1 ? "" : "s");
    add_note(notes, GLYPH_GOAL, THEME_ROUTE, room_label(scene->context, map_scene_goal(scene)),
             steps);
}

static void note_exits_off_the_plane(const MapScene *scene, Notes *notes) {
    g_autoptr(GArray) exits = g_array_new(false, false, sizeof(Exit));
    context_exits(scene->context, scene->player, exits);
    for (guint i = 0; i < exits->len; i++) {
        Exit exit = g_array_index(exits, Exit, i);
        Point heading = way_heading(exit.way);
        if (heading.x || heading.y || exit.way->scripted || exit.way->flags & WAY_STALE)
            continue;
        int climb = direction_offset(exit.way->direction).z;
        g_autofree char *text = g_strdup_printf(
            "%s: %s",
            exit.way->direction ? direction_long_name(exit.way->direction) : exit.way->command,
            exit.to == NO_ROOM ? "unexplored" : room_label(scene->context, exit.to));
        add_note(notes, climb > 0 ? U'△' : climb < 0 ? U'▽' : U'○', THEME_ROOM, text, "");
    }
}

static void note_markers(const MapScene *scene, Notes *notes) {
    g_autoptr(GPtrArray) markers = g_ptr_array_new();
    map_records_at(context_map(scene->context), RECORD_MARKER, scene->player, markers);
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < markers->len; i++)
        g_string_append_printf(names, "%s%s", i ? ", " : "",
                               ((const Record *)markers->pdata[i])->key);
    if (markers->len > 0)
        add_note(notes, U'■', THEME_MARKER, names->str, "");
}

static void draw_centred(Canvas canvas, int y, const char *text, Style style) {
    canvas_text(canvas, MAX(0, (canvas.width - canvas_text_width(text)) / 2), y, text, style);
}

static void draw_title(const MapScene *scene, Canvas row) {
    canvas_fill(row, U'─', THEME_FRAME);
    Point cell;
    bool named = *scene->title && maze_cell_of(scene->context, scene->player, &cell);
    g_autofree char *title =
        scene->maze_width > 0 && !named
            ? g_strdup_printf(" Maze %d×%d ", scene->maze_width, scene->maze_height)
            : g_strdup_printf(" %s ", *scene->title ? scene->title : "Map");
    draw_centred(row, 0, title, THEME_STRONG);
}

static void note_doubt(const MapScene *scene, Notes *notes) {
    if (scene->candidates == 0) {
        add_note(notes, GLYPH_UNSURE, THEME_WARNING, "unsure", "not on the map");
        return;
    }
    g_autofree char *count =
        g_strdup_printf("%u candidate%s", scene->candidates, scene->candidates == 1 ? "" : "s");
    add_note(notes, GLYPH_UNSURE, THEME_WARNING, "unsure", count);
}

Micros map_pane_draw(const MapScene *scene, Canvas canvas) {
    draw_title(scene, canvas_part(canvas, (Rect){0, 0, canvas.width, 1}));

    // The notes' rows are kept free when there are none, so that the picture never jumps.
    int note_rows = CLAMP(canvas.height / 5, 1, 6);
    Notes notes = {
        canvas_part(canvas, (Rect){0, canvas.height - note_rows, canvas.width - 1, note_rows}),
        note_rows};
    if (scene->player == NO_ROOM)
        note_doubt(scene, &notes);
    note_route(scene, &notes);
    Micros next_change = note_bans(scene, &notes);
    if (scene->player != NO_ROOM) {
        note_exits_off_the_plane(scene, &notes);
        note_markers(scene, &notes);
    }

    Canvas picture = canvas_part(canvas, (Rect){0, 1, canvas.width, canvas.height - 1 - note_rows});
    if (scene->maze_width > 0) {
        map_draw_maze(scene, picture);
    } else if (scene->centre != NO_ROOM) {
        bool roomy = picture.width >= ROOMY_WIDTH && picture.height >= ROOMY_HEIGHT;
        map_draw_rooms(scene, roomy ? 3 : 2, picture);
    } else {
        draw_centred(picture, picture.height / 2 - 1, "Look around, or say", THEME_FAINT);
        draw_centred(picture, picture.height / 2, "#map here KEY", THEME_FAINT);
    }
    return next_change;
}
