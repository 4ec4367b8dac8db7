// #grid: making, painting and searching the map's grids.
#include "../internal.h"
#include "map_edit.h"
#include "wend/session/wording.h"

enum {
    LEGS_SHOWN = 20
};

// The grid that the first word names.
static const Grid *named_grid(const Call *call, GError **error) {
    const Grid *grid = map_grid(map_of(call), call->words[0]);
    if (!grid)
        fail(error, "there is no grid '%s'; #grid list shows them", call->words[0]);
    return grid;
}

static Grid *draft_of_named_grid(const Call *call, GError **error) {
    const Grid *grid = named_grid(call, error);
    return grid ? grid_copy(grid) : NULL;
}

static bool put(const Call *call, const Grid *grid, char *words) {
    map_put_grid(map_of(call), call->words[0], grid);
    return edit_end(call, words);
}

static bool run_new(const Call *call, GError **error) {
    const char *name = call->words[0];
    int width, height;
    GridShape shape = GRID_HONEYCOMB;
    if (!grid_check_name(name, error) ||
        !parse_integer(call->words[1], 1, GRID_MOST_SIDE, &width, error) ||
        !parse_integer(call->words[2], 1, GRID_MOST_SIDE, &height, error) ||
        (call->count > 3 && !grid_shape_parse(call->words[3], &shape, error)))
        return false;
    if (map_grid(map_of(call), name))
        return fail(error, "there is a grid '%s' already; #grid delete removes it", name);
    g_autoptr(Grid) grid = grid_new(shape, width, height, error);
    return grid && put(call, grid,
                       edit_begin(call, "making grid %s (%s, %d by %d)", name,
                                  grid_shape_name(shape), width, height));
}

static bool run_load(const Call *call, GError **error) {
    const SessionHost *host = &call->session->host;
    const char *name = call->words[0];
    if (!host->read_grid)
        return fail(error, "files cannot be read here");
    g_autoptr(Grid) grid =
        grid_check_name(name, error) ? host->read_grid(call->words[1], error, host->data) : NULL;
    return grid &&
           put(call, grid,
               edit_begin(call, "%s grid %s (%s, %d by %d)",
                          map_grid(map_of(call), name) ? "replacing" : "loading", name,
                          grid_shape_name(grid_shape(grid)), grid_width(grid), grid_height(grid)));
}

static bool run_save(const Call *call, GError **error) {
    const SessionHost *host = &call->session->host;
    if (!host->write_grid)
        return fail(error, "files cannot be written here");
    const Grid *grid = named_grid(call, error);
    if (!grid || !host->write_grid(call->words[1], grid, error, host->data))
        return false;
    session_notice(call->session, "Saved grid %s to %s.", call->words[0], call->words[1]);
    return true;
}

static bool run_list(const Call *call, GError **error G_GNUC_UNUSED) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_autoptr(GString) text = g_string_new(NULL);
    map_grid_names(map_of(call), names);
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        const Grid *grid = map_grid(map_of(call), name);
        add_line(text, "%s: %s, %d by %d, k %g; costs", name, grid_shape_name(grid_shape(grid)),
                 grid_width(grid), grid_height(grid), grid_k(grid));
        for (uint32_t number = 0; number < grid_terrain_count(grid); number++) {
            const GridTerrain *terrain = grid_terrain(grid, (uint8_t)number);
            g_string_append_printf(text, "  %s %d", terrain->glyph, terrain->cost);
        }
    }
    session_notice(call->session, "%s",
                   names->len > 0 ? text->str : "The map has no grids. #grid new makes one.");
    return true;
}

static bool run_delete(const Call *call, GError **error) {
    if (!named_grid(call, error))
        return false;
    char *words = edit_begin(call, "deleting grid %s", call->words[0]);
    map_remove_grid(map_of(call), call->words[0]);
    return edit_end(call, words);
}

static bool read_cell(const Grid *grid, const char *word, GridCell *cell, GError **error) {
    return grid_cell_parse(word, cell, error) && grid_check_cell(grid, *cell, error);
}

static bool run_paint(const Call *call, GError **error) {
    g_autoptr(Grid) grid = draft_of_named_grid(call, error);
    GridCell corner, opposite;
    if (!grid || !read_cell(grid, call->words[2], &corner, error) ||
        !read_cell(grid, call->words[call->count - 1], &opposite, error))
        return false;
    const char *glyph = call->words[1];
    const int terrain = is_word(glyph, "obstacle") ? GRID_OBSTACLE
                        : is_word(glyph, "road")   ? GRID_ROAD
                                                   : grid_find_terrain(grid, glyph);
    if (terrain < 0)
        return fail(error, "grid %s has no terrain '%s'; #grid terrain adds one", call->words[0],
                    glyph);
    const uint32_t changed = grid_paint(grid, corner, opposite, (uint8_t)terrain);
    if (changed > 0)
        return put(call, grid,
                   edit_begin(call, "painting %u cell%s of grid %s", changed,
                              changed == 1 ? "" : "s", call->words[0]));
    session_notice(call->session, "That is painted so already.");
    return true;
}

static bool run_terrain(const Call *call, GError **error) {
    g_autoptr(Grid) grid = draft_of_named_grid(call, error);
    int cost;
    return grid && parse_integer(call->words[2], 0, GRID_MOST_COST, &cost, error) &&
           grid_set_terrain(grid, call->words[1], cost, error) >= 0 &&
           put(call, grid,
               edit_begin(call, "setting the cost of %s in grid %s to %d", call->words[1],
                          call->words[0], cost));
}

static bool run_k(const Call *call, GError **error) {
    g_autoptr(Grid) grid = draft_of_named_grid(call, error);
    double k;
    if (!grid || !grid_k_parse(call->words[1], &k, error))
        return false;
    grid_set_k(grid, k);
    put(call, grid, edit_begin(call, "setting k of grid %s to %g", call->words[0], k));
    if (!grid_k_is_exact(k))
        session_notice(call->session, "Note: " GRID_INEXACT_WORDS ".");
    return true;
}

static bool run_route(const Call *call, GError **error) {
    const Grid *grid = named_grid(call, error);
    if (!grid)
        return false;
    GridQuery query = {.k = grid_k(grid)};
    if (!grid_cell_parse(call->words[1], &query.start, error) ||
        !grid_check_open(grid, query.start, error) ||
        !read_cell(grid, call->words[2], &query.goal, error) ||
        (call->count > 3 && !grid_k_parse(call->words[3], &query.k, error)))
        return false;
    g_autoptr(GridRoute) route = grid_route(grid, &query, NULL);
    g_autofree char *words = grid_route_in_words(grid, &query, route, LEGS_SHOWN);
    session_notice(call->session, "%s", words);
    return true;
}

// File names are verbatim so that game text can never choose a file.
static const Command commands[] = {
    {.name = "grid new",
     .usage = "NAME WIDTH HEIGHT [honeycomb|squares4|squares8]",
     .summary = "Add a grid of open road to the map",
     .example = "#grid new heath 200 120 squares8",
     .least = 3,
     .most = 4,
     .run = run_new},
    {.name = "grid load",
     .usage = "NAME FILE",
     .summary = "Put a honeycomb (.json) or a text picture into the map as a grid",
     .example = "#grid load heath heath.json",
     .least = 2,
     .most = 2,
     .takes_rest = true,
     .verbatim = 1 << 1,
     .run = run_load},
    {.name = "grid save",
     .usage = "NAME FILE",
     .summary = "Write a grid as a honeycomb (.json) or a text picture",
     .example = "#grid save heath heath.txt",
     .least = 2,
     .most = 2,
     .takes_rest = true,
     .verbatim = 1 << 1,
     .run = run_save},
    {.name = "grid list",
     .usage = "",
     .summary = "Show the map's grids",
     .example = "#grid list",
     .run = run_list},
    {.name = "grid delete",
     .usage = "NAME",
     .summary = "Take a grid out of the map",
     .example = "#grid delete heath",
     .least = 1,
     .most = 1,
     .run = run_delete},
    {.name = "grid paint",
     .usage = "NAME obstacle|road|GLYPH X,Y [X,Y]",
     .summary = "Paint a cell of a grid, or the rectangle between two",
     .example = "#grid paint heath obstacle 10,0 10,80",
     .least = 3,
     .most = 4,
     .run = run_paint},
    {.name = "grid terrain",
     .usage = "NAME GLYPH COST",
     .summary = "Give a grid a terrain, or change its cost; 0 makes it an obstacle",
     .example = "#grid terrain heath ~ 5",
     .least = 3,
     .most = 3,
     .run = run_terrain},
    {.name = "grid k",
     .usage = "NAME K",
     .summary = "Choose a grid's search: 0 is best-first, 0.5 is A*, 1 is Dijkstra",
     .help = "Cells are searched in the order of k·g + (1−k)·h. Below 0.5 the search is quicker, "
             "and its route may not be the shortest.",
     .example = "#grid k heath 0.5",
     .least = 2,
     .most = 2,
     .run = run_k},
    {.name = "grid route",
     .usage = "NAME X,Y X,Y [K]",
     .summary = "Show the route between two cells of a grid",
     .example = "#grid route heath 0,0 199,119",
     .least = 3,
     .most = 4,
     .run = run_route},
    {0},
};

const Extension grid_extension = {.commands = commands};
