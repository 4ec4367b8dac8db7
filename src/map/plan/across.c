#include "across.h"

#include "crossing.h"

enum {
    // Dearer crossings all count as this when routes are compared.
    DEAREST_CROSSING = 1 << 30
};

typedef struct {
    RoomId id;
    Cell cell;
} WayOut;

static void add_way_out(const Context *context, RoomId id, GArray *ways_out) {
    WayOut out = {.id = id};
    if (context_cell(context, id, &out.cell) && context_room(context, id))
        g_array_append_val(ways_out, out);
}

Across *across_new(Search *search, RoomList targets) {
    const Context *context = search->view.context;
    if (!context_has_spaces(context))
        return NULL;
    g_autoptr(GArray) ways_out = g_array_new(false, false, sizeof(WayOut));
    const RoomList ids = room_list(context->map->cell_ids);
    for (uint32_t i = 0; i < ids.count; i++)
        if (context_laid_room(context, ids.ids[i]))
            add_way_out(context, ids.ids[i], ways_out);
    FOR_ENTRIES(path, context, ENTRY_PATH) {
        add_way_out(context, path->from, ways_out);
    }
    for (uint32_t i = 0; i < targets.count; i++)
        add_way_out(context, targets.ids[i], ways_out);
    if (ways_out->len == 0)
        return NULL;
    crossings_prepare(&search->view);
    Across *across = g_new(Across, 1);
    *across = (Across){search, g_steal_pointer(&ways_out), g_hash_table_new(NULL, NULL)};
    return across;
}

void across_free(Across *across) {
    g_array_unref(across->ways_out);
    g_hash_table_unref(across->crossed);
    g_free(across);
}

static RoomId parent_of(const Across *across, RoomId id) {
    return across->search->parents[FORWARD][id];
}

bool across_came_to(const Across *across, RoomId id) {
    const RoomId from =
        GPOINTER_TO_UINT(g_hash_table_lookup(across->crossed, GUINT_TO_POINTER(id)));
    return from != NO_ROOM && from == parent_of(across, id);
}

// A whitelist is finite, so the ordinary search can take its computed rooms one by one.
static void offer_allowed_steps(Search *search, RoomId id) {
    g_autoptr(GArray) steps = g_array_new(false, false, sizeof(Step));
    view_steps(&search->view, id, steps);
    for (guint i = 0; i < steps->len; i++)
        search_offer(search, id, g_array_index(steps, Step, i).to,
                     g_array_index(steps, Step, i).cost);
}

void across_offer(Across *across, RoomId id, bool forced) {
    Search *search = across->search;
    const View *view = &search->view;
    Cell cell;
    if (map_room(view->context->map, id) || !context_is_computed(view->context, id) ||
        across_came_to(across, id))
        return;
    if (!forced && context_has(view->context, ENTRY_ALLOWED)) {
        offer_allowed_steps(search, id);
        across->failure = "the whitelist leaves no way through a grid or lattice";
        return;
    }
    context_cell(view->context, id, &cell);
    for (guint i = 0; i < across->ways_out->len; i++) {
        const WayOut *out = &g_array_index(across->ways_out, WayOut, i);
        const int64_t known = search_cost(search, FORWARD, out->id);
        if (out->cell.space != cell.space || known <= search_cost(search, FORWARD, id) ||
            !(forced || view_may_enter(view, out->id)))
            continue;
        const int64_t estimate = crossing_estimate(view, &cell, &out->cell);
        if (estimate == UNREACHED && !across->failure)
            across->failure = crossing_find(view, &cell, &out->cell)->failure;
        if (estimate == UNREACHED)
            continue;
        search_offer(search, id, out->id, (int32_t)MIN(estimate, DEAREST_CROSSING));
        if (search_cost(search, FORWARD, out->id) < known)
            g_hash_table_insert(across->crossed, GUINT_TO_POINTER(out->id), GUINT_TO_POINTER(id));
    }
}

static RoomId find_nearest(Across *across, RoomList starts) {
    Search *search = across->search;
    g_hash_table_remove_all(across->crossed);
    search_from(search, starts);
    RoomId id;
    while ((id = search_next(search)) != NO_ROOM && !(search->view.marks[id] & MARK_WANTED))
        across_offer(across, id, false);
    return id;
}

static int64_t price_to(const Across *across, RoomId id) {
    return search_cost(across->search, FORWARD, id) -
           search_cost(across->search, FORWARD, parent_of(across, id));
}

static Crossing *crossing_to(const Across *across, RoomId id) {
    const View *view = &across->search->view;
    Cell from, to;
    context_cell(view->context, parent_of(across, id), &from);
    context_cell(view->context, id, &to);
    return crossing_find(view, &from, &to);
}

// Whether each crossing on the way to `end` costs what the search took it to.
static bool holds_up(const Across *across, RoomId end) {
    for (RoomId id = end; id != NO_ROOM; id = parent_of(across, id)) {
        const Crossing *crossing = across_came_to(across, id) ? crossing_to(across, id) : NULL;
        if (crossing &&
            (crossing->failure || MIN(crossing->cost, DEAREST_CROSSING) > price_to(across, id)))
            return false;
    }
    return true;
}

static Step step_to(const Across *across, RoomId id) {
    const View *view = &across->search->view;
    const RoomId from = parent_of(across, id);
    if (!context_is_computed(view->context, from))
        return view_step_between(view, from, id, price_to(across, id));
    g_autoptr(GArray) steps = g_array_new(false, false, sizeof(Step));
    view_steps(view, from, steps);
    Step best = {.cost = INT32_MAX};
    for (guint i = 0; i < steps->len; i++) {
        const Step step = g_array_index(steps, Step, i);
        best = step.to == id && step.cost < best.cost ? step : best;
    }
    return best;
}

static void trace(const Across *across, RoomId end, Route *route) {
    const View *view = &across->search->view;
    g_autoptr(GArray) last_first = room_ids_new();
    for (route->from = end; parent_of(across, route->from) != NO_ROOM;
         route->from = parent_of(across, route->from))
        g_array_append_val(last_first, route->from);
    uint32_t room_left = MOST_COMPUTED_STEPS;
    for (guint i = last_first->len; i-- > 0;) {
        const RoomId id = g_array_index(last_first, RoomId, i);
        if (across_came_to(across, id)) {
            crossing_append(view, crossing_to(across, id), &room_left, route);
            continue;
        }
        const Step step = step_to(across, id);
        if (route->runs->len > 0)
            runs_append(route->runs, (StepRun){step.way, 1});
        else
            g_array_append_val(route->steps, step);
        route->cost = cost_add(route->cost, 1, step.cost);
    }
    if (route->runs->len > 0)
        g_array_append_val(route->far_stops, end);
}

bool across_plan(Across *across, RoomList starts, RoomList targets, Route *route) {
    RoomId end;
    view_want(&across->search->view, targets, true);
    do
        end = find_nearest(across, starts);
    while (end != NO_ROOM && !holds_up(across, end));
    view_want(&across->search->view, targets, false);
    if (end != NO_ROOM)
        trace(across, end, route);
    return end != NO_ROOM;
}
