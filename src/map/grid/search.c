#include "search.h"

#include "../large.h"

enum {
    WHOLE_WEIGHT = 1 << 16,
    DISTANCE_BITS = 13,
    // Keeps the bands of a grid whose width is a power of two out of each other's cache sets.
    BAND_PADDING = 80,
};

G_STATIC_ASSERT(2 * GRID_MOST_COST < RING_SIZE);
G_STATIC_ASSERT(2 * GRID_MOST_SIDE <= 1 << DISTANCE_BITS);

static uint64_t pack_link(GridCell from, GridCell to) {
    return (uint64_t)pack_cell(from) << 32 | pack_cell(to);
}

static int by_link(const void *first, const void *second) {
    const uint64_t a = *(const uint64_t *)first, b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

bool search_forbids(const GridSearch *search, GridCell from, GridCell to) {
    const uint64_t link = pack_link(from, to);
    return search->scores[place_of(search, to)] == SCORE_FORBIDDEN ||
           g_array_binary_search(search->forbidden_links, &link, by_link, NULL);
}

static void forbid(GridSearch *search, const GridQuery *query) {
    for (uint32_t i = 0; i < query->forbidden_cell_count; i++)
        if (is_inside(search->grid, query->forbidden_cells[i]))
            search->scores[place_of(search, query->forbidden_cells[i])] = SCORE_FORBIDDEN;
    for (uint32_t i = 0; i < query->forbidden_link_count; i++) {
        const GridLink link = query->forbidden_links[i];
        const uint64_t packed = pack_link(link.from, link.to);
        if (is_inside(search->grid, link.from) && is_inside(search->grid, link.to))
            g_array_append_val(search->forbidden_links, packed);
    }
    g_array_sort(search->forbidden_links, by_link);
}

// A* and Dijkstra rank cells by small whole numbers, which need no heap.
static void weigh(GridSearch *search, double k) {
    search->exact = grid_k_is_exact(k);
    search->g_weight = 1;
    search->h_weight = k == GRID_DEFAULT_K;
    if (k == GRID_DEFAULT_K || k == 1)
        return;
    search->g_weight = (uint32_t)(CLAMP(k, 0, 1) * WHOLE_WEIGHT);
    search->h_weight = WHOLE_WEIGHT - search->g_weight;
    search->heap = g_array_new(false, false, sizeof(RankedCell));
}

static uint32_t least_cost(const Grid *grid) {
    uint32_t least = GRID_MOST_COST;
    for (uint32_t i = 0; i < grid->terrain_count; i++)
        if (grid->terrains[i].cost > 0)
            least = MIN(least, grid->terrains[i].cost);
    return least;
}

GridSearch *grid_search_new(const Grid *grid, const GridQuery *query, GError **error) {
    if (!grid_check_cell(grid, query->start, error) || !grid_check_cell(grid, query->goal, error))
        return NULL;
    GridSearch *search = g_new(GridSearch, 1);
    *search = (GridSearch){.grid = grid_copy(grid),
                           .start = query->start,
                           .goal = query->goal,
                           .forbidden_links = g_array_new(false, false, sizeof(uint64_t)),
                           .least_cost = least_cost(grid),
                           .band_size = (size_t)grid->width * BAND_ROWS + BAND_PADDING,
                           .nearest = query->start,
                           .nearest_distance = grid_distance(grid, query->start, query->goal)};
    search->place_count = search->band_size * ((size_t)grid->height / BAND_ROWS + 1);
    search->scores = large_new(uint32_t, search->place_count);
    weigh(search, query->k);
    forbid(search, query);
    search->scores[place_of(search, query->start)] = START_SCORE;
    if (search->heap) {
        cell_heap_push(search->heap, (RankedCell){0, pack_cell(query->start)});
    } else {
        search->ring.lowest = search->h_weight * search->least_cost * search->nearest_distance;
        cell_stack_push(&search->ring.stacks[search->ring.lowest % RING_SIZE],
                        pack_cell(query->start));
    }
    return search;
}

void grid_search_free(GridSearch *search) {
    if (!search)
        return;
    cell_ring_clear(&search->ring);
    g_clear_pointer(&search->heap, g_array_unref);
    g_array_unref(search->forbidden_links);
    g_free(search->scores);
    grid_free(search->grid);
    g_free(search);
}

// What the compiler makes a loop of its own for.
typedef struct {
    GridShape shape;
    bool plain; // the ring serves, and no link is forbidden
} Variant;

#define SPECIALISED static inline __attribute__((always_inline))

SPECIALISED void open_neighbours(GridSearch *search, GridCell cell, uint32_t score,
                                 Variant variant) {
    const Grid *grid = search->grid;
    const GridCell goal = search->goal;
    const uint32_t h_step = search->h_weight * search->least_cost;
    const bool is_inland =
        cell.x > 0 && cell.y > 0 && cell.x < grid->width - 1 && cell.y < grid->height - 1;
    // First find the few steps that improve a cell, without a branch on any of them.
    uint32_t improving = 0;
#pragma GCC unroll 8
    for (uint32_t heading = 0; heading < heading_count(variant.shape); heading++) {
        const GridCell to = cell_toward(variant.shape, cell, heading);
        if (!is_inland && !is_inside(grid, to))
            continue;
        const uint32_t cost = cost_inside(grid, to);
        improving |= (uint32_t)((cost > 0) & (score - cost > search->scores[place_of(search, to)]))
                     << heading;
    }
    for (; improving; improving &= improving - 1) {
        const GridCell to = cell_toward(variant.shape, cell, (uint32_t)__builtin_ctz(improving));
        if (!variant.plain && search_forbids(search, cell, to))
            continue;
        const uint32_t reached = score - cost_inside(grid, to), g = START_SCORE - reached;
        const uint64_t distance = cells_apart(variant.shape, to, goal);
        search->scores[place_of(search, to)] = reached;
        if (variant.plain || !search->heap) {
            cell_stack_push(&search->ring.stacks[(g + h_step * distance) % RING_SIZE],
                            pack_cell(to));
        } else {
            const uint64_t rank = (uint64_t)search->g_weight * g + h_step * distance;
            cell_heap_push(search->heap,
                           (RankedCell){rank << DISTANCE_BITS | distance, pack_cell(to)});
        }
    }
}

static inline void note_if_nearest(GridSearch *search, GridCell cell, uint32_t distance) {
    if (distance < search->nearest_distance ||
        (distance == search->nearest_distance &&
         search->scores[place_of(search, cell)] >
             search->scores[place_of(search, search->nearest)])) {
        search->nearest = cell;
        search->nearest_distance = distance;
    }
}

// True if the search has ended.
SPECIALISED bool advance(GridSearch *search, uint32_t cells, Variant variant) {
    while (cells > 0) {
        uint32_t packed;
        if (!(variant.plain || !search->heap ? cell_ring_pop(&search->ring, &packed)
                                             : cell_heap_pop(search->heap, &packed)))
            return true;
        const GridCell cell = unpack_cell(packed);
        const uint32_t score = search->scores[place_of(search, cell)];
        if (score & SCORE_CLOSED)
            continue;
        search->scores[place_of(search, cell)] = score | SCORE_CLOSED;
        search->expanded++;
        cells--;
        note_if_nearest(search, cell, cells_apart(variant.shape, cell, search->goal));
        if (search->nearest_distance == 0)
            return true;
        open_neighbours(search, cell, score, variant);
    }
    return false;
}

bool grid_search_advance(GridSearch *search, uint32_t cells) {
    const GridShape shape = search->grid->shape;
    if (search->ended)
        return true;
    if (search->heap || search->forbidden_links->len > 0)
        search->ended = advance(search, cells, (Variant){shape, false});
    else if (shape == GRID_HONEYCOMB)
        search->ended = advance(search, cells, (Variant){GRID_HONEYCOMB, true});
    else if (shape == GRID_SQUARES_4)
        search->ended = advance(search, cells, (Variant){GRID_SQUARES_4, true});
    else
        search->ended = advance(search, cells, (Variant){GRID_SQUARES_8, true});
    return search->ended;
}

GridMark grid_search_mark(const GridSearch *search, GridCell cell) {
    const uint32_t score =
        is_inside(search->grid, cell) ? search->scores[place_of(search, cell)] : 0;
    if (score == 0 || score == SCORE_FORBIDDEN)
        return GRID_UNSEEN;
    return score & SCORE_CLOSED ? GRID_CLOSED : GRID_OPEN;
}

uint32_t grid_search_expanded(const GridSearch *search) {
    return search->expanded;
}
