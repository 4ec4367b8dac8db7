// Work on a whole map file at once.
#pragma once

#include "tables.h"

// Reads every row into a new map, and sets *seen to the last change that it includes.
Map *load_map(Tables *tables, int64_t *seen, GError **error);
// Puts the file's name before the message, and returns false.
bool fail_in_file(const char *path, GError **error);
