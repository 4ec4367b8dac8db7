#include "across.h"
#include "crossing.h"
#include "journey.h"
#include "tour.h"

Route *route_new(void) {
    Route *route = g_new0(Route, 1);
    route->steps = g_array_new(false, false, sizeof(Step));
    route->unvisited = room_ids_new();
    route->runs = g_array_new(false, false, sizeof(StepRun));
    route->far_stops = room_ids_new();
    return route;
}

void route_free(Route *route) {
    if (!route)
        return;
    g_array_unref(route->steps);
    g_array_unref(route->unvisited);
    g_array_unref(route->runs);
    g_array_unref(route->far_stops);
    g_free(route);
}

void route_reset(Route *route, RoomId from) {
    route->from = from;
    route->cost = 0;
    g_array_set_size(route->steps, 0);
    g_array_set_size(route->unvisited, 0);
    g_array_set_size(route->runs, 0);
    g_array_set_size(route->far_stops, 0);
}

RoomId route_after_steps(const Route *route) {
    guint count = route->steps->len;
    return count > 0 ? g_array_index(route->steps, Step, count - 1).to : route->from;
}

RoomId route_end(const Route *route) {
    if (route->runs->len > 0)
        return g_array_index(route->far_stops, RoomId, route->far_stops->len - 1);
    return route_after_steps(route);
}

uint64_t route_as_runs(const Route *route, GArray *runs) {
    uint64_t count = route->steps->len;
    for (guint i = 0; i < route->steps->len; i++)
        runs_append(runs, (StepRun){g_array_index(route->steps, Step, i).way, 1});
    for (guint i = 0; i < route->runs->len; i++) {
        const StepRun run = g_array_index(route->runs, StepRun, i);
        runs_append(runs, run);
        count += MIN(run.count, UINT64_MAX - count);
    }
    return count;
}

bool plan_nearest(Context *context, RoomList starts, RoomList targets, const PlanOptions *options,
                  Route *route) {
    Search *search = search_for(context, options);
    g_autoptr(Across) across = across_new(search, targets);
    route_reset(route, NO_ROOM);
    bool found =
        across ? across_plan(across, starts, targets, route) && route->cost <= search_budget(search)
               : search_between(search, starts, targets, search_budget(search)) != UNREACHED;
    if (!found)
        route_reset(route, NO_ROOM);
    else if (!across)
        route->from = search_trace(search, route);
    for (uint32_t i = 0; i < targets.count; i++)
        if (!found || targets.ids[i] != route_end(route))
            g_array_append_val(route->unvisited, targets.ids[i]);
    return found;
}

bool plan_in_order(Context *context, RoomId start, RoomList targets, const PlanOptions *options,
                   Route *route) {
    Search *search = search_for(context, options);
    g_autoptr(Across) across = across_new(search, targets);
    if (across)
        return journey_in_order(context, start, targets, options, route);
    route_reset(route, start);
    for (uint32_t i = 0; i < targets.count; i++) {
        int64_t left = search_budget(search) - route->cost;
        if (search_leg(search, route_end(route), targets.ids[i], left) != UNREACHED)
            search_trace(search, route);
        else
            g_array_append_val(route->unvisited, targets.ids[i]);
    }
    return route->steps->len > 0;
}

bool plan_tour(Context *context, RoomId start, RoomList targets, RoomId end,
               const PlanOptions *options, Route *route) {
    const bool planned = tour_stored_rooms(context, start, targets, end, options, route);
    if ((planned && route->unvisited->len == 0) || !context_has_spaces(context))
        return planned;
    g_autoptr(Route) journey = route_new();
    if (!journey_through(context, start, targets, end, options, journey) ||
        (planned && journey->unvisited->len >= route->unvisited->len))
        return planned;
    const Route stored = *route;
    *route = *journey;
    *journey = stored;
    return true;
}

void plan_dilate(Context *context, RoomList sources, uint32_t steps, const PlanOptions *options,
                 GArray *found) {
    Search *search = search_for(context, options);
    g_autoptr(GArray) ways = g_array_new(false, false, sizeof(Step));
    search_from(search, sources);
    for (RoomId id; (id = search_take(search)) != NO_ROOM;) {
        g_array_append_val(found, id);
        if (search_cost(search, FORWARD, id) == steps)
            continue;
        view_steps(&search->view, id, g_array_set_size(ways, 0));
        for (guint i = 0; i < ways->len; i++)
            search_offer(search, id, g_array_index(ways, Step, i).to, 1);
    }
}
