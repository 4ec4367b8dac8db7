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
} Draft;

// Takes the grid.
Draft *draft_new(const char *name, Grid *grid, bool is_stored);
// From words such as "moor 40x20 honeycomb". The name must be new to the map.
Draft *draft_from_words(const Map *map, const char *words, GError **error);
void draft_free(Draft *draft);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Draft, draft_free)

// Paints a line of cells, as far as it is inside.
void draft_paint(Draft *draft, GridCell from, GridCell to, uint8_t terrain);
void draft_change_k(Draft *draft, int tenths);
// Each is false if there is nothing to take back, or to do again.
bool draft_undo(Draft *draft);
bool draft_redo(Draft *draft);
void draft_save(Draft *draft, Map *map);

static inline bool draft_is_unsaved(const Draft *draft) {
    return draft->state != draft->saved;
}
