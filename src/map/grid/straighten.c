// The fewest turns among the cheapest routes. Rays run back from the end, along steps that a
// cheapest route can take; each round casts rays from the cells that the round before lit. The
// round that lights the start is the least number of straight legs.
#include "search.h"

enum {
    RAY_HEADING = 7, // of the ray that lit the cell
    RAY_LIT = 1 << 3,
    RAY_ODD_ROUND = 1 << 4,
    RAY_ROUND_OVER = 1 << 5,
};

typedef struct {
    const GridSearch *search;
    uint8_t *lights; // by place
    CellStack lit;   // in this round
    uint8_t round;   // 0 or RAY_ODD_ROUND
    int64_t total;   // the route's cost
} Rays;

// What a cheapest route has cost when it is in this cell, or less than 0 if none can be. A* stops
// before it has closed all of them, but from those that it left open the estimate must be exact.
static int64_t cost_so_far(const Rays *rays, GridCell cell) {
    const GridSearch *search = rays->search;
    const uint32_t score = search->scores[place_of(search, cell)];
    if (score == SCORE_FORBIDDEN)
        return -1;
    if (score & SCORE_CLOSED)
        return cost_of_score(score);
    if (!search->exact || search->nearest_distance > 0 || cost_inside(search->grid, cell) == 0)
        return -1;
    return rays->total -
           (int64_t)search->least_cost * cells_apart(search->grid->shape, cell, search->goal);
}

// True if it lights the start.
static bool cast(Rays *rays, GridCell cell, int64_t cost, uint32_t heading) {
    const GridSearch *search = rays->search;
    for (;;) {
        const GridCell before = cell_toward(search->grid->shape, cell, heading);
        cost -= cost_inside(search->grid, cell);
        if (cost < 0 || !is_inside(search->grid, before))
            return false;
        uint8_t *light = &rays->lights[place_of(search, before)];
        if (*light & RAY_ROUND_OVER || cost_so_far(rays, before) != cost ||
            (search->forbidden_links->len > 0 && search_forbids(search, before, cell)))
            return false;
        if (!*light) {
            *light = RAY_LIT | rays->round | heading;
            cell_stack_push(&rays->lit, pack_cell(before));
        }
        if (grid_cells_equal(before, search->start))
            return true;
        cell = before;
    }
}

static bool cast_round(Rays *rays) {
    const GridSearch *search = rays->search;
    g_autofree uint32_t *sources = rays->lit.cells;
    const size_t count = rays->lit.count;
    g_assert(count > 0); // the steps by which the search came are always open to a ray
    rays->lit = (CellStack){0};
    rays->round ^= RAY_ODD_ROUND;
    for (size_t i = 0; i < count; i++)
        rays->lights[place_of(search, unpack_cell(sources[i]))] |= RAY_ROUND_OVER;
    // The far ends of rays first: on open ground they see the start at once.
    for (size_t i = count; i-- > 0;) {
        const GridCell cell = unpack_cell(sources[i]);
        const int64_t cost = cost_so_far(rays, cell);
        for (uint32_t heading = 0; heading < heading_count(search->grid->shape); heading++)
            if (cast(rays, cell, cost, heading))
                return true;
    }
    return false;
}

void search_straighten(const GridSearch *search, GArray *cells) {
    GridCell cell = search->start;
    g_array_append_val(cells, cell);
    if (grid_cells_equal(cell, search->nearest))
        return;
    const size_t end = place_of(search, search->nearest);
    Rays rays = {search, g_new0(uint8_t, search->place_count),
                 .total = cost_of_score(search->scores[end])};
    rays.lights[end] = RAY_LIT;
    cell_stack_push(&rays.lit, pack_cell(search->nearest));
    while (!cast_round(&rays))
        continue;
    // A leg goes back along its ray, to the first cell of the round before.
    uint8_t leg = rays.lights[place_of(search, cell)];
    while (!grid_cells_equal(cell, search->nearest)) {
        cell = cell_toward(search->grid->shape, cell, (leg & RAY_HEADING) ^ 1);
        g_array_append_val(cells, cell);
        const uint8_t light = rays.lights[place_of(search, cell)];
        if ((light ^ leg) & RAY_ODD_ROUND)
            leg = light;
    }
    g_free(rays.lit.cells);
    g_free(rays.lights);
}
