#include "outskirts.h"

#include <string.h>

#include "wend/map/grid.h"

char *title_at(const char *title, const char *place) {
    GString *text = g_string_new(title);
    g_string_replace(text, "{}", place, 1);
    return g_string_free(text, false);
}

static Exit exit_to(Map *map, Direction direction, RoomId to) {
    return (Exit){map_way(map, &(Way){.command = direction_short_name(direction), .cost = 1}), to};
}

static char *cell_key(const Feature *wilderness, GridCell cell) {
    return g_strdup_printf("%s:%d,%d", wilderness->id, cell.x, cell.y);
}

static void add_cell(Map *map, const Feature *wilderness, const Grid *grid, GridCell cell) {
    g_autofree char *key = cell_key(wilderness, cell);
    if (grid_cost(grid, cell) == 0 || map_room(map, map_id(map, key)))
        return;
    GridStep steps[GRID_MOST_NEIGHBOURS];
    Exit exits[GRID_MOST_NEIGHBOURS];
    const uint32_t count = grid_neighbours(grid, cell, steps);
    for (uint32_t i = 0; i < count; i++) {
        g_autofree char *target = cell_key(wilderness, steps[i].to);
        exits[i] = exit_to(map, steps[i].direction, map_id(map, target));
    }
    g_autofree char *name = title_at(wilderness->name, key + strlen(wilderness->id) + 1);
    map_put_room(map, &(Room){key, name, .exits = exits, .exit_count = count,
                              .details = &(RoomDetails){.description = wilderness->text}});
}

bool world_add_wilderness(World *world, const Feature *wilderness, const char *path,
                          GError **error) {
    g_autofree char *bytes = NULL;
    size_t size;
    if (!grid_check_name(wilderness->id, error) || !g_file_get_contents(path, &bytes, &size, error))
        return false;
    g_autoptr(Grid) grid = grid_read(path, bytes, size, error);
    if (!grid)
        return false;
    map_put_grid(world->chart, wilderness->id, grid);
    for (GridCell cell = {0, 0}; cell.y < grid_height(grid); cell.y++)
        for (cell.x = 0; cell.x < grid_width(grid); cell.x++)
            add_cell(world->map, wilderness, grid, cell);
    return true;
}

void world_add_tower(World *world, const Feature *tower) {
    Map *map = world->map;
    const RoomId floors = g_array_index(tower->to, RoomId, 0);
    const Exit exits[] = {exit_to(map, DIR_U, floors), exit_to(map, DIR_D, floors)};
    map_put_room(map, &(Room){map_key(map, floors), tower->name, .exits = exits,
                              .exit_count = G_N_ELEMENTS(exits),
                              .details = &(RoomDetails){.description = tower->text}});
}
