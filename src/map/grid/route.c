// Routes as corners and as steps, and the reuse of one whose goal has moved.
#include "search.h"

enum {
    NEAR_GOAL = 8,                  // cells that a goal may move for its route to be reused
    LAST_STRETCH = 2 * NEAR_GOAL,   // steps of that route that are searched again
    MOST_DETOUR = 3 * LAST_STRETCH, // steps that may replace them
};

static GArray *cells_new(void) {
    return g_array_new(false, false, sizeof(GridCell));
}

static GridCell cell_at(const GArray *cells, guint index) {
    return g_array_index(cells, GridCell, index);
}

// For two cells on one straight line.
static uint32_t heading_toward(GridShape shape, GridCell from, GridCell to) {
    const int32_t across = 2 * (to.x - from.x), down = to.y - from.y;
    const int32_t halves = shape == GRID_HONEYCOMB ? across + (to.y & 1) - (from.y & 1) : across;
    uint32_t heading = 0;
    for (; heading + 1 < heading_count(shape); heading++) {
        const GridHeading *way = &headings_of(shape)[heading];
        if (way->dy == CLAMP(down, -1, 1) &&
            CLAMP(way->dx[0] + way->dx[1], -1, 1) == CLAMP(halves, -1, 1))
            break;
    }
    return heading;
}

static GridRoute *route_through(const GridSearch *search, const GArray *cells) {
    const Grid *grid = search->grid;
    GridRoute *route = g_new(GridRoute, 1);
    *route = (GridRoute){.steps = cells->len - 1,
                         .expanded = search->expanded,
                         .arrives = search->nearest_distance == 0};
    GArray *corners = cells_new();
    for (guint i = 0; i < cells->len; i++) {
        const GridCell cell = cell_at(cells, i);
        route->cost += i > 0 ? cost_inside(grid, cell) : 0;
        if (i == 0 || i == route->steps ||
            heading_toward(grid->shape, cell_at(cells, i - 1), cell) !=
                heading_toward(grid->shape, cell, cell_at(cells, i + 1)))
            g_array_append_val(corners, cell);
    }
    route->corner_count = corners->len;
    route->corners = (GridCell *)(void *)g_array_free(corners, false);
    return route;
}

void grid_route_free(GridRoute *route) {
    if (route)
        g_free(route->corners);
    g_free(route);
}

GridRoute *grid_search_route(const GridSearch *search) {
    g_autoptr(GArray) cells = cells_new();
    search_straighten(search, cells);
    GridRoute *route = route_through(search, cells);
    route->cheapest = search->exact;
    return route;
}

GridRoute *grid_route(const Grid *grid, const GridQuery *query, GError **error) {
    g_autoptr(GridSearch) search = grid_search_new(grid, query, error);
    if (!search)
        return NULL;
    grid_search_advance(search, UINT32_MAX);
    return grid_search_route(search);
}

void grid_route_steps(const Grid *grid, const GridRoute *route, GArray *steps) {
    GridCell cell = route->corners[0];
    for (uint32_t i = 1; i < route->corner_count; i++) {
        const uint32_t heading = heading_toward(grid->shape, cell, route->corners[i]);
        for (uint32_t left = cells_apart(grid->shape, cell, route->corners[i]); left > 0; left--) {
            cell = cell_toward(grid->shape, cell, heading);
            const GridStep step = {cell, headings_of(grid->shape)[heading].direction,
                                   grid_cost(grid, cell)};
            g_array_append_val(steps, step);
        }
    }
}

// The cells of `old` from `start` to where its last stretch begins. None if one is an obstacle now.
static GArray *cells_to_keep(const Grid *grid, const GridRoute *old, GridCell start) {
    g_autoptr(GArray) steps = g_array_new(false, false, sizeof(GridStep));
    grid_route_steps(grid, old, steps);
    GArray *kept = cells_new();
    for (guint i = 0; i + LAST_STRETCH <= steps->len; i++) {
        const GridCell cell = i == 0 ? old->corners[0] : g_array_index(steps, GridStep, i - 1).to;
        if (kept->len > 0 && grid_cost(grid, cell) == 0)
            return g_array_set_size(kept, 0);
        if (kept->len > 0 || grid_cells_equal(cell, start))
            g_array_append_val(kept, cell);
    }
    return kept;
}

// Joins them where they first meet, so that the route never doubles back.
static void splice(GArray *kept, const GArray *tail) {
    for (guint i = 0; i < kept->len; i++) {
        for (guint j = 0; j < tail->len; j++) {
            if (grid_cells_equal(cell_at(kept, i), cell_at(tail, j))) {
                g_array_append_vals(g_array_set_size(kept, i), &g_array_index(tail, GridCell, j),
                                    tail->len - j);
                return;
            }
        }
    }
}

static bool lies_inside(const Grid *grid, const GridRoute *route) {
    for (uint32_t i = 0; i < route->corner_count; i++)
        if (!is_inside(grid, route->corners[i]))
            return false;
    return route->corner_count > 0;
}

// NULL if `old` is of no use.
static GridRoute *reuse(const Grid *grid, const GridRoute *old, const GridQuery *query) {
    if (!is_inside(grid, query->goal) || !lies_inside(grid, old) ||
        grid_distance(grid, old->corners[old->corner_count - 1], query->goal) > NEAR_GOAL)
        return NULL;
    g_autoptr(GArray) kept = cells_to_keep(grid, old, query->start);
    if (kept->len < 2)
        return NULL;
    GridQuery rest = *query;
    rest.start = cell_at(kept, kept->len - 1);
    g_autoptr(GridSearch) search = grid_search_new(grid, &rest, NULL);
    for (uint32_t i = 0; i < query->forbidden_cell_count; i++)
        if (grid_cells_equal(query->forbidden_cells[i], rest.start))
            return NULL;
    for (guint i = 1; i < kept->len; i++)
        if (search_forbids(search, cell_at(kept, i - 1), cell_at(kept, i)))
            return NULL;
    grid_search_advance(search, 4 * MOST_DETOUR * MOST_DETOUR);
    g_autoptr(GArray) tail = cells_new();
    search_straighten(search, tail);
    if (search->nearest_distance > 0 || tail->len > MOST_DETOUR)
        return NULL;
    splice(kept, tail);
    return route_through(search, kept);
}

GridRoute *grid_reroute(const Grid *grid, const GridRoute *old, const GridQuery *query,
                        GError **error) {
    GridRoute *route = old ? reuse(grid, old, query) : NULL;
    return route ? route : grid_route(grid, query, error);
}
