// A grid being edited. The map has none of its changes until it is saved.
#pragma once

#include "trial.h"

typedef struct {
    char *name;
    Grid *grid;
    Trial trial;
    uint8_t brush;         // a terrain
    GQueue done, undone;   // of earlier and later states
    bool stroke_is_open;   // further changes are undone with the last
    unsigned state, saved; // each state has a number of its own, from 1
    unsigned states;
} Sketch;

// Takes the grid.
Sketch *sketch_new(const char *name, Grid *grid, bool is_stored);
// From words such as "moor 40x20 honeycomb". The name must be new to the map.
Sketch *sketch_from_words(const Map *map, const char *words, GError **error);
void sketch_free(Sketch *sketch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sketch, sketch_free)

// Paints a line of cells, as far as it is inside.
void sketch_paint(Sketch *sketch, GridCell from, GridCell to, uint8_t terrain);
void sketch_change_k(Sketch *sketch, int tenths);
// Each is false if there is nothing to take back, or to do again.
bool sketch_undo(Sketch *sketch);
bool sketch_redo(Sketch *sketch);
void sketch_save(Sketch *sketch, Map *map);

static inline bool sketch_is_unsaved(const Sketch *sketch) {
    return sketch->state != sketch->saved;
}
