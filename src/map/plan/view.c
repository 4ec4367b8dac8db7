#include "view.h"

#include <string.h>

void view_init(View *view, uint32_t id_capacity) {
    *view = (View){
        .prices = g_array_new(false, true, sizeof(int32_t)),
        .fickle_ways = g_ptr_array_new(),
        .jumps = g_array_new(false, false, sizeof(Jump)),
        .side = g_array_new(false, false, sizeof(SideEdge)),
        .first_side = {g_new0(uint32_t, id_capacity), g_new0(uint32_t, id_capacity)},
        .marks = g_new0(uint8_t, id_capacity),
        .marked = g_array_new(false, false, sizeof(RoomId)),
        .room_conditions = g_array_new(false, false, sizeof(Tag)),
        .exits = g_array_new(false, false, sizeof(Exit)),
        .shortcuts = g_array_new(false, false, sizeof(Shortcut)),
    };
}

void view_clear(View *view) {
    GArray *arrays[] = {view->prices,          view->jumps, view->side,     view->marked,
                        view->room_conditions, view->exits, view->shortcuts};
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++)
        g_array_unref(arrays[i]);
    g_free(view->first_side[FORWARD]);
    g_free(view->first_side[BACKWARD]);
    g_free(view->marks);
    g_ptr_array_unref(view->fickle_ways);
}

const Tag *view_unmet_condition(const View *view, const Way *way) {
    for (uint32_t i = 0; i < way->conditions.count; i++) {
        const Tag *condition = &way->conditions.items[i];
        const Entry *tag =
            context_find(view->context, (ContextEntry){.kind = ENTRY_TAG, .name = condition->key});
        if (((tag ? tag->public.value : 0) >= condition->value) == condition->negated)
            return condition;
    }
    return NULL;
}

bool view_allows_command(const View *view, const Way *way) {
    const char *const *allowed = view->options.allowed_commands;
    return !allowed || !*allowed || g_strv_contains(allowed, way->command);
}

bool view_lacks_handler(const View *view, const Way *way) {
    return way->scripted && view->options.lacks_handler &&
           view->options.lacks_handler(way, view->options.data);
}

int32_t view_cost(const View *view, const Way *way, RoomId to) {
    if (!context_has(view->context, ENTRY_COST))
        return MAX(way->cost, 0);
    ContextEntry probe = {.kind = ENTRY_COST, .name = way->command, .to = to};
    const Entry *entry = context_find(view->context, probe);
    if (!entry && to != NO_ROOM) {
        probe.to = NO_ROOM;
        entry = context_find(view->context, probe);
    }
    return MAX(entry ? (int32_t)entry->public.value : way->cost, 0);
}

static int32_t within_limit(const View *view, int32_t cost) {
    return view->options.max_step_cost && cost > view->options.max_step_cost ? TOO_DEAR : cost;
}

static int32_t price_of(const View *view, Exit exit) {
    if (exit.to == NO_ROOM || g_array_index(view->prices, int32_t, exit.way->index) == BARRED)
        return BARRED;
    return within_limit(view, view_cost(view, exit.way, exit.to));
}

// Whether any price changed.
static bool price_ways(View *view, const GPtrArray *ways) {
    int32_t *prices = (int32_t *)view->prices->data;
    const Tag *judged = NULL;
    bool met = true, changed = false;
    for (guint i = 0; i < ways->len; i++) {
        const Way *way = ways->pdata[i];
        if (way->conditions.items != judged) {
            judged = way->conditions.items;
            met = !view_unmet_condition(view, way);
        }
        bool usable = met && !(way->flags & WAY_STALE) && view_allows_command(view, way) &&
                      !view_lacks_handler(view, way);
        int32_t price = usable ? within_limit(view, view_cost(view, way, NO_ROOM)) : BARRED;
        changed |= price != prices[way->index];
        prices[way->index] = price;
    }
    return changed;
}

static void list_jumps(View *view) {
    guint count = view->options.no_shortcuts ? 0 : view->shortcuts->len, usable = 0;
    g_array_set_size(view->jumps, count);
    for (guint i = 0; i < count; i++) {
        const Shortcut *shortcut = &g_array_index(view->shortcuts, Shortcut, i);
        Step step = {shortcut->exit.way, shortcut->exit.to, price_of(view, shortcut->exit)};
        if (step.cost >= 0)
            g_array_index(view->jumps, Jump, usable++) = (Jump){step, shortcut->room_conditions};
    }
    g_array_set_size(view->jumps, usable);
}

static void mark(View *view, RoomId id, Mark bit) {
    if (!view->marks[id])
        g_array_append_val(view->marked, id);
    view->marks[id] |= bit;
}

static void replace_room(View *view, RoomId id) {
    if (view->marks[id] & MARK_REPLACED)
        return;
    mark(view, id, MARK_REPLACED);
    context_exits(view->context, id, view->exits);
    // Backwards, so that the list ends up in the order of the exits.
    for (guint i = view->exits->len; i-- > 0;) {
        Exit exit = g_array_index(view->exits, Exit, i);
        int32_t price = price_of(view, exit);
        if (price < 0 || view_is_banned(view, id, exit.to))
            continue;
        uint32_t *out = &view->first_side[FORWARD][id], *in = &view->first_side[BACKWARD][exit.to];
        SideEdge edge = {exit.way, price, {exit.to, id}, {*out, *in}};
        *out = *in = view->side->len;
        g_array_append_val(view->side, edge);
        mark(view, exit.to, MARK_ENTERED_ASIDE);
    }
}

static void list_side_edges(View *view) {
    const Context *context = view->context;
    const Graph *graph = view->graph;
    for (guint i = 0; i < view->marked->len; i++) {
        RoomId id = g_array_index(view->marked, RoomId, i);
        view->marks[id] = 0;
        view->first_side[FORWARD][id] = view->first_side[BACKWARD][id] = 0;
    }
    g_array_set_size(view->marked, 0);
    g_array_set_size(view->side, 1);

    FOR_ENTRIES(ban, context, ENTRY_BAN) {
        mark(view, ban->from, MARK_HAS_BANS);
        mark(view, ban->to, MARK_BAN_TARGET);
    }
    FOR_ENTRIES(ban, context, ENTRY_BAN) {
        replace_room(view, ban->from);
    }
    FOR_ENTRIES(path, context, ENTRY_PATH) {
        replace_room(view, path->from);
    }
    FOR_ENTRIES(room, context, ENTRY_ROOM) {
        replace_room(view, room->to);
    }
    FOR_ENTRIES(cost, context, ENTRY_COST) {
        for (Edges in = graph_edges(graph, BACKWARD, cost->to); in.at < in.end; in.at++)
            replace_room(view, edge_room(graph, *in.at));
    }
    for (guint i = 0; i < graph->loose->len; i++)
        replace_room(view, g_array_index(graph->loose, RoomId, i));
}

static void list_closed_rooms(View *view) {
    const Context *context = view->context;
    FOR_ENTRIES(room, context, ENTRY_AVOIDED) {
        mark(view, room->to, MARK_AVOIDED);
    }
    FOR_ENTRIES(room, context, ENTRY_ALLOWED) {
        mark(view, room->to, MARK_ALLOWED);
    }
    g_array_set_size(view->room_conditions, 0);
    FOR_ENTRIES(entry, context, ENTRY_ROOM_CONDITION) {
        Tag condition = {entry->name, entry->value, entry->negated};
        g_array_append_val(view->room_conditions, condition);
    }
    view->picky = context_has(context, ENTRY_AVOIDED) || context_has(context, ENTRY_ALLOWED) ||
                  view->room_conditions->len > 0;
}

static void add_new_ways(View *view, const GPtrArray *ways) {
    for (guint i = view->prices->len; i < ways->len; i++) {
        Way *way = ways->pdata[i];
        if (way->conditions.count > 0 || way->scripted)
            g_ptr_array_add(view->fickle_ways, way);
    }
    g_array_set_size(view->prices, ways->len);
}

// Whether any price changed.
static bool update_prices(View *view) {
    const Context *context = view->context;
    const GPtrArray *ways = context->map->pool.ways;
    PriceStamp old = view->price_stamp;
    PriceStamp now = view->price_stamp = (PriceStamp){
        .context = context->serial,
        .costs = context->changed[ENTRY_COST],
        .shortcuts = context->changed[ENTRY_SHORTCUT],
        .stored_shortcuts = context->map->shortcut_version,
        .way_count = ways->len,
        .max_step_cost = view->options.max_step_cost,
        .no_shortcuts = view->options.no_shortcuts,
        .filters_commands = view->options.allowed_commands != NULL,
        .filters_scripts = view->options.lacks_handler != NULL,
    };
    if (now.way_count != old.way_count)
        add_new_ways(view, ways);
    if (now.context != old.context || now.shortcuts != old.shortcuts ||
        now.stored_shortcuts != old.stored_shortcuts)
        context_all_shortcuts(context, g_array_set_size(view->shortcuts, 0));
    // A filter may answer differently each time.
    bool all = now.filters_commands || memcmp(&now, &old, sizeof now) != 0;
    bool some = now.filters_scripts || view->tags_stamp != context->changed[ENTRY_TAG];
    view->tags_stamp = context->changed[ENTRY_TAG];
    bool changed = (all || some) && price_ways(view, all ? ways : view->fickle_ways);
    if (all || changed)
        list_jumps(view);
    return changed;
}

void view_prepare(View *view, const Context *context, const PlanOptions *options) {
    view->context = context;
    view->graph = graph_of(context->map);
    view->options = options ? *options : (PlanOptions){0};
    bool repriced = update_prices(view);
    SideStamp side = {context->serial, context_version(context), view->graph->packings,
                      view->options.max_step_cost};
    if (repriced || memcmp(&side, &view->side_stamp, sizeof side) != 0) {
        view->side_stamp = side;
        list_side_edges(view);
        list_closed_rooms(view);
    }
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
    if (!cursor->side)
        return false;
    const SideEdge *edge = view_side_edge(view, cursor->side);
    *step = (Step){edge->way, edge->room[FORWARD], edge->price};
    cursor->side = edge->next[FORWARD];
    return true;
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

void view_steps(const View *view, RoomId from, GArray *steps) {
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
