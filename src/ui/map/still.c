#include "still.h"

#include <string.h>

#include "pane.h"

static GString *subject_of(const MapScene *scene, Canvas canvas) {
    const uint64_t numbers[] = {context_version(scene->context),
                                canvas.width,
                                canvas.height,
                                scene->centre,
                                scene->pan.x,
                                scene->pan.y,
                                scene->zoom,
                                scene->player,
                                scene->picked,
                                scene->candidates.count,
                                scene->route_from,
                                scene->route_length,
                                scene->far_goal,
                                scene->far_steps,
                                scene->maze_size.x,
                                scene->maze_size.y,
                                scene->shows_maze};
    GString *subject = g_string_new_len((const char *)numbers, sizeof numbers);
    g_string_append_len(subject, (const char *)scene->candidates.ids,
                        (gssize)(scene->candidates.count * sizeof(RoomId)));
    g_string_append_len(subject, (const char *)scene->route,
                        (gssize)(scene->route_length * sizeof(Step)));
    return g_string_append(subject, scene->title);
}

static void copy_cells(Canvas from, Canvas to) {
    for (int y = 0; y < from.height; y++)
        memcpy(canvas_at(to, 0, y), canvas_at(from, 0, y), from.width * sizeof(CanvasCell));
}

Micros still_draw(Still *still, const MapScene *scene, Canvas canvas, GArray *spots) {
    g_autoptr(GString) subject = subject_of(scene, canvas);
    if (still->subject && !scene->scores && g_string_equal(subject, still->subject)) {
        copy_cells(still->copy, canvas);
        return NEVER;
    }
    still_clear(still);
    const Micros next_change = map_pane_draw(scene, canvas, spots);
    if (next_change == NEVER && !scene->scores) {
        *still = (Still){g_steal_pointer(&subject), canvas_new(canvas.width, canvas.height)};
        copy_cells(canvas, still->copy);
    }
    return next_change;
}

void still_clear(Still *still) {
    if (still->subject)
        g_string_free(g_steal_pointer(&still->subject), true);
    canvas_free(&still->copy);
}
