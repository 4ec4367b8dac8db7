#include "picture.h"

#include "../theme.h"
#include "cells.h"
#include "maze.h"
#include "rooms.h"
#include "scores.h"

static void draw_advice(Canvas canvas) {
    canvas_centred_text(canvas, canvas.height / 2 - 1, "Look around, or say", THEME_FAINT);
    canvas_centred_text(canvas, canvas.height / 2, "#map here KEY", THEME_FAINT);
}

void map_draw_picture(const MapScene *scene, Canvas canvas, Rect area, GArray *spots) {
    Canvas part = canvas_part(canvas, area);
    g_autoptr(GArray) drawn = g_array_new(false, false, sizeof(Spot));
    if (scene->shows_maze)
        map_draw_maze(scene, part, drawn);
    else if (scene->centre == NO_ROOM)
        draw_advice(part);
    else if (!map_draw_cells(scene, part, drawn))
        map_draw_rooms(scene, part, drawn);
    map_tint_by_score(scene, part, drawn);

    g_array_set_size(spots, 0);
    for (guint i = 0; i < drawn->len; i++) {
        Spot spot = g_array_index(drawn, Spot, i);
        if (!canvas_at(part, spot.middle.x, spot.middle.y))
            continue;
        if (scene->picked != NO_ROOM && spot.room == scene->picked)
            canvas_restyle(part, spot.area, THEME_PICKED);
        spot.middle = (Point){spot.middle.x + area.x, spot.middle.y + area.y};
        spot.area.x += area.x;
        spot.area.y += area.y;
        g_array_append_val(spots, spot);
    }
}

const Spot *spot_of(const GArray *spots, RoomId room) {
    for (guint i = 0; room != NO_ROOM && i < spots->len; i++)
        if (g_array_index(spots, Spot, i).room == room)
            return &g_array_index(spots, Spot, i);
    return NULL;
}

const Spot *spot_under(const GArray *spots, Point at) {
    for (guint i = 0; i < spots->len; i++)
        if (rect_holds(g_array_index(spots, Spot, i).area, at))
            return &g_array_index(spots, Spot, i);
    return NULL;
}

const Spot *spot_toward(const GArray *spots, Point from, Point heading) {
    const Spot *best = NULL;
    int least = G_MAXINT;
    for (guint i = 0; i < spots->len; i++) {
        const Spot *spot = &g_array_index(spots, Spot, i);
        // A row is about two columns high.
        int x = spot->middle.x - from.x, y = 2 * (spot->middle.y - from.y);
        int ahead = x * heading.x + y * heading.y, aside = x * heading.y - y * heading.x;
        int distance = ABS(x) + ABS(y) + 2 * ABS(aside);
        if ((ahead > 0 || (!heading.x && !heading.y)) && distance < least) {
            least = distance;
            best = spot;
        }
    }
    return best;
}
