// Grids to and from files, for a SessionHost and for `wend grid`. Errors name the file.
#pragma once

#include "wend/map/grid.h"

Grid *host_read_grid(const char *path, GError **error, void *data);
// Replaces a file only if it is empty or holds a grid.
bool host_write_grid(const char *path, const Grid *grid, GError **error, void *data);
