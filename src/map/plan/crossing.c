#include "crossing.h"

#include <string.h>

#include "frontier.h"

enum {
    MOST_KEPT = 1024
};

void runs_append(GArray *runs, StepRun run) {
    StepRun *last = runs->len > 0 ? &g_array_index(runs, StepRun, runs->len - 1) : NULL;
    if (last &&
        (last->way->command == run.way->command ||
         (run.way->direction && ways_send_same(last->way, run.way))) &&
        last->count <= UINT64_MAX - run.count)
        *last = (StepRun){run.count > 0 ? run.way : last->way, last->count + run.count};
    else if (run.count > 0)
        g_array_append_val(runs, run);
}

int64_t cost_add(int64_t cost, uint64_t count, int64_t each) {
    const __int128 sum = cost + (__int128)count * each;
    return (int64_t)MIN(sum, ROUTE_MOST_COST);
}

static guint hash_ends(gconstpointer key) {
    const Crossing *crossing = key;
    return coordinates_hash(&crossing->from.at) * 31 + coordinates_hash(&crossing->to.at);
}

static gboolean same_ends(gconstpointer left, gconstpointer right) {
    const Crossing *a = left, *b = right;
    return a->from.space == b->from.space && coordinates_equal(a->from.at, b->from.at) &&
           coordinates_equal(a->to.at, b->to.at);
}

static void crossing_free(gpointer data) {
    Crossing *crossing = data;
    g_array_unref(crossing->runs);
    g_free(crossing->failure);
    g_free(crossing);
}

static Spaces *spaces_of(const View *view) {
    return (Spaces *)&view->context->spaces;
}

// Tags and markers, which triggers may set at every step, do not count.
static uint64_t version_of_obstacles(const Context *context) {
    const uint64_t entries = MAX(context_last_patch(context), context->changed[ENTRY_ROOM]);
    return context->map->version + context->spaces.declarations + entries;
}

void crossings_prepare(const View *view) {
    Spaces *spaces = spaces_of(view);
    int32_t prices[DIR_COUNT] = {0};
    for (Direction direction = DIR_N; direction < DIR_IN; direction++)
        prices[direction] =
            g_array_index(view->prices, int32_t, view->context->map->loans.ways[direction]->index);
    if (!spaces->crossings)
        spaces->crossings = g_hash_table_new_full(hash_ends, same_ends, crossing_free, NULL);
    if (spaces->crossed_version != version_of_obstacles(view->context) ||
        memcmp(prices, spaces->crossed_prices, sizeof prices) != 0 ||
        g_hash_table_size(spaces->crossings) > MOST_KEPT)
        g_hash_table_remove_all(spaces->crossings);
    spaces->crossed_version = version_of_obstacles(view->context);
    memcpy(spaces->crossed_prices, prices, sizeof prices);
}

static Crossing *recall(const View *view, const Cell *from, const Cell *to) {
    return g_hash_table_lookup(spaces_of(view)->crossings, &(Crossing){.from = *from, .to = *to});
}

static Crossing *remember(const View *view, const Cell *from, const Cell *to) {
    Crossing *crossing = g_new(Crossing, 1);
    *crossing = (Crossing){*from, *to, g_array_new(false, false, sizeof(StepRun))};
    g_hash_table_add(spaces_of(view)->crossings, crossing);
    return crossing;
}

static int32_t price_of(const View *view, Direction direction) {
    return view->context->spaces.crossed_prices[direction];
}

static DirectionSet usable_directions(const View *view, const Cell *cell) {
    DirectionSet directions = lattice_directions(view->context, cell->space);
    for (Direction direction = DIR_N; direction < DIR_IN; direction++)
        if (price_of(view, direction) < 0)
            directions &= ~DIRECTION_BIT(direction);
    return directions;
}

static const Grid *grid_of(const View *view, const Cell *cell) {
    return map_grid(view->context->map, cell->space);
}

int64_t crossing_estimate(const View *view, const Cell *from, const Cell *to) {
    const Crossing *known = recall(view, from, to);
    if (known)
        return known->failure ? UNREACHED : known->cost;
    if (from->kind == SPACE_GRID)
        return grid_distance(grid_of(view, from), grid_cell_at(from->at), grid_cell_at(to->at));
    const DirectionSet directions = usable_directions(view, from);
    int32_t cheapest = INT32_MAX;
    for (Direction direction = DIR_N; direction < DIR_IN; direction++)
        if (directions & DIRECTION_BIT(direction))
            cheapest = MIN(cheapest, price_of(view, direction));
    // One that is out of reach is still tried last, for the sake of its failure.
    return cost_add(0, lattice_estimate(directions, from->at, to->at), cheapest);
}

static Obstacle *obstacle_at(GHashTable *obstacles, Coordinates at) {
    if (!g_hash_table_contains(obstacles, &at))
        g_hash_table_add(obstacles, g_memdup2(&(Obstacle){.at = at}, sizeof(Obstacle)));
    return g_hash_table_lookup(obstacles, &at);
}

static bool lies_in(const Context *context, RoomId id, const char *space, Cell *cell) {
    return context_cell(context, id, cell) && cell->space == space;
}

static DirectionSet directions_between(const Context *context, const Cell *from, const Cell *to) {
    DirectionSet directions = 0;
    for (Direction direction = DIR_N; direction < DIR_IN; direction++) {
        Cell beside = *from;
        if (cell_move(context, &beside, direction) && coordinates_equal(beside.at, to->at))
            directions |= DIRECTION_BIT(direction);
    }
    return directions;
}

static GHashTable *gather_obstacles(const Context *context, const char *space) {
    GHashTable *obstacles = g_hash_table_new_full(coordinates_hash, coordinates_same, g_free, NULL);
    Cell cell, other;
    const RoomList ids = room_list(context->map->cell_ids);
    for (uint32_t i = 0; i < ids.count; i++)
        if (context_laid_room(context, ids.ids[i]) && lies_in(context, ids.ids[i], space, &cell))
            obstacle_at(obstacles, cell.at)->closed = true;
    FOR_ENTRIES(avoided, context, ENTRY_AVOIDED) {
        if (lies_in(context, avoided->to, space, &cell))
            obstacle_at(obstacles, cell.at)->closed = true;
    }
    FOR_ENTRIES(ban, context, ENTRY_BAN) {
        if (lies_in(context, ban->from, space, &cell) && lies_in(context, ban->to, space, &other))
            obstacle_at(obstacles, cell.at)->walls |= directions_between(context, &cell, &other);
    }
    FOR_ENTRIES(path, context, ENTRY_PATH) {
        if (path->overrides && path->way->part_count == 1 &&
            lies_in(context, path->from, space, &cell))
            obstacle_at(obstacles, cell.at)->walls |= DIRECTION_BIT(path->way->direction);
    }
    g_autoptr(GArray) walls = g_array_new(false, false, sizeof(Walls));
    walls_in_space(context, space, walls);
    for (guint i = 0; i < walls->len; i++) {
        const Walls *known = &g_array_index(walls, Walls, i);
        obstacle_at(obstacles, known->at)->walls |= known->directions;
    }
    return obstacles;
}

static GridRoute *route_in_grid(const Grid *grid, GHashTable *obstacles, const Crossing *crossing) {
    g_autoptr(GArray) cells = g_array_new(false, false, sizeof(GridCell));
    g_autoptr(GArray) links = g_array_new(false, false, sizeof(GridLink));
    GHashTableIter each;
    g_hash_table_iter_init(&each, obstacles);
    for (void *key; g_hash_table_iter_next(&each, &key, NULL);) {
        const Obstacle *obstacle = key;
        GridLink link = {.from = grid_cell_at(obstacle->at)};
        if (obstacle->closed && !coordinates_equal(obstacle->at, crossing->to.at))
            g_array_append_val(cells, link.from);
        for (Direction direction = DIR_N; direction < DIR_IN; direction++)
            if (obstacle->walls & DIRECTION_BIT(direction) &&
                grid_move(grid, link.from, direction, &link.to))
                g_array_append_val(links, link);
    }
    const GridQuery query = {grid_cell_at(crossing->from.at),
                             grid_cell_at(crossing->to.at),
                             grid_k(grid),
                             (const GridCell *)cells->data,
                             cells->len,
                             (const GridLink *)links->data,
                             links->len};
    return grid_route(grid, &query, NULL);
}

static void search_grid(const View *view, GHashTable *obstacles, Crossing *crossing) {
    g_autoptr(Grid) grid = grid_copy(grid_of(view, &crossing->from));
    // A stored room may stand on an obstacle.
    const GridCell goal = grid_cell_at(crossing->to.at);
    if (grid_cost(grid, goal) == 0)
        grid_paint(grid, goal, goal, GRID_ROAD);
    g_autoptr(GridRoute) route = route_in_grid(grid, obstacles, crossing);
    if (!route->arrives) {
        const GridCell end = route->corners[route->corner_count - 1];
        crossing->failure =
            g_strdup_printf("%s:%d,%d is walled off; the nearest cell within reach is %s:%d,%d",
                            crossing->to.space, goal.x, goal.y, crossing->to.space, end.x, end.y);
        return;
    }
    g_autoptr(GArray) steps = g_array_new(false, false, sizeof(GridStep));
    grid_route_steps(grid, route, steps);
    for (guint i = 0; i < steps->len && !crossing->failure; i++) {
        const Direction direction = g_array_index(steps, GridStep, i).direction;
        runs_append(crossing->runs, (StepRun){view->context->map->loans.ways[direction], 1});
        if (price_of(view, direction) < 0)
            crossing->failure = g_strdup_printf("the command '%s' is not allowed in %s",
                                                direction_long_name(direction), crossing->to.space);
    }
    crossing->cost = route->cost;
}

static void search_lattice(const View *view, GHashTable *obstacles, Crossing *crossing) {
    lattice_search(view->context->map->loans.ways, usable_directions(view, &crossing->from),
                   obstacles, crossing);
    for (guint i = 0; i < crossing->runs->len; i++) {
        const StepRun *run = &g_array_index(crossing->runs, StepRun, i);
        crossing->cost = cost_add(crossing->cost, run->count, price_of(view, run->way->direction));
    }
}

// Takes the rest of `older`, if the crossing starts on the part of it that a walker had steps for.
static bool take_rest(const View *view, const Crossing *older, Crossing *crossing) {
    Cell cell = older->from;
    int64_t cost = older->cost;
    uint32_t steps = 0;
    for (guint i = 0; i < older->runs->len; i++) {
        StepRun run = g_array_index(older->runs, StepRun, i);
        while (run.count-- > 0 && steps++ < MOST_COMPUTED_STEPS) {
            cell_move(view->context, &cell, run.way->direction);
            cost -= view_price_into(view, run.way, &cell);
            if (!coordinates_equal(cell.at, crossing->from.at))
                continue;
            runs_append(crossing->runs, run);
            g_array_append_vals(crossing->runs, &g_array_index(older->runs, StepRun, i + 1),
                                older->runs->len - i - 1);
            crossing->cost = older->cost == ROUTE_MOST_COST ? older->cost : cost;
            return true;
        }
    }
    return false;
}

static bool reuse(const View *view, Crossing *crossing) {
    GHashTableIter each;
    g_hash_table_iter_init(&each, spaces_of(view)->crossings);
    for (void *key; g_hash_table_iter_next(&each, &key, NULL);) {
        Crossing *older = key;
        if (older->is_routed && older->to.space == crossing->to.space &&
            coordinates_equal(older->to.at, crossing->to.at) && take_rest(view, older, crossing)) {
            older->is_routed = false;
            return true;
        }
    }
    return false;
}

Crossing *crossing_find(const View *view, const Cell *from, const Cell *to) {
    Crossing *known = recall(view, from, to);
    if (known)
        return known;
    Crossing *crossing = remember(view, from, to);
    const Tags conditions = {(const Tag *)view->room_conditions->data, view->room_conditions->len};
    if (!conditions_hold(conditions, (Tags){0})) {
        crossing->failure = g_strdup_printf("%s does not meet the room conditions", to->space);
    } else if (!reuse(view, crossing)) {
        g_autoptr(GHashTable) obstacles = gather_obstacles(view->context, to->space);
        (to->kind == SPACE_GRID ? search_grid : search_lattice)(view, obstacles, crossing);
    }
    return crossing;
}

// Moves `cell` on. False if no id is left to lend.
static bool append_step(const View *view, Cell *cell, const Way *way, Route *route) {
    Cell next = *cell;
    cell_move(view->context, &next, way->direction);
    Step step = {way, context_room_at(view->context, next.space, next.at),
                 view_price_into(view, way, &next)};
    if (step.to == NO_ROOM)
        return false;
    g_array_append_val(route->steps, step);
    *cell = next;
    return true;
}

void crossing_append(const View *view, Crossing *crossing, uint32_t *room_left, Route *route) {
    Cell cell = crossing->from;
    for (guint i = 0; i < crossing->runs->len; i++) {
        StepRun run = g_array_index(crossing->runs, StepRun, i);
        for (; run.count > 0 && *room_left > 0 && append_step(view, &cell, run.way, route);
             run.count--)
            --*room_left;
        if (run.count > 0)
            *room_left = 0;
        runs_append(route->runs, run);
    }
    crossing->is_routed = true;
    route->cost = cost_add(route->cost, 1, crossing->cost);
}
