#include "notes.h"

#include "../theme.h"
#include "glyphs.h"
#include "scores.h"
#include "wend/map/record.h"
#include "wend/session/wording.h"

enum {
    MOST_CANDIDATES_LISTED = 4
};

Canvas notes_next_row(Notes *notes) {
    Canvas all = notes->canvas;
    if (notes->used >= all.height)
        return (Canvas){0};
    int y = notes->upward ? all.height - 1 - notes->used : notes->used;
    notes->used++;
    return canvas_part(all, (Rect){0, y, all.width, 1});
}

void notes_add(Notes *notes, gunichar sign, Style style, const char *text, const char *tail) {
    Canvas row = notes_next_row(notes);
    int tail_x = MAX(row.width / 2, row.width - canvas_text_width(tail));
    canvas_put(row, 1, 0, sign, style);
    canvas_text(canvas_part(row, (Rect){0, 0, *tail ? tail_x - 1 : row.width, 1}), 3, 0, text,
                THEME_PLAIN);
    canvas_text(row, tail_x, 0, tail, style);
}

static void add_count(Notes *notes, gunichar sign, Style style, const char *text, uint64_t count,
                      const char *noun) {
    g_autofree char *tail =
        g_strdup_printf("%" G_GUINT64_FORMAT " %s%s", count, noun, count == 1 ? "" : "s");
    notes_add(notes, sign, style, text, tail);
}

static void add_doubt(Notes *notes, const MapScene *scene) {
    RoomList candidates = scene->candidates;
    if (candidates.count == 0)
        notes_add(notes, GLYPH_UNSURE, THEME_WARNING, "unsure", "not on map");
    else
        add_count(notes, GLYPH_UNSURE, THEME_WARNING, "unsure", candidates.count, "candidate");
    // Their names are alike, so their keys and groups tell them apart.
    for (uint32_t i = 0; i < MIN(candidates.count, MOST_CANDIDATES_LISTED); i++) {
        const Room *room = context_room(scene->context, candidates.ids[i]);
        if (room)
            notes_add(notes, ' ', THEME_FAINT, room->key, room->group);
    }
}

static Micros add_bans(Notes *notes, const MapScene *scene) {
    g_autoptr(GPtrArray) bans = g_ptr_array_new();
    context_entries(scene->context, ENTRY_BAN, bans);
    Micros next_change = NEVER;
    for (guint i = bans->len; i-- > 0 && notes->used < notes->canvas.height;) {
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
        notes_add(notes, GLYPH_BAN, THEME_BAN, room_label(scene->context, ban->to), countdown);
    }
    return next_change;
}

Micros notes_add_journey(Notes *notes, const MapScene *scene) {
    if (scene->player == NO_ROOM)
        add_doubt(notes, scene);
    if (scene->route_length > 0)
        add_count(notes, GLYPH_GOAL, THEME_ROUTE, room_label(scene->context, map_scene_goal(scene)),
                  scene->route_length + scene->far_steps, "step");
    Micros next_change = add_bans(notes, scene);
    notes_add_scores(notes, scene);
    return next_change;
}

void notes_add_exit(Notes *notes, const MapScene *scene, gunichar sign, Exit exit) {
    const Way *way = exit.way;
    g_autofree char *text = g_strdup_printf(
        "%s: %s", way->direction ? direction_long_name(way->direction) : way->command,
        exit.to == NO_ROOM ? "unexplored" : room_label(scene->context, exit.to));
    notes_add(notes, sign, THEME_ROOM, text, "");
}

void notes_add_markers(Notes *notes, const MapScene *scene, RoomId room) {
    g_autoptr(GPtrArray) markers = g_ptr_array_new();
    map_records_at(context_map(scene->context), RECORD_MARKER, room, markers);
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < markers->len; i++)
        g_string_append_printf(names, "%s%s", i ? ", " : "",
                               ((const Record *)markers->pdata[i])->key);
    if (markers->len > 0)
        notes_add(notes, U'■', THEME_MARKER, names->str, "");
}

void notes_add_room(Notes *notes, const MapScene *scene, RoomId id) {
    const Room *room = context_room(scene->context, id);
    if (!room)
        return;
    notes_add(notes, U'›', THEME_NOTICE, room_label(scene->context, id), "");
    notes_add(notes, '#', THEME_FAINT, room->key, room->group);
    notes_add_markers(notes, scene, id);
    if (*room->details->note)
        notes_add(notes, '"', THEME_FAINT, room->details->note, "");
    g_autoptr(GArray) exits = g_array_new(false, false, sizeof(Exit));
    context_exits(scene->context, id, exits);
    for (guint i = 0; i < exits->len; i++)
        notes_add_exit(notes, scene, i < NUMBERED_EXITS ? '1' + i : ' ',
                       g_array_index(exits, Exit, i));
}
