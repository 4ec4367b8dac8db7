#include "sketch.h"

#include "wend/base/error.h"

enum {
    MOST_UNDO = 200
};

typedef struct {
    Grid *grid;
    unsigned number;
} State;

static void state_free(void *data) {
    State *state = data;
    grid_free(state->grid);
    g_free(state);
}

Sketch *sketch_new(const char *name, Grid *grid, bool is_stored) {
    Sketch *sketch = g_new(Sketch, 1);
    *sketch = (Sketch){g_strdup(name),     grid,       .brush = GRID_OBSTACLE, .state = 1,
                       .saved = is_stored, .states = 1};
    return sketch;
}

Sketch *sketch_from_words(const Map *map, const char *words, GError **error) {
    g_auto(GStrv) parts = g_regex_split_simple(
        "^\\s*(\\S+)\\s+([0-9]{1,18})\\s*[xX×, ]\\s*([0-9]{1,18})(?:\\s+(\\S+))?\\s*$", words, 0,
        0);
    if (g_strv_length(parts) < 4) {
        fail(error, "give a name, a size such as 40x20, and honeycomb, squares4 or squares8");
        return NULL;
    }
    const char *name = parts[1], *shape_name = parts[4];
    GridShape shape = GRID_HONEYCOMB;
    if (!grid_check_name(name, error) ||
        (shape_name && *shape_name && !grid_shape_parse(shape_name, &shape, error)))
        return NULL;
    if (map_grid(map, name)) {
        fail(error, "the map already has a grid called %s", name);
        return NULL;
    }
    Grid *grid = grid_new(shape, g_ascii_strtoll(parts[2], NULL, 10),
                          g_ascii_strtoll(parts[3], NULL, 10), error);
    return grid ? sketch_new(name, grid, false) : NULL;
}

void sketch_free(Sketch *sketch) {
    trial_clear(&sketch->trial);
    g_queue_clear_full(&sketch->done, state_free);
    g_queue_clear_full(&sketch->undone, state_free);
    grid_free(sketch->grid);
    g_free(sketch->name);
    g_free(sketch);
}

static void push_state(GQueue *states, Grid *grid, unsigned number) {
    g_queue_push_tail(states, g_memdup2(&(State){grid, number}, sizeof(State)));
    if (states->length > MOST_UNDO)
        state_free(g_queue_pop_head(states));
}

// Takes `before`.
static void note_change(Sketch *sketch, Grid *before) {
    if (sketch->stroke_is_open)
        grid_free(before);
    else
        push_state(&sketch->done, before, sketch->state);
    g_queue_clear_full(&sketch->undone, state_free);
    sketch->state = ++sketch->states;
    sketch->stroke_is_open = true;
    trial_restart(&sketch->trial, sketch->grid);
}

// It moves along one axis at a time, so that a wall has no gap for a diagonal step.
void sketch_paint(Sketch *sketch, GridCell from, GridCell to, uint8_t terrain) {
    g_autoptr(Grid) before = grid_copy(sketch->grid);
    const int64_t width = ABS(to.x - from.x), height = ABS(to.y - from.y);
    uint32_t changed = grid_paint(sketch->grid, from, from, terrain);
    for (GridCell at = from; !grid_cells_equal(at, to);) {
        if ((2 * ABS(at.x - from.x) + 1) * height < (2 * ABS(at.y - from.y) + 1) * width)
            at.x += to.x > from.x ? 1 : -1;
        else
            at.y += to.y > from.y ? 1 : -1;
        changed += grid_paint(sketch->grid, at, at, terrain);
    }
    if (changed > 0)
        note_change(sketch, g_steal_pointer(&before));
}

void sketch_change_k(Sketch *sketch, int tenths) {
    const int nearest = (int)(grid_k(sketch->grid) * 10 + 0.5), wanted = nearest + tenths;
    if (wanted < 0 || wanted > 10)
        return;
    Grid *before = grid_copy(sketch->grid);
    grid_set_k(sketch->grid, wanted / 10.0);
    note_change(sketch, before);
}

static bool take_state(Sketch *sketch, GQueue *from, GQueue *to) {
    g_autofree State *state = g_queue_pop_tail(from);
    if (!state)
        return false;
    push_state(to, sketch->grid, sketch->state);
    sketch->grid = state->grid;
    sketch->state = state->number;
    sketch->stroke_is_open = false;
    trial_restart(&sketch->trial, sketch->grid);
    return true;
}

bool sketch_undo(Sketch *sketch) {
    return take_state(sketch, &sketch->done, &sketch->undone);
}

bool sketch_redo(Sketch *sketch) {
    return take_state(sketch, &sketch->undone, &sketch->done);
}

void sketch_save(Sketch *sketch, Map *map) {
    map_begin_change(map, "grid edit");
    map_put_grid(map, sketch->name, sketch->grid);
    sketch->saved = sketch->state;
    sketch->stroke_is_open = false;
}
