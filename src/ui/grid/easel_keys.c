#include "easel_keys.h"

void easel_move_cursor(Easel *easel, GridCell to) {
    to = nearest_inside(easel->sketch->grid, to);
    if (easel->pen_is_down)
        sketch_paint(easel->sketch, easel->cursor, to, easel->sketch->brush);
    easel->cursor = to;
    lens_follow(&easel->lens, to);
}

static void set_end(Easel *easel, Grip end) {
    Trial *trial = &easel->sketch->trial;
    *(end == GRIP_START ? &trial->start : &trial->goal) = easel->cursor;
    *(end == GRIP_START ? &trial->has_start : &trial->has_goal) = true;
    trial_restart(trial, easel->sketch->grid);
}

// Painting what is already there erases it.
static uint8_t stroke_at_cursor(const Easel *easel) {
    const Sketch *sketch = easel->sketch;
    return grid_terrain_at(sketch->grid, easel->cursor) == sketch->brush ? GRID_ROAD
                                                                         : sketch->brush;
}

static void zoom(Easel *easel, int steps) {
    Lens whole = easel->lens;
    lens_fit(&whole);
    const int level = easel->lens.level - steps;
    if (level >= MAX(whole.level, LENS_TILES) + 1 && steps < 0)
        return;
    easel->lens.level = MAX(level, LENS_OUTLINES);
    easel->lens.centre = easel->lens.level >= whole.level ? whole.centre : easel->cursor;
}

static bool is_under_cursor(const Easel *easel, GridCell cell) {
    const Point a = lens_point(&easel->lens, cell), b = lens_point(&easel->lens, easel->cursor);
    return a.x == b.x && a.y == b.y;
}

static Grip grip_at_cursor(const Easel *easel) {
    const Trial *trial = &easel->sketch->trial;
    if (trial->has_goal && is_under_cursor(easel, trial->goal))
        return GRIP_GOAL;
    return trial->has_start && is_under_cursor(easel, trial->start) ? GRIP_START : GRIP_BRUSH;
}

static void use_mouse(Easel *easel, KeyPress press) {
    const Point at = {press.at.x - easel->area.x, press.at.y - easel->area.y};
    const GridCell cell = lens_cell(&easel->lens, at);
    const bool on_grid =
        rect_holds(easel->area, press.at) && grid_contains(easel->sketch->grid, cell);
    const GridCell from = press.key == PRESS_DRAG ? easel->cursor : cell;
    if (press.key == PRESS_CLICK)
        easel->grip = GRIP_NOTHING;
    if (on_grid || (press.key == PRESS_DRAG && easel->grip != GRIP_NOTHING &&
                    rect_holds(easel->area, press.at)))
        easel->cursor = nearest_inside(easel->sketch->grid, cell);
    if (press.key == PRESS_WHEEL_UP || press.key == PRESS_WHEEL_DOWN) {
        zoom(easel, press.key == PRESS_WHEEL_UP ? 1 : -1);
        return;
    }
    if (press.key == PRESS_CLICK && on_grid) {
        easel->grip = grip_at_cursor(easel);
        easel->stroke = stroke_at_cursor(easel);
    }
    if (easel->grip == GRIP_BRUSH)
        sketch_paint(easel->sketch, from, easel->cursor, easel->stroke);
    else if (easel->grip != GRIP_NOTHING && press.key == PRESS_DRAG)
        set_end(easel, easel->grip);
}

// The cursor comes along, so that the next key paints in view.
static void pan(Easel *easel, Point heading) {
    const Grid *grid = easel->sketch->grid;
    const Point span = lens_span(&easel->lens);
    const Point by = {heading.x * MAX(1, span.x / 3), heading.y * MAX(1, span.y / 3)};
    const GridCell centre = easel->lens.centre, cursor = easel->cursor;
    easel->lens.centre = nearest_inside(grid, (GridCell){centre.x + by.x, centre.y + by.y});
    easel_move_cursor(easel, (GridCell){cursor.x + by.x, cursor.y + by.y});
}

static bool press_to_move(Easel *easel, Key key) {
    static const struct {
        Point heading;
        Key letter, arrow, pans;
    } moves[] = {
        {{-1, 0}, 'h', PRESS_LEFT, 'H'},
        {{0, 1}, 'j', PRESS_DOWN, 'J'},
        {{0, -1}, 'k', PRESS_UP, 'K'},
        {{1, 0}, 'l', PRESS_RIGHT, 'L'},
    };
    const int scale = lens_scale(&easel->lens);
    for (size_t i = 0; i < G_N_ELEMENTS(moves); i++) {
        const Point heading = moves[i].heading;
        if (key == moves[i].letter || key == moves[i].arrow)
            easel_move_cursor(easel, (GridCell){easel->cursor.x + heading.x * scale,
                                                easel->cursor.y + heading.y * scale});
        else if (key == moves[i].pans || key == (WITH_SHIFT | moves[i].arrow))
            pan(easel, heading);
        else
            continue;
        return true;
    }
    return false;
}

static const char *press_to_try(Sketch *sketch, Key key) {
    if (!sketch->trial.search)
        return "Pick a start with s and an end with e first.";
    if (key == 'f')
        trial_toggle_spreading(&sketch->trial, sketch->grid);
    else if (key == 'w')
        trial_toggle_walk(&sketch->trial);
    else
        trial_step(&sketch->trial, sketch->grid);
    return NULL;
}

static const char *press_key(Easel *easel, Key key) {
    Sketch *sketch = easel->sketch;
    switch (key) {
    case ' ':
    case 'x':
        sketch_paint(sketch, easel->cursor, easel->cursor,
                     key == 'x' ? GRID_ROAD : stroke_at_cursor(easel));
        break;
    case 'p':
        easel->pen_is_down = !easel->pen_is_down;
        easel_move_cursor(easel, easel->cursor);
        break;
    case 't':
        sketch->brush = (uint8_t)((sketch->brush + 1U) % grid_terrain_count(sketch->grid));
        break;
    case 's':
    case 'e':
        set_end(easel, key == 's' ? GRIP_START : GRIP_GOAL);
        break;
    case '[':
    case ']':
        sketch_change_k(sketch, key == '[' ? -1 : 1);
        break;
    case 'f':
    case '.':
    case 'w':
        return press_to_try(sketch, key);
    case 'u':
        return sketch_undo(sketch) ? NULL : "There is nothing to undo.";
    case 'r':
        return sketch_redo(sketch) ? NULL : "There is nothing to redo.";
    case '+':
    case '=':
    case '-':
        zoom(easel, key == '-' ? -1 : 1);
        break;
    case '0':
        lens_fit(&easel->lens);
        break;
    default:
        break;
    }
    return NULL;
}

const char *easel_press(Easel *easel, KeyPress press) {
    if (press_to_move(easel, press.key))
        return NULL;
    if (press.key != PRESS_DRAG)
        easel->sketch->stroke_is_open = false;
    if (is_mouse(press)) {
        use_mouse(easel, press);
        return NULL;
    }
    const char *trouble = press_key(easel, press.key);
    easel->lens.grid = easel->sketch->grid; // undoing puts another in its place
    return trouble;
}
