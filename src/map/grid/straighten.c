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

// The cells that a ray lit, and any between them that another had lit first. Keeping these in place
// of the cells spares most of the memory on open ground.
typedef struct {
    uint32_t far_end;
    uint16_t length, heading;
} Beam;

typedef struct {
    const GridSearch *search;
    uint8_t *lights; // by place
    GArray *beams;   // of this round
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
static bool cast(Rays *rays, GridCell cell, int64_t cost, Beam *beam) {
    const GridSearch *search = rays->search;
    for (uint16_t length = 1;; length++) {
        const GridCell before = cell_toward(search->grid->shape, cell, beam->heading);
        cost -= cost_inside(search->grid, cell);
        if (cost < 0 || !is_inside(search->grid, before))
            return false;
        uint8_t *light = &rays->lights[place_of(search, before)];
        if (*light & RAY_ROUND_OVER || cost_so_far(rays, before) != cost ||
            (search->forbidden_links->len > 0 && search_forbids(search, before, cell)))
            return false;
        if (!*light) {
            *light = RAY_LIT | rays->round | beam->heading;
            beam->far_end = pack_cell(before);
            beam->length = length;
        }
        if (grid_cells_equal(before, search->start))
            return true;
        cell = before;
    }
}

static bool cast_from(Rays *rays, GridCell cell) {
    const int64_t cost = cost_so_far(rays, cell);
    for (uint32_t heading = 0; heading < heading_count(rays->search->grid->shape); heading++) {
        Beam beam = {.heading = (uint16_t)heading};
        if (cast(rays, cell, cost, &beam))
            return true;
        if (beam.length > 0)
            g_array_append_val(rays->beams, beam);
    }
    return false;
}

static bool retire(Rays *rays, GridCell cell) {
    rays->lights[place_of(rays->search, cell)] |= RAY_ROUND_OVER;
    return false;
}

// Visits each lit cell once, until `visit` returns true. The far ends come first: on open ground
// they see the start at once.
static bool visit_lit(Rays *rays, const GArray *beams, bool (*visit)(Rays *, GridCell)) {
    for (guint i = beams->len; i-- > 0;) {
        const Beam beam = g_array_index(beams, Beam, i);
        GridCell cell = unpack_cell(beam.far_end);
        for (uint32_t left = beam.length; left > 0; left--) {
            if ((rays->lights[place_of(rays->search, cell)] & RAY_HEADING) == beam.heading &&
                visit(rays, cell))
                return true;
            cell = cell_toward(rays->search->grid->shape, cell, beam.heading ^ 1U);
        }
    }
    return false;
}

static bool cast_round(Rays *rays) {
    g_autoptr(GArray) sources = rays->beams;
    g_assert(sources->len > 0); // the steps by which the search came are always open to a ray
    rays->beams = g_array_new(false, false, sizeof(Beam));
    rays->round ^= RAY_ODD_ROUND;
    visit_lit(rays, sources, retire);
    return visit_lit(rays, sources, cast_from);
}

void search_straighten(const GridSearch *search, GArray *cells) {
    GridCell cell = search->start;
    g_array_append_val(cells, cell);
    if (grid_cells_equal(cell, search->nearest))
        return;
    const size_t end = place_of(search, search->nearest);
    Rays rays = {search, g_new0(uint8_t, search->place_count),
                 g_array_new(false, false, sizeof(Beam)),
                 .total = cost_of_score(search->scores[end])};
    rays.lights[end] = RAY_LIT;
    const Beam first = {pack_cell(search->nearest), .length = 1};
    g_array_append_val(rays.beams, first);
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
    g_array_unref(rays.beams);
    g_free(rays.lights);
}
