#include "wend/session/wording.h"

static void append_legs(GString *text, const Grid *grid, const GridRoute *route, uint32_t most) {
    g_autoptr(GArray) steps = g_array_new(false, false, sizeof(GridStep));
    grid_route_steps(grid, route, steps);
    const uint32_t legs = route->corner_count - 1;
    for (uint32_t i = 0, walked = 0; i < MIN(legs, most); i++) {
        const GridCell corner = route->corners[i + 1];
        const uint32_t length = grid_distance(grid, route->corners[i], corner);
        g_string_append_printf(
            text, "\n  %u %s to %d,%d", length,
            direction_short_name(g_array_index(steps, GridStep, walked).direction), corner.x,
            corner.y);
        walked += length;
    }
    if (legs > most)
        g_string_append_printf(text, "\n  and %u more", legs - most);
}

static const char *plural(uint32_t count) {
    return count == 1 ? "" : "s";
}

char *grid_route_in_words(const Grid *grid, const GridQuery *query, const GridRoute *route,
                          uint32_t most_legs) {
    GString *text = g_string_new(NULL);
    const GridCell end = route->corners[route->corner_count - 1];
    const uint32_t turns = MAX(route->corner_count, 2) - 2;
    if (!route->arrives)
        g_string_append_printf(text, "%d,%d is %s. The nearest cell within reach is %d,%d.\n",
                               query->goal.x, query->goal.y,
                               grid_cost(grid, query->goal) > 0 ? "walled off" : "an obstacle",
                               end.x, end.y);
    g_string_append_printf(
        text, "From %d,%d to %d,%d: %u step%s, %u turn%s, cost %u; %u cell%s searched.",
        query->start.x, query->start.y, end.x, end.y, route->steps, plural(route->steps), turns,
        plural(turns), route->cost, route->expanded, plural(route->expanded));
    append_legs(text, grid, route, most_legs);
    if (!grid_k_is_exact(query->k))
        g_string_append(text, "\nNote: " GRID_INEXACT_WORDS ".");
    return g_string_free(text, false);
}
