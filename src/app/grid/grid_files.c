#include "grid_files.h"

#include <sys/stat.h>

#include "../files.h"

Grid *host_read_grid(const char *path, GError **error, void *data G_GNUC_UNUSED) {
    g_autofree char *bytes = NULL;
    size_t size = 0;
    if (!map_file_read(path, &bytes, &size, error))
        return NULL;
    Grid *grid = grid_read(path, bytes, size, error);
    if (!grid)
        g_prefix_error(error, "%s: ", path);
    return grid;
}

static bool may_replace(const char *path, GError **error) {
    struct stat status;
    if (stat(path, &status) != 0 || status.st_size == 0)
        return true;
    g_autoptr(Grid) old = host_read_grid(path, NULL, NULL);
    return old || fail(error, "%s is there already and is no grid; choose another name", path);
}

bool host_write_grid(const char *path, const Grid *grid, GError **error, void *data G_GNUC_UNUSED) {
    g_autoptr(GBytes) bytes = may_replace(path, error) ? grid_write(grid, path, error) : NULL;
    return bytes && file_replace(path, bytes, error);
}
