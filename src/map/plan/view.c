#include "view.h"

#include "../large.h"

static void free_watch(gpointer watch) {
    g_ptr_array_unref(((TagWatch *)watch)->ways);
    g_free(watch);
}

void view_init(View *view, uint32_t id_capacity) {
    *view = (View){
        .prices = g_array_new(false, true, sizeof(int32_t)),
        .scripted_ways = g_ptr_array_new(),
        .watches = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_watch),
        .set_watches = g_ptr_array_new(),
        .patched = room_ids_new(),
        .jumps = g_array_new(false, false, sizeof(Jump)),
        .side = g_array_new(false, false, sizeof(SideEdge)),
        .first_side = {g_new0(uint32_t, id_capacity), g_new0(uint32_t, id_capacity)},
        .marks = large_new(uint16_t, id_capacity),
        .marked = room_ids_new(),
        .room_conditions = g_array_new(false, false, sizeof(Tag)),
        .exits = g_array_new(false, false, sizeof(Exit)),
        .shortcuts = g_array_new(false, false, sizeof(Shortcut)),
    };
}

void view_clear(View *view) {
    GArray *arrays[] = {view->prices,          view->jumps, view->side,      view->marked,
                        view->room_conditions, view->exits, view->shortcuts, view->patched};
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++)
        g_array_unref(arrays[i]);
    g_free(view->first_side[FORWARD]);
    g_free(view->first_side[BACKWARD]);
    g_free(view->marks);
    g_ptr_array_unref(view->scripted_ways);
    g_ptr_array_unref(view->set_watches);
    g_hash_table_unref(view->watches);
}

void view_prepare(View *view, const Context *context, const PlanOptions *options) {
    view->context = context;
    view->graph = graph_of(context->map);
    view->options = options ? *options : (PlanOptions){0};
    view_update_prices(view);
    view_update_side(view);
}

uint32_t view_want(View *view, RoomList rooms, bool wanted) {
    uint32_t changed = 0;
    for (uint32_t i = 0; i < rooms.count; i++) {
        RoomId id = rooms.ids[i];
        if (context_room(view->context, id) && !(view->marks[id] & MARK_WANTED) == wanted) {
            view->marks[id] ^= MARK_WANTED;
            changed++;
        }
    }
    return changed;
}

bool view_may_enter(const View *view, RoomId id) {
    if (view->marks[id] & MARK_AVOIDED ||
        (context_has(view->context, ENTRY_ALLOWED) && !(view->marks[id] & MARK_ALLOWED)))
        return false;
    if (view->room_conditions->len == 0)
        return true;
    const Room *room = context_room(view->context, id);
    Tags conditions = {(const Tag *)view->room_conditions->data, view->room_conditions->len};
    return room && conditions_hold(conditions, room->tags);
}

// Goes through the usable exits of a room, packed or aside.
typedef struct {
    Edges packed;
    uint32_t side;
} ExitCursor;

static ExitCursor first_exit(const View *view, RoomId id) {
    if (view->marks[id] & MARK_REPLACED)
        return (ExitCursor){.side = view->first_side[FORWARD][id]};
    return (ExitCursor){.packed = graph_edges(view->graph, FORWARD, id)};
}

static inline bool next_exit(const View *view, ExitCursor *cursor, Step *step) {
    while (cursor->packed.at < cursor->packed.end) {
        Edge edge = *cursor->packed.at++;
        uint32_t way = edge_way(view->graph, edge);
        *step = (Step){view->context->map->pool.ways->pdata[way], edge_room(view->graph, edge),
                       g_array_index(view->prices, int32_t, way)};
        if (step->cost >= 0)
            return true;
    }
    while (cursor->side) {
        const SideEdge *edge = view_side_edge(view, cursor->side);
        *step = (Step){edge->way, edge->room[FORWARD], view_side_price(view, edge)};
        cursor->side = edge->next[FORWARD];
        if (step->cost >= 0)
            return true;
    }
    return false;
}

static bool can_jump(const View *view, RoomId from, const Jump *jump) {
    const Room *room = context_room(view->context, from);
    return room && conditions_hold(jump->room_conditions, room->tags) &&
           !view_is_banned(view, from, jump->step.to);
}

static void add_step(const View *view, Step step, GArray *steps) {
    if (context_room(view->context, step.to) && view_may_enter(view, step.to))
        g_array_append_val(steps, step);
}

int32_t view_price_into(const View *view, const Way *way, const Cell *cell) {
    if (cell->kind != SPACE_GRID)
        return g_array_index(view->prices, int32_t, way->index);
    return (int32_t)MAX(
        grid_cost(map_grid(view->context->map, cell->space), grid_cell_at(cell->at)), 1);
}

// The view lists only the temporary paths of a computed room.
static void add_computed_steps(const View *view, RoomId from, GArray *steps) {
    context_exits(view->context, from, view->exits);
    for (guint i = 0; i < view->exits->len; i++) {
        const Exit exit = g_array_index(view->exits, Exit, i);
        const int32_t price = g_array_index(view->prices, int32_t, exit.way->index);
        Cell cell;
        if (exit.way == view->context->map->loans.ways[exit.way->direction] && price >= 0 &&
            !view_is_banned(view, from, exit.to) && context_cell(view->context, exit.to, &cell))
            add_step(view, (Step){exit.way, exit.to, view_price_into(view, exit.way, &cell)},
                     steps);
    }
}

void view_steps(const View *view, RoomId from, GArray *steps) {
    if (context_is_computed(view->context, from))
        add_computed_steps(view, from, steps);
    Step step;
    for (ExitCursor cursor = first_exit(view, from); next_exit(view, &cursor, &step);)
        add_step(view, step, steps);
    for (guint i = 0; i < view->jumps->len; i++) {
        const Jump *jump = &g_array_index(view->jumps, Jump, i);
        if (can_jump(view, from, jump))
            add_step(view, jump->step, steps);
    }
}

Step view_step_between(const View *view, RoomId from, RoomId to, int64_t enough) {
    Step best = {.cost = INT32_MAX}, step;
    for (ExitCursor cursor = first_exit(view, from); next_exit(view, &cursor, &step);) {
        if (step.to == to && step.cost <= enough)
            return step;
        if (step.to == to && step.cost <= best.cost)
            best = step;
    }
    for (guint i = 0; i < view->jumps->len; i++) {
        const Jump *jump = &g_array_index(view->jumps, Jump, i);
        if (jump->step.to == to && jump->step.cost <= best.cost && can_jump(view, from, jump))
            best = jump->step;
    }
    return best;
}
