#include "editor_view.h"

#include "../editor.h"
#include "../map/pane.h"
#include "../theme.h"
#include "easel.h"
#include "easel_keys.h"
#include "wend/map/space.h"

typedef enum {
    ASKS_NOTHING,
    ASKS_NEW_GRID,
    ASKS_CELL,
    ASKS_BEFORE_LEAVING,
    ASKS_BEFORE_NEW_GRID,
} Question;

typedef struct {
    FullView view;
    MapWatch *watch;
    Map *map;
    Easel easel;
    Question question;
    Editor *answer;
    char *message; // about the last key, or NULL
    bool is_fitted;
} GridEditor;

static void ask(GridEditor *editor, Question question, const char *answer) {
    editor->question = question;
    editor_set_text(editor->answer, answer);
}

static void ask_for_grid(GridEditor *editor, const char *name) {
    g_autofree char *answer = g_strconcat(name ? name : "wilds", " 40x20 honeycomb", NULL);
    ask(editor, ASKS_NEW_GRID, answer);
}

static void take_sketch(GridEditor *editor, Sketch *sketch) {
    g_clear_pointer(&editor->easel.sketch, sketch_free);
    editor->easel = (Easel){sketch, {sketch->grid}};
    editor->is_fitted = false;
}

static bool accept_answer(GridEditor *editor, GError **error) {
    g_autofree char *answer = g_strstrip(g_strdup(editor_text(editor->answer)));
    Easel *easel = &editor->easel;
    if (editor->question == ASKS_NEW_GRID) {
        Sketch *sketch = sketch_from_words(editor->map, answer, error);
        if (sketch)
            take_sketch(editor, sketch);
        return sketch != NULL;
    }
    GridCell cell;
    if (!grid_cell_parse(answer, &cell, error) ||
        !grid_check_cell(easel->sketch->grid, cell, error))
        return false;
    easel_move_cursor(easel, cell);
    return true;
}

static bool is_cancel(Key key) {
    return key == PRESS_ESCAPE || key == PRESS_CTRL('C');
}

// Each of these returns whether the editor closes.

static bool press_in_answer(GridEditor *editor, KeyPress press) {
    g_autoptr(GError) error = NULL;
    if (is_cancel(press.key) || (press.key == PRESS_ENTER && accept_answer(editor, &error)))
        editor->question = ASKS_NOTHING;
    else if (error)
        editor->message = g_strdup(error->message);
    else
        editor_press(editor->answer, press);
    return !editor->easel.sketch && editor->question == ASKS_NOTHING;
}

static bool go_on(GridEditor *editor, Question question) {
    if (question == ASKS_BEFORE_NEW_GRID)
        ask_for_grid(editor, NULL);
    return question == ASKS_BEFORE_LEAVING;
}

static bool press_about_saving(GridEditor *editor, Key key) {
    const Question question = editor->question;
    editor->question = ASKS_NOTHING;
    if (key == 'y')
        sketch_save(editor->easel.sketch, editor->map);
    return (key == 'y' || key == 'n') && go_on(editor, question);
}

static bool press_key(GridEditor *editor, KeyPress press) {
    Sketch *sketch = editor->easel.sketch;
    const Key key = press.key;
    if (is_cancel(key) || key == 'q' || key == 'N') {
        const Question question = key == 'N' ? ASKS_BEFORE_NEW_GRID : ASKS_BEFORE_LEAVING;
        if (!sketch_is_unsaved(sketch))
            return go_on(editor, question);
        editor->question = question;
    } else if (key == 'S' || key == PRESS_CTRL('S')) {
        sketch_save(sketch, editor->map);
        editor->message = g_strdup("Saved to the map.");
    } else if (key == 'g') {
        ask(editor, ASKS_CELL, "");
    } else {
        editor->message = g_strdup(easel_press(&editor->easel, press));
    }
    return false;
}

static bool wants_words(const GridEditor *editor) {
    return editor->question == ASKS_NEW_GRID || editor->question == ASKS_CELL;
}

static FullViewReply take_press(FullView *view, KeyPress press) {
    GridEditor *editor = (GridEditor *)view;
    g_clear_pointer(&editor->message, g_free);
    if (wants_words(editor))
        return (FullViewReply){!is_mouse(press) && press_in_answer(editor, press)};
    if (press.pasted)
        return (FullViewReply){0};
    return (FullViewReply){editor->question == ASKS_NOTHING
                               ? press_key(editor, press)
                               : press_about_saving(editor, press.key)};
}

// Returns the cursor's column.
static int draw_prompt(GridEditor *editor, Canvas row) {
    static const KeyHint keys[] = {{"Esc", "back"},
                                   {"S", "save"},
                                   {"N", "new"},
                                   {"arrows", "move"},
                                   {"drag", "paint, erase, or move an end"}};
    if (wants_words(editor)) {
        const int x = canvas_text(
            row, 0, 0, editor->question == ASKS_CELL ? "Go to X,Y: " : "New grid: ", THEME_NOTICE);
        return x + editor_draw(editor->answer, canvas_part(row, (Rect){x, 0, row.width, 1}));
    }
    if (editor->question != ASKS_NOTHING)
        return canvas_text(row, 1, 0,
                           "Save the grid? y saves, n drops the changes, any other key stays ",
                           THEME_WARNING);
    draw_key_hints(row, keys, G_N_ELEMENTS(keys));
    return 0;
}

static Micros run_sketch(GridEditor *editor, Micros now) {
    Easel *easel = &editor->easel;
    Trial *trial = &easel->sketch->trial;
    if (!editor->is_fitted) {
        // A grid too large to be shown cell by cell opens at the cursor instead.
        lens_fit(&easel->lens);
        if (easel->lens.level > LENS_TILES) {
            easel->lens.level = LENS_TILES;
            lens_follow(&easel->lens, easel->cursor);
        }
    }
    editor->is_fitted = true;
    const guint walked = trial->walked;
    const Micros next_change = trial_run(trial, easel->sketch->grid, now);
    if (trial->walked != walked)
        lens_follow(&easel->lens, trial_walker(trial));
    return next_change;
}

static FullViewFrame draw(FullView *view, Canvas body, Canvas prompt, Micros now) {
    GridEditor *editor = (GridEditor *)view;
    easel_arrange(&editor->easel, body);
    const Micros next_change = editor->easel.sketch ? run_sketch(editor, now) : NEVER;
    easel_draw(&editor->easel, body);
    if (editor->message) {
        const Canvas row = canvas_part(body, (Rect){0, body.height - 1, body.width, 1});
        canvas_fill(row, ' ', THEME_PLAIN);
        canvas_text(row, 1, 0, editor->message, THEME_WARNING);
    }
    map_watch_finish(editor->watch, body, NEVER);
    return (FullViewFrame){next_change, draw_prompt(editor, prompt)};
}

static void free_editor(FullView *view) {
    GridEditor *editor = (GridEditor *)view;
    g_clear_pointer(&editor->easel.sketch, sketch_free);
    editor_free(editor->answer);
    g_free(editor->message);
    g_free(editor);
}

static const char *first_grid(const Map *map) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    map_grid_names(map, names);
    return names->len > 0 ? names->pdata[0] : NULL;
}

FullView *grid_editor_new(MapWatch *watch, Session *session, const char *name) {
    GridEditor *editor = g_new(GridEditor, 1);
    *editor = (GridEditor){{draw, take_press, free_editor},
                           watch,
                           context_map(session_context(session)),
                           .answer = editor_new()};
    Cell place;
    const bool is_in_grid =
        context_cell(session_context(session), nav_position(session_nav(session)), &place) &&
        place.kind == SPACE_GRID;
    if (!name)
        name = is_in_grid ? place.space : first_grid(editor->map);
    const Grid *grid = name ? map_grid(editor->map, name) : NULL;
    if (grid)
        take_sketch(editor, sketch_new(name, grid_copy(grid), true));
    else
        ask_for_grid(editor, name);
    if (grid && is_in_grid && g_str_equal(name, place.space)) {
        Trial *trial = &editor->easel.sketch->trial;
        editor->easel.cursor = trial->start = (GridCell){(int32_t)place.at.x, (int32_t)place.at.y};
        trial->has_start = true;
    }
    return &editor->view;
}
