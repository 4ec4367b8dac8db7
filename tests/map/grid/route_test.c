// Routes on random grids, against a plain Dijkstra over cells and headings.
#include "../../support/test.h"
#include "wend/map/grid.h"

enum {
    MOST_SIDE = 14,
    LEG_SCALE = 1000, // a price is the cost times this, plus the number of legs
    BANS = 6,
    UNREACHED = G_MAXINT,
};

static GridCell any_cell(GRand *dice, const Grid *grid) {
    const int32_t x = g_rand_int_range(dice, 0, grid_width(grid));
    return (GridCell){x, g_rand_int_range(dice, 0, grid_height(grid))};
}

static Grid *any_grid(GRand *dice, int width, int height) {
    Grid *grid = grid_new((GridShape)g_rand_int_range(dice, 0, 3), width, height, NULL);
    const int marsh = grid_set_terrain(grid, "~", g_rand_boolean(dice) ? 3 : GRID_MOST_COST, NULL);
    grid_set_terrain(grid, ".", g_rand_int_range(dice, 1, 3), NULL);
    const int obstacles = g_rand_int_range(dice, 0, 50), marshes = g_rand_boolean(dice) * 25;
    for (int i = 0; i < width * height * (obstacles + marshes) / 100; i++) {
        const GridCell cell = any_cell(dice, grid);
        grid_paint(grid, cell, cell,
                   g_rand_int_range(dice, 0, obstacles + marshes) < marshes ? marsh
                                                                            : GRID_OBSTACLE);
    }
    return grid;
}

static bool is_allowed(const GridQuery *query, GridCell from, GridCell to) {
    for (uint32_t i = 0; i < query->forbidden_cell_count; i++)
        if (grid_cells_equal(query->forbidden_cells[i], to))
            return false;
    for (uint32_t i = 0; i < query->forbidden_link_count; i++)
        if (grid_cells_equal(query->forbidden_links[i].from, from) &&
            grid_cells_equal(query->forbidden_links[i].to, to))
            return false;
    return true;
}

static GridCell cell_numbered(int number) {
    return (GridCell){number % MOST_SIDE, number / MOST_SIDE};
}

static int number_of(GridCell cell) {
    return cell.y * MOST_SIDE + cell.x;
}

// A state is a cell and the direction that entered it.
static void dijkstra(const Grid *grid, const GridQuery *query, int *cheapest) {
    enum {
        WAYS = DIR_SE + 1,
        STATES = MOST_SIDE * MOST_SIDE * WAYS
    };
    int price[STATES], open[STATES], count = 1;
    for (int i = 0; i < STATES; i++)
        price[i] = cheapest[i / WAYS] = UNREACHED;
    open[0] = number_of(query->start) * WAYS;
    price[open[0]] = 0;
    while (count > 0) {
        int least = 0;
        for (int i = 1; i < count; i++)
            least = price[open[i]] < price[open[least]] ? i : least;
        const int state = open[least];
        open[least] = open[--count];
        cheapest[state / WAYS] = MIN(cheapest[state / WAYS], price[state]);
        GridStep steps[GRID_MOST_NEIGHBOURS];
        for (uint32_t i = grid_neighbours(grid, cell_numbered(state / WAYS), steps); i-- > 0;) {
            const int way = (int)steps[i].direction, next = number_of(steps[i].to) * WAYS + way;
            if (!is_allowed(query, cell_numbered(state / WAYS), steps[i].to))
                continue;
            if (price[next] == UNREACHED)
                open[count++] = next;
            price[next] = MIN(price[next], price[state] + (int)steps[i].cost * LEG_SCALE +
                                               (way != state % WAYS));
        }
    }
}

// Gives the cell where it ends.
static GridCell walk(const Grid *grid, const GridQuery *query, const GridRoute *route) {
    g_autoptr(GArray) steps = g_array_new(false, false, sizeof(GridStep));
    grid_route_steps(grid, route, steps);
    GridCell at = query->start;
    uint32_t cost = 0, legs = 0;
    for (guint i = 0; i < steps->len; i++) {
        const GridStep *step = &g_array_index(steps, GridStep, i);
        if (i == 0 || step->direction != step[-1].direction)
            g_assert_true(grid_cells_equal(route->corners[legs++], at));
        g_assert_true(is_allowed(query, at, step->to) && grid_cost(grid, step->to) > 0);
        g_assert_true(grid_move(grid, at, step->direction, &at) && grid_cells_equal(at, step->to));
        cost += grid_cost(grid, at);
    }
    g_assert_cmpuint(route->steps, ==, steps->len);
    g_assert_cmpuint(route->cost, ==, cost);
    g_assert_cmpuint(route->corner_count, ==, legs + 1);
    g_assert_true(grid_cells_equal(route->corners[legs], at));
    g_assert_cmpint(route->arrives, ==, grid_cells_equal(at, query->goal));
    return at;
}

static void check_route(const Grid *grid, const GridQuery *query, const int *cheapest) {
    g_autoptr(GridRoute) route = grid_route(grid, query, NULL);
    const GridCell end = walk(grid, query, route);
    for (int i = 0; i < MOST_SIDE * MOST_SIDE; i++)
        if (cheapest[i] != UNREACHED)
            g_assert_cmpuint(grid_distance(grid, end, query->goal), <=,
                             grid_distance(grid, cell_numbered(i), query->goal));
    g_assert_cmpint(route->cheapest, ==, query->k >= 0.5);
    if (route->cheapest)
        g_assert_cmpint(route->cost * LEG_SCALE + route->corner_count - 1, ==,
                        cheapest[number_of(end)]);
}

TEST(grid_route, is_cheapest_with_fewest_turns_or_ends_nearest) {
    for (guint32 seed = 0; seed < 1500; seed++) {
        g_autoptr(GRand) dice = g_rand_new_with_seed(seed);
        g_autoptr(Grid) grid =
            any_grid(dice, 1 + (int)(seed % MOST_SIDE), MOST_SIDE - (int)(seed % 5));
        GridCell cells[BANS];
        GridLink links[BANS];
        for (int i = 0; i < BANS; i++) {
            cells[i] = any_cell(dice, grid);
            links[i].from = any_cell(dice, grid);
            links[i].to = links[i].from;
            grid_move(grid, links[i].from, (Direction)g_rand_int_range(dice, DIR_E, DIR_SE + 1),
                      &links[i].to);
        }
        GridQuery query = {any_cell(dice, grid), .forbidden_cells = cells,
                           .forbidden_links = links};
        query.goal = any_cell(dice, grid);
        query.forbidden_cell_count = g_rand_boolean(dice) * BANS;
        query.forbidden_link_count = g_rand_boolean(dice) * BANS;
        int cheapest[MOST_SIDE * MOST_SIDE];
        dijkstra(grid, &query, cheapest);
        for (int quarters = 0; quarters <= 4; quarters++) {
            query.k = quarters / 4.0;
            check_route(grid, &query, cheapest);
        }
    }
}

TEST(grid_route, a_watched_search_ends_as_any_other) {
    g_autoptr(Grid) grid = grid_new(GRID_HONEYCOMB, 20, 20, NULL);
    grid_paint(grid, (GridCell){10, 0}, (GridCell){10, 17}, GRID_OBSTACLE);
    const GridQuery query = {{2, 2}, {18, 2}, GRID_DEFAULT_K};
    g_autoptr(GridRoute) whole = grid_route(grid, &query, NULL);
    g_autoptr(Grid) edited = grid_copy(grid);
    g_autoptr(GridSearch) search = grid_search_new(edited, &query, NULL);
    grid_paint(edited, (GridCell){10, 0}, (GridCell){10, 19}, GRID_OBSTACLE);
    g_assert_false(grid_search_advance(search, 1));
    g_assert_cmpint(grid_search_mark(search, query.start), ==, GRID_CLOSED);
    g_assert_cmpint(grid_search_mark(search, (GridCell){3, 2}), ==, GRID_OPEN);
    g_assert_cmpint(grid_search_mark(search, (GridCell){4, 2}), ==, GRID_UNSEEN);
    while (!grid_search_advance(search, 1)) {
        g_autoptr(GridRoute) so_far = grid_search_route(search);
        walk(grid, &query, so_far);
    }
    g_autoptr(GridRoute) watched = grid_search_route(search);
    g_assert_cmpuint(watched->expanded, ==, whole->expanded);
    g_assert_cmpmem(watched->corners, watched->corner_count * sizeof(GridCell), whole->corners,
                    whole->corner_count * sizeof(GridCell));
}

TEST(grid_route, is_reused_for_a_near_goal_while_it_can_be_walked) {
    unsigned reused = 0;
    for (guint32 seed = 0; seed < 200; seed++) {
        g_autoptr(GRand) dice = g_rand_new_with_seed(seed);
        g_autoptr(Grid) grid = any_grid(dice, 70, 40);
        GridQuery query = {{0, 0}, {66, 36}, GRID_DEFAULT_K};
        g_autoptr(GridRoute) old = grid_route(grid, &query, NULL);
        const GridCell closed = old->corners[old->corner_count / 2];
        query.start = old->corners[old->corner_count / 4];
        query.goal = (GridCell){68, 34};
        query.forbidden_cells = &closed;
        query.forbidden_cell_count = seed % 4 == 0;
        if (seed % 4 == 1)
            grid_paint(grid, closed, closed, GRID_OBSTACLE);
        g_autoptr(GridRoute) fresh = grid_route(grid, &query, NULL);
        g_autoptr(GridRoute) route = grid_reroute(grid, old, &query, NULL);
        walk(grid, &query, route);
        g_assert_cmpint(route->arrives, ==, fresh->arrives);
        g_assert_true(!route->cheapest || route->cost == fresh->cost);
        reused += !route->cheapest && route->expanded < fresh->expanded;
    }
    g_assert_cmpuint(reused, >, 40);
}
