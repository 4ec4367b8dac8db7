// A tour starts as the better of two orders, nearest first and round the tree, and is then improved
// a window of stops at a time.
#include "tour.h"

#include <string.h>

// Improving takes a search for every stop, which a larger tour cannot afford.
enum {
    MOST_TO_IMPROVE = 5000,
    KICKS_PER_STOP = 3
};

static int64_t cost_of_order(Search *search, RoomId start, const GArray *stops, RoomId end) {
    int64_t cost = 0;
    for (guint i = 0; i < stops->len + (end != NO_ROOM) && cost < UNREACHED; i++) {
        RoomId next = i < stops->len ? g_array_index(stops, RoomId, i) : end;
        cost += search_leg(search, start, next, UNREACHED - 1);
        start = next;
    }
    return MIN(cost, UNREACHED);
}

// Gives the cost, or UNREACHED with the stops in no useful state if one-way links strand it.
static int64_t order_nearest_first(Search *search, RoomId at, RoomId *stops, guint count) {
    g_autofree RoomId *all = g_memdup2(stops, count * sizeof(RoomId));
    view_want(&search->view, (RoomList){all, count}, true);
    int64_t cost = 0;
    for (guint i = 0; i < count && cost < UNREACHED; i++) {
        search_from(search, (RoomList){&at, 1});
        do
            at = search_next(search);
        while (at != NO_ROOM && !(search->view.marks[at] & MARK_WANTED));
        stops[i] = at;
        cost += search_cost(search, FORWARD, at);
        view_want(&search->view, (RoomList){&at, 1}, false);
    }
    view_want(&search->view, (RoomList){all, count}, false);
    return MIN(cost, UNREACHED);
}

static void choose_first_order(Search *search, RoomId start, RoomId end, GArray *stops) {
    g_autoptr(GArray) greedy = g_array_copy(stops);
    RoomId *ids = (RoomId *)greedy->data;
    int64_t greedy_cost = order_nearest_first(search, start, ids, greedy->len);
    if (end != NO_ROOM)
        greedy_cost += search_leg(search, ids[greedy->len - 1], end, UNREACHED - 1);
    int64_t tree_cost = cost_of_order(search, start, stops, end);
    if (greedy_cost < tree_cost)
        memcpy(stops->data, ids, stops->len * sizeof(RoomId));
    if (MIN(greedy_cost, tree_cost) < UNREACHED)
        return;

    g_autoptr(GArray) stages = g_array_new(false, false, sizeof(guint));
    tour_choose_branch(search, start, end, stops, stages);
    ids = (RoomId *)stops->data;
    for (guint i = 0; i < stages->len; i++) {
        guint count = g_array_index(stages, guint, i);
        order_nearest_first(search, start, ids, count);
        start = ids[count - 1];
        ids += count;
    }
}

// Reorders all but the first and last of `rooms`. The last is NO_ROOM if any stop may end the tour.
static void improve_window(Search *search, RoomId *rooms, int count) {
    g_autofree int64_t *legs = g_new(int64_t, count * count);
    RoomList later = {rooms + 1, count - 1};
    uint32_t wanted = view_want(&search->view, later, true);
    for (int from = 0; from < count; from++) {
        search_from(search, (RoomList){rooms + from, from < count - 1});
        search_wanted(search, wanted);
        int64_t *row = legs + from * count;
        row[0] = NO_LEG;
        for (int to = 1; to < count; to++)
            row[to] =
                rooms[to] == NO_ROOM ? 0 : MIN(search_cost(search, FORWARD, rooms[to]), NO_LEG);
    }
    view_want(&search->view, later, false);

    int order[MOST_TO_REORDER];
    tour_reorder(legs, count, count * KICKS_PER_STOP, order);
    g_autofree RoomId *before = g_memdup2(rooms, count * sizeof(RoomId));
    for (int i = 0; i < count; i++)
        rooms[i] = before[order[i]];
}

static void improve(Search *search, RoomId start, RoomId end, GArray *stops) {
    g_array_prepend_val(stops, start);
    g_array_append_val(stops, end);
    for (guint first = 0; first + 3 < stops->len; first += MOST_TO_REORDER - 1)
        improve_window(search, &g_array_index(stops, RoomId, first),
                       (int)MIN(stops->len - first, MOST_TO_REORDER));
    g_array_remove_index(stops, stops->len - 1);
    g_array_remove_index(stops, 0);
}

// Goes on to `stop` if the budget allows, with `reserve` to spare, and ticks off the rooms passed.
static void extend(Search *search, Route *route, RoomId stop, int64_t reserve) {
    int64_t left = search_budget(search) - route->cost - reserve;
    if (search_leg(search, route_end(route), stop, left) == UNREACHED)
        return;
    guint first = route->steps->len;
    search_trace(search, route);
    for (guint i = first; i < route->steps->len; i++)
        search->view.marks[g_array_index(route->steps, Step, i).to] &= ~MARK_WANTED;
}

bool tour_stored_rooms(Context *context, RoomId start, RoomList targets, RoomId end,
                       const PlanOptions *options, Route *route) {
    Search *search = search_for(context, options);
    View *view = &search->view;
    route_reset(route, start);
    if (end != NO_ROOM && search_leg(search, start, end, search_budget(search)) == UNREACHED) {
        g_array_append_vals(route->unvisited, targets.ids, targets.count);
        return false;
    }
    g_autoptr(GArray) stops = room_ids_new();
    tour_round_tree(search, start, targets, end, stops);
    if (stops->len > 0)
        choose_first_order(search, start, end, stops);
    if (stops->len <= MOST_TO_IMPROVE)
        improve(search, start, end, stops);

    view_want(view, targets, true);
    view_want(view, (RoomList){&start, 1}, false);
    bool must_reserve = end != NO_ROOM && view->options.max_total_cost;
    for (guint i = 0; i < stops->len; i++) {
        RoomId stop = g_array_index(stops, RoomId, i);
        if (view->marks[stop] & MARK_WANTED)
            extend(search, route, stop,
                   must_reserve ? search_leg(search, stop, end, UNREACHED - 1) : 0);
    }
    if (end != NO_ROOM)
        extend(search, route, end, 0);
    for (uint32_t i = 0; i < targets.count; i++)
        if (view_want(view, (RoomList){targets.ids + i, 1}, false) ||
            !context_room(context, targets.ids[i]))
            g_array_append_val(route->unvisited, targets.ids[i]);
    return route->steps->len > 0;
}
