// Wilderness as a honeycomb or as squares, and routes across it. docs/grids.md is the manual.
//
// A Grid is a value. Copies share the rows that they agree on, so grid_copy is cheap at any size:
// to edit a map's grid, copy it, paint the copy and hand that to map_put_grid.
#pragma once

#include "wend/map/map.h"

#define GRID_MOST_SIDE 4096
#define GRID_MOST_COST 100
#define GRID_MOST_TERRAINS 256
#define GRID_DEFAULT_K 0.5

// x counts east and y south, from 0.
typedef struct {
    int32_t x, y;
} GridCell;

static inline bool grid_cells_equal(GridCell a, GridCell b) {
    return a.x == b.x && a.y == b.y;
}

// Reads "X,Y".
bool grid_cell_parse(const char *text, GridCell *cell, GError **error);
// Reads a number from 0 to 1.
bool grid_k_parse(const char *text, double *k, GError **error);

typedef enum {
    GRID_HONEYCOMB, // e, w, ne, nw, se, sw; odd rows are shifted half a cell east
    GRID_SQUARES_4,
    GRID_SQUARES_8, // a diagonal step costs what a straight one does, and may pass obstacles
} GridShape;

// "honeycomb", "squares4" or "squares8".
const char *grid_shape_name(GridShape shape);
bool grid_shape_parse(const char *text, GridShape *shape, GError **error);

typedef struct {
    char glyph[15]; // one character of UTF-8, narrow or wide
    uint8_t cost;   // of a step into it; 0 for an obstacle
} GridTerrain;

// The terrains that every grid begins with: `#` at cost 0 and `.` at cost 1.
enum {
    GRID_OBSTACLE,
    GRID_ROAD,
};

typedef struct Grid Grid;

// All road. NULL unless both sides are from 1 to GRID_MOST_SIDE.
Grid *grid_new(GridShape shape, int64_t width, int64_t height, GError **error);
Grid *grid_copy(const Grid *grid);
void grid_free(Grid *grid);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Grid, grid_free)

GridShape grid_shape(const Grid *grid);
int32_t grid_width(const Grid *grid);
int32_t grid_height(const Grid *grid);
double grid_k(const Grid *grid);
void grid_set_k(Grid *grid, double k);

bool grid_contains(const Grid *grid, GridCell cell);
// The same, with an error that gives the grid's size.
bool grid_check_cell(const Grid *grid, GridCell cell, GError **error);
// As grid_check_cell, and fails for an obstacle too.
bool grid_check_open(const Grid *grid, GridCell cell, GError **error);
// Of a step into the cell; 0 for an obstacle or a cell outside.
uint32_t grid_cost(const Grid *grid, GridCell cell);
// The number of the cell's terrain; GRID_OBSTACLE outside.
uint8_t grid_terrain_at(const Grid *grid, GridCell cell);
uint32_t grid_terrain_count(const Grid *grid);
const GridTerrain *grid_terrain(const Grid *grid, uint8_t number);
// -1 if no terrain has the glyph.
int grid_find_terrain(const Grid *grid, const char *glyph);
// Adds a terrain, or changes its cost, and returns its number; -1 on error.
int grid_set_terrain(Grid *grid, const char *glyph, int64_t cost, GError **error);
// Paints the rectangle with these opposite corners, as far as it is inside. Returns how many cells
// changed.
uint32_t grid_paint(Grid *grid, GridCell corner, GridCell opposite, uint8_t terrain);

typedef struct {
    GridCell to;
    Direction direction;
    uint32_t cost;
} GridStep;

#define GRID_MOST_NEIGHBOURS 8

// The steps that lead from a cell to those beside it that are not obstacles. Returns how many.
uint32_t grid_neighbours(const Grid *grid, GridCell cell, GridStep steps[GRID_MOST_NEIGHBOURS]);
// False if the shape has no such direction or the step leaves the grid. Obstacles do not matter.
bool grid_move(const Grid *grid, GridCell cell, Direction direction, GridCell *to);
// In steps, as if there were no obstacles.
uint32_t grid_distance(const Grid *grid, GridCell a, GridCell b);

// --- Routes

// One way only.
typedef struct {
    GridCell from, to;
} GridLink;

typedef struct {
    GridCell start, goal; // the start may be an obstacle or forbidden: it is only left
    double k;             // cells are taken in the order of k·g + (1−k)·h; usually grid_k
    const GridCell *forbidden_cells;
    uint32_t forbidden_cell_count;
    const GridLink *forbidden_links;
    uint32_t forbidden_link_count;
} GridQuery;

// Whether a search with this k always finds a cheapest route.
static inline bool grid_k_is_exact(double k) {
    return k >= GRID_DEFAULT_K;
}

typedef struct {
    GridCell *corners; // the start, each turn and the end; just one if there is no step
    uint32_t corner_count;
    uint32_t steps, cost;
    uint32_t expanded; // cells that the search closed
    bool arrives;      // if not, the goal is walled off and it ends at the nearest reachable cell
    bool cheapest;     // known to be: k was exact and no older route was reused
} GridRoute;

void grid_route_free(GridRoute *route);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GridRoute, grid_route_free)

// NULL only if the start or the goal is outside the grid.
GridRoute *grid_route(const Grid *grid, const GridQuery *query, GError **error);
// As grid_route, for a query whose start lies on `old` and whose goal is a few cells from its end:
// keeps `old` as far as it can still be walked, and searches for the last stretch only. Any other
// query, or a NULL `old`, is searched afresh.
GridRoute *grid_reroute(const Grid *grid, const GridRoute *old, const GridQuery *query,
                        GError **error);
// Appends a GridStep for each step of the route.
void grid_route_steps(const Grid *grid, const GridRoute *route, GArray *steps);

// A search that can be watched. It keeps its own copies of the grid and the query.
typedef struct GridSearch GridSearch;

typedef enum {
    GRID_UNSEEN,
    GRID_OPEN,
    GRID_CLOSED,
} GridMark;

// Fails as grid_route does.
GridSearch *grid_search_new(const Grid *grid, const GridQuery *query, GError **error);
void grid_search_free(GridSearch *search);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GridSearch, grid_search_free)
// Closes at most this many more cells. True once the search has ended.
bool grid_search_advance(GridSearch *search, uint32_t cells);
GridMark grid_search_mark(const GridSearch *search, GridCell cell);
uint32_t grid_search_expanded(const GridSearch *search);
// A new route to the goal or, until that is reached, to the closed cell nearest to it.
GridRoute *grid_search_route(const GridSearch *search);

// --- Files

// A name that ends in .json, in any letter case, is a honeycomb; any other is a text picture.
Grid *grid_read(const char *file_name, const char *bytes, size_t size, GError **error);
// Fails if the format cannot hold all of the grid.
GBytes *grid_write(const Grid *grid, const char *file_name, GError **error);

// All of a grid, compressed, for a database. Safe on any thread that has a copy of its own.
GBytes *grid_pack(const Grid *grid);
Grid *grid_unpack(const void *bytes, size_t size, GError **error);

// --- A map's grids. They are saved with it, and map_undo takes their changes back.

// NULL if there is none. Valid until that grid is put or removed.
const Grid *map_grid(const Map *map, const char *name);
// Stores a copy. A name is one word without `:`; see grid_check_name.
void map_put_grid(Map *map, const char *name, const Grid *grid);
// False if there was none.
bool map_remove_grid(Map *map, const char *name);
uint32_t map_grid_count(const Map *map);
// Appends `const char *`s in order. They live as long as the map.
void map_grid_names(const Map *map, GPtrArray *names);
bool grid_check_name(const char *name, GError **error);
