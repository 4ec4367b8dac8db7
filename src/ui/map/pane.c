#include "pane.h"

#include "../theme.h"
#include "glyphs.h"
#include "layout.h"
#include "notes.h"
#include "picture.h"
#include "wend/session/wording.h"

enum {
    SIDEBAR_WIDTH = 28,
    LEAST_WIDTH_FOR_SIDEBAR = 64,
};

static void note_exits_off_the_plane(const MapScene *scene, Notes *notes) {
    g_autoptr(GArray) exits = g_array_new(false, false, sizeof(Exit));
    context_exits(scene->context, scene->player, exits);
    for (guint i = 0; i < exits->len; i++) {
        Exit exit = g_array_index(exits, Exit, i);
        Point heading = way_heading(exit.way);
        if (!heading.x && !heading.y && !exit.way->scripted && !(exit.way->flags & WAY_STALE))
            notes_add_exit(notes, scene, climb_glyph(direction_offset(exit.way->direction).z),
                           exit);
    }
}

void map_draw_title(Canvas canvas, const char *title) {
    Canvas row = canvas_part(canvas, (Rect){0, 0, canvas.width, 1});
    g_autofree char *padded = g_strdup_printf(" %s ", title);
    canvas_fill(row, U'─', THEME_FRAME);
    canvas_centred_text(row, 0, padded, THEME_STRONG);
}

Micros map_pane_draw(const MapScene *scene, Canvas canvas, GArray *spots) {
    g_autofree char *maze = g_strdup_printf("Maze %d×%d", scene->maze_size.x, scene->maze_size.y);
    map_draw_title(canvas, scene->shows_maze ? maze : *scene->title ? scene->title : "Map");

    // The notes' rows are kept free when there are none, so that the picture never jumps.
    int rows = CLAMP(canvas.height / 5, 1, 6);
    map_draw_picture(scene, canvas, (Rect){0, 1, canvas.width, canvas.height - 1 - rows}, spots);

    Notes notes = {canvas_part(canvas, (Rect){0, canvas.height - rows, canvas.width - 1, rows}),
                   .upward = scene->player != NO_ROOM};
    if (scene->picked != NO_ROOM)
        notes_add(&notes, U'›', THEME_NOTICE, room_label(scene->context, scene->picked),
                  "click: walk");
    if (scene->shows_maze && scene->player != NO_ROOM && !spot_of(spots, scene->player))
        notes_add(&notes, GLYPH_PLAYER, THEME_PLAYER, scene->title, "outside");
    Micros next_change = notes_add_journey(&notes, scene);
    if (scene->player != NO_ROOM) {
        note_exits_off_the_plane(scene, &notes);
        notes_add_markers(&notes, scene, scene->player);
    }
    return next_change;
}

Rect area_beside_sidebar(Canvas body) {
    int side = body.width >= LEAST_WIDTH_FOR_SIDEBAR ? SIDEBAR_WIDTH : 0;
    return (Rect){0, 1, body.width - side, MAX(0, body.height - 1)};
}

Notes map_draw_frame(Canvas body, const char *title) {
    int x = area_beside_sidebar(body).width;
    canvas_fill(canvas_part(body, (Rect){0, 0, body.width, 1}), U'─', THEME_FRAME);
    map_draw_title(canvas_part(body, (Rect){0, 0, x, 1}), title);
    canvas_fill(canvas_part(body, (Rect){x, 0, 1, body.height}), U'│', THEME_FRAME);
    canvas_put(body, x, 0, U'┬', THEME_FRAME);
    return (Notes){canvas_part(body, (Rect){x + 1, 1, SIDEBAR_WIDTH - 2, body.height})};
}

void draw_key_hints(Canvas row, const KeyHint *hints, size_t count) {
    int x = 1;
    for (size_t i = 0; i < count; i++) {
        if (x + canvas_text_width(hints[i].key) + canvas_text_width(hints[i].meaning) >= row.width)
            break;
        x = canvas_text(row, x, 0, hints[i].key, THEME_NOTICE) + 1;
        x = canvas_text(row, x, 0, hints[i].meaning, THEME_FAINT) + 2;
    }
}
