#include "journey.h"

#include "crossing.h"
#include "tour.h"

typedef struct {
    Context *context;
    PlanOptions options;
    Route *route, *leg;
} Journey;

static Journey journey_from(Context *context, RoomId start, const PlanOptions *options,
                            Route *route, Route *leg) {
    route_reset(route, start);
    return (Journey){context, options ? *options : (PlanOptions){0}, route, leg};
}

static bool can_afford(const Journey *journey, int64_t cost) {
    const int64_t most = journey->options.max_total_cost;
    return !most || cost_add(journey->route->cost, 1, cost) <= most;
}

static bool plan_leg(Journey *journey, RoomList targets) {
    const RoomId from = route_end(journey->route);
    return plan_nearest(journey->context, (RoomList){&from, 1}, targets, &journey->options,
                        journey->leg) &&
           can_afford(journey, journey->leg->cost);
}

static void take_leg(Journey *journey, GHashTable *wanted) {
    Route *route = journey->route;
    const Route *leg = journey->leg;
    const bool is_far = route->runs->len > 0;
    for (guint i = 0; i < leg->steps->len; i++) {
        const Step step = g_array_index(leg->steps, Step, i);
        const bool is_stop = (wanted && g_hash_table_remove(wanted, GUINT_TO_POINTER(step.to))) ||
                             (i + 1 == leg->steps->len && leg->runs->len == 0);
        if (!is_far)
            g_array_append_val(route->steps, step);
        else
            runs_append(route->runs, (StepRun){step.way, 1});
        if (is_far && is_stop)
            g_array_append_val(route->far_stops, step.to);
    }
    for (guint i = 0; i < leg->runs->len; i++)
        runs_append(route->runs, g_array_index(leg->runs, StepRun, i));
    g_array_append_vals(route->far_stops, leg->far_stops->data, leg->far_stops->len);
    route->cost = cost_add(route->cost, 1, leg->cost);
    if (wanted)
        g_hash_table_remove(wanted, GUINT_TO_POINTER(route_end(leg)));
}

static bool has_moved(const Route *route) {
    return route->steps->len + route->runs->len > 0;
}

bool journey_in_order(Context *context, RoomId start, RoomList targets, const PlanOptions *options,
                      Route *route) {
    g_autoptr(Route) leg = route_new();
    Journey journey = journey_from(context, start, options, route, leg);
    for (uint32_t i = 0; i < targets.count; i++) {
        if (plan_leg(&journey, (RoomList){targets.ids + i, 1}))
            take_leg(&journey, NULL);
        else
            g_array_append_val(route->unvisited, targets.ids[i]);
    }
    return has_moved(route);
}

// Whether `end` can still be reached after the leg.
static bool can_finish(const Journey *journey, RoomId end) {
    if (end == NO_ROOM)
        return can_afford(journey, journey->leg->cost);
    const RoomId from = route_end(journey->leg);
    g_autoptr(Route) rest = route_new();
    return plan_nearest(journey->context, (RoomList){&from, 1}, (RoomList){&end, 1},
                        &journey->options, rest) &&
           can_afford(journey, cost_add(journey->leg->cost, 1, rest->cost));
}

// Sets `found` to the targets that are in `among` and not in `except`, which may be NULL.
static RoomList pick(RoomList targets, GHashTable *among, GHashTable *except, GArray *found) {
    g_array_set_size(found, 0);
    for (uint32_t i = 0; i < targets.count; i++) {
        const void *key = GUINT_TO_POINTER(targets.ids[i]);
        if (g_hash_table_contains(among, key) && !(except && g_hash_table_contains(except, key)))
            g_array_append_val(found, targets.ids[i]);
    }
    return room_list(found);
}

bool journey_through(Context *context, RoomId start, RoomList targets, RoomId end,
                     const PlanOptions *options, Route *route) {
    g_autoptr(Route) leg = route_new();
    Journey journey = journey_from(context, start, options, route, leg);
    g_autoptr(GHashTable) wanted = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) given_up = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) left = room_ids_new();
    for (uint32_t i = 0; i < targets.count; i++)
        if (targets.ids[i] != start)
            g_hash_table_add(wanted, GUINT_TO_POINTER(targets.ids[i]));
    for (bool is_new_part = true; pick(targets, wanted, given_up, left).count > 0;) {
        if (is_new_part &&
            tour_stored_rooms(context, route_end(route), room_list(left), NO_ROOM, options, leg) &&
            can_finish(&journey, end)) {
            take_leg(&journey, wanted);
            is_new_part = false;
        } else if (!plan_leg(&journey, room_list(left))) {
            break;
        } else if ((is_new_part = can_finish(&journey, end))) {
            take_leg(&journey, wanted);
        } else {
            g_hash_table_add(given_up, GUINT_TO_POINTER(route_end(leg)));
        }
    }
    const bool finishes = end == NO_ROOM || plan_leg(&journey, (RoomList){&end, 1});
    if (end != NO_ROOM && finishes)
        take_leg(&journey, wanted);
    pick(targets, wanted, NULL, route->unvisited);
    return finishes && has_moved(route);
}
