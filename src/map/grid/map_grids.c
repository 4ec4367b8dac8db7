// The grids of a map. Their names are kept in its pool.
#include "grid_private.h"

#include <string.h>

#include "../map_private.h"

static int by_name(const void *a, const void *b, void *data G_GNUC_UNUSED) {
    return strcmp(a, b);
}

void grids_init(Map *map) {
    map->grids = g_tree_new_full(by_name, NULL, NULL, (GDestroyNotify)grid_free);
    map->changed_grids = g_tree_new_with_data(by_name, NULL);
}

void grids_clear(Map *map) {
    g_tree_unref(map->grids);
    g_tree_unref(map->changed_grids);
}

bool grid_check_name(const char *name, GError **error) {
    bool good = *name && g_utf8_validate(name, -1, NULL);
    for (const char *at = name; good && *at; at = g_utf8_next_char(at)) {
        const gunichar letter = g_utf8_get_char(at);
        good = letter != ':' && g_unichar_isgraph(letter);
    }
    return good || fail(error, "a grid's name is one word without ':', not '%s'", name);
}

const Grid *map_grid(const Map *map, const char *name) {
    return g_tree_lookup(map->grids, name);
}

// Takes over `grid`, which is NULL for none.
static void replace(Map *map, const char *name, Grid *grid) {
    char *kept_name = g_string_chunk_insert_const(map->pool.text, name);
    Grid *before = g_tree_lookup(map->grids, kept_name);
    g_tree_steal(map->grids, kept_name);
    if (grid)
        g_tree_insert(map->grids, kept_name, grid);
    map->version++;
    if (!map->loading)
        g_tree_insert(map->changed_grids, kept_name, kept_name);
    journal_grid(map, kept_name, before, before ? grid_bytes_beyond(before, grid) : 0);
}

void map_put_grid(Map *map, const char *name, const Grid *grid) {
    replace(map, name, grid_copy(grid));
}

bool map_remove_grid(Map *map, const char *name) {
    if (!map_grid(map, name))
        return false;
    replace(map, name, NULL);
    return true;
}

uint32_t map_grid_count(const Map *map) {
    return (uint32_t)g_tree_nnodes(map->grids);
}

static void append_names(GTree *tree, GPtrArray *names) {
    for (GTreeNode *node = g_tree_node_first(tree); node; node = g_tree_node_next(node))
        g_ptr_array_add(names, g_tree_node_key(node));
}

void map_grid_names(const Map *map, GPtrArray *names) {
    append_names(map->grids, names);
}

void map_changed_grids(const Map *map, GPtrArray *names) {
    append_names(map->changed_grids, names);
}

bool map_grid_changed(const Map *map, const char *name) {
    return g_tree_lookup(map->changed_grids, name) != NULL;
}
