// Work on a whole map file at once.
#pragma once

#include "tables.h"

// Reads every row into a new map, and sets *seen to the last change that it includes.
Map *load_map(Tables *tables, int64_t *seen, GError **error);
// Has SQLite examine every page and index.
bool verify(sqlite3 *db, GError **error);
// Gives the sink all of the map.
bool each_row(const Map *map, RowSink sink, void *data, GError **error);
// Sinks that take a Tables. The second tells other processes of the row.
bool write_row(const Row *row, void *tables, GError **error);
bool write_logged_row(const Row *row, void *tables, GError **error);
// Puts the file's name before the message, and returns false.
bool fail_in_file(const char *path, GError **error);
