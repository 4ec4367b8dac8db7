#include "scores.h"

#include "../theme.h"
#include "picture.h"
#include "wend/session/wording.h"

static const unsigned tints[] = THEME_SCORE_TINTS;

static const RoomScore *score_at(const GArray *scores, guint i) {
    return &g_array_index(scores, RoomScore, i);
}

static Style style_of(const GArray *scores, guint i) {
    const int64_t best = score_at(scores, 0)->total;
    const int64_t range = best - score_at(scores, scores->len - 1)->total;
    const int64_t last = G_N_ELEMENTS(tints) - 1, behind = best - score_at(scores, i)->total;
    // Rounded so that only the best rooms get the brightest tint.
    const int64_t tint = behind ? last - (behind * last + range - 1) / range : last;
    return (Style){tint < last / 2 ? THEME_ON_DIM : THEME_ON_LIT, COLOUR_INDEX(tints[tint])};
}

void map_tint_by_score(const MapScene *scene, Canvas canvas, const GArray *spots) {
    for (guint i = 0; scene->scores && i < scene->scores->len; i++) {
        const Spot *spot = spot_of(spots, score_at(scene->scores, i)->room);
        if (spot)
            canvas_restyle(canvas, spot->area, style_of(scene->scores, i));
    }
}

void notes_add_scores(Notes *notes, const MapScene *scene) {
    if (!scene->scores)
        return;
    if (scene->scores->len == 0) {
        notes_add(notes, ' ', THEME_FAINT, "nothing to explore", "");
        return;
    }
    const RoomScore *best = score_at(scene->scores, 0);
    g_autofree char *points = g_strdup_printf("scores %d", best->total);
    notes_add(notes, U'■', INK(tints[G_N_ELEMENTS(tints) - 1], 0),
              room_label(scene->context, best->room), points);
    Canvas row = notes_next_row(notes);
    int x = canvas_text(row, 3, 0, "worse ", THEME_FAINT);
    for (size_t i = 0; i < G_N_ELEMENTS(tints); i++)
        x += canvas_put(row, x, 0, U'■', INK(tints[i], 0));
    canvas_text(row, x, 0, " better", THEME_FAINT);
}
