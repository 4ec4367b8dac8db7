#include "easel.h"

#include "../map/glyphs.h"
#include "../map/notes.h"
#include "../map/pane.h"
#include "../theme.h"
#include "ground.h"

#define GLYPH_START U'S'

void easel_arrange(Easel *easel, Canvas body) {
    easel->area = area_beside_sidebar(body);
    easel->lens.size = (Point){easel->area.width, easel->area.height};
}

static void draw_trial(const Trial *trial, const Lens *lens, Canvas canvas) {
    GridCell from = trial_walker(trial);
    for (guint i = trial->walked; trial->route && i < trial->steps->len; i++) {
        const GridCell to = g_array_index(trial->steps, GridStep, i).to;
        ground_draw_step(lens, canvas, from, to);
        from = to;
    }
    if (trial->has_start)
        ground_draw_sign(lens, canvas, trial->start, GLYPH_START, THEME_MARKER.foreground);
    if (trial->has_goal)
        ground_draw_sign(lens, canvas, trial->goal, GLYPH_GOAL, THEME_ROUTE.foreground);
    if (trial->mode == TRIAL_WALKS)
        ground_draw_sign(lens, canvas, trial_walker(trial), GLYPH_PLAYER, THEME_PLAYER.foreground);
}

G_GNUC_PRINTF(5, 6)
static void add_value(Notes *notes, gunichar sign, Style style, const char *label,
                      const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *value = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    notes_add(notes, sign, style, label, value);
}

static void add_end(Notes *notes, gunichar sign, Style style, const char *label,
                    const GridCell *cell) {
    if (cell)
        add_value(notes, sign, style, label, "%d,%d", cell->x, cell->y);
    else
        add_value(notes, sign, THEME_FAINT, label, "press %c", *label);
}

static void add_k(Notes *notes, double k) {
    const char *name = k == 0                ? "best-first"
                       : k == 1              ? "Dijkstra"
                       : k == GRID_DEFAULT_K ? "A*"
                       : grid_k_is_exact(k)  ? "thorough"
                                             : "hasty";
    add_value(notes, 'k', THEME_NOTICE, name, "%g", k);
    if (!grid_k_is_exact(k))
        notes_add(notes, '!', THEME_WARNING, "may miss the shortest", "");
}

static void add_trial(Notes *notes, const Trial *trial) {
    const GridRoute *route = trial->route;
    if (trial->search)
        add_value(notes, U'·', THEME_ROOM, "searched", "%u", grid_search_expanded(trial->search));
    if (!route)
        return;
    if (!route->arrives)
        notes_add(notes, GLYPH_BAN, THEME_BAN, "the end is walled off", "");
    add_value(notes, GLYPH_TRAIL, THEME_ROUTE, route->arrives ? "steps" : "to nearest", "%u",
              route->steps);
    if (route->cost != route->steps)
        add_value(notes, ' ', THEME_ROUTE, "cost", "%u", route->cost);
    add_value(notes, ' ', THEME_ROUTE, "turns", "%u", MAX(route->corner_count, 2) - 2);
    if (trial->mode == TRIAL_WALKS)
        add_value(notes, GLYPH_PLAYER, THEME_PLAYER, "walked", "%u", trial->walked);
}

static void add_brush(Notes *notes, const Easel *easel) {
    const Sketch *sketch = easel->sketch;
    const GridTerrain *terrain = grid_terrain(sketch->grid, sketch->brush);
    const Style style = {terrain_colour(sketch->grid, sketch->brush)};
    const char *label = easel->pen_is_down ? "pen down" : "brush";
    if (terrain->cost == 0)
        add_value(notes, U'■', style, label, "%s obstacle", terrain->glyph);
    else
        add_value(notes, U'■', THEME_NOTICE, label, "%s cost %u", terrain->glyph, terrain->cost);
}

static void add_keys(Notes *notes) {
    static const KeyHint keys[][2] = {
        {{"Space", "paint"}, {"x", "erase"}}, {{"p", "pen"}, {"t", "terrain"}},
        {{"s", "start"}, {"e", "end"}},       {{"f", "search"}, {".", "one step"}},
        {{"[ ]", "k"}, {"w", "walk"}},        {{"u", "undo"}, {"r", "redo"}},
        {{"HJKL", "pan"}, {"g", "go to"}},    {{"+ -", "zoom"}, {"0", "fit"}},
    };
    notes->used = MAX(notes->used + 1, notes->canvas.height - (int)G_N_ELEMENTS(keys));
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        const Canvas row = notes_next_row(notes);
        for (int half = 0; half < 2; half++)
            draw_key_hints(canvas_part(row, (Rect){half * row.width / 2, 0, row.width / 2, 1}),
                           &keys[i][half], 1);
    }
}

static void fill_sidebar(const Easel *easel, Notes *notes) {
    const Sketch *sketch = easel->sketch;
    const Trial *trial = &sketch->trial;
    add_value(notes, GLYPH_MAZE, THEME_ROOM, grid_shape_name(grid_shape(sketch->grid)), "%d×%d",
              grid_width(sketch->grid), grid_height(sketch->grid));
    add_value(notes, U'›', THEME_NOTICE, "cursor", "%d,%d", easel->cursor.x, easel->cursor.y);
    add_brush(notes, easel);
    notes->used++;
    add_end(notes, GLYPH_START, THEME_MARKER, "start", trial->has_start ? &trial->start : NULL);
    add_end(notes, GLYPH_GOAL, THEME_ROUTE, "end", trial->has_goal ? &trial->goal : NULL);
    add_k(notes, grid_k(sketch->grid));
    add_trial(notes, trial);
    add_keys(notes);
}

void easel_draw(const Easel *easel, Canvas body) {
    const Sketch *sketch = easel->sketch;
    const Canvas picture = canvas_part(body, easel->area);
    if (!sketch) {
        map_draw_title(body, "New grid");
        canvas_centred_text(body, body.height / 2 - 1,
                            "A name, a size up to 4096x4096, and a shape:", THEME_PLAIN);
        canvas_centred_text(body, body.height / 2, "honeycomb, squares4 or squares8", THEME_NOTICE);
        return;
    }
    g_autofree char *title =
        g_strconcat(sketch->name, sketch_is_unsaved(sketch) ? " (not saved)" : "", NULL);
    Notes notes = map_draw_frame(body, title);
    ground_draw(&easel->lens, trial_watched_search(&sketch->trial), picture);
    draw_trial(&sketch->trial, &easel->lens, picture);
    ground_draw_cursor(&easel->lens, picture, easel->cursor);
    fill_sidebar(easel, &notes);
}
