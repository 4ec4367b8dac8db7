// Rows in and out of an open map file. The caller holds a transaction around these calls.
#pragma once

#include "database.h"
#include "row.h"

typedef struct Tables Tables;

// Opens as database_open does. Closing rolls back an open transaction.
Tables *tables_open(const char *path, unsigned flags, GError **error);
void tables_close(Tables *tables);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tables, tables_close)
sqlite3 *tables_database(const Tables *tables);

// The row is valid during the call.
typedef bool (*RowSink)(const Row *row, void *data, GError **error);

// Fills in a row of a known table from the one that `query` is at. The caller frees its grid.
bool tables_read_columns(sqlite3_stmt *query, Row *row, GError **error);
bool tables_read_all(Tables *tables, RowSink sink, void *data, GError **error);
bool tables_write(Tables *tables, const Row *row, GError **error);

// The `change` table numbers the latest write to each row, for the other processes.

bool tables_last_change(Tables *tables, int64_t *number, GError **error);
// NULL stands for every row at once.
bool tables_log_change(Tables *tables, const Row *row, GError **error);
// The present state of what has changed since the change numbered `seen`.
bool tables_read_changes(Tables *tables, int64_t seen, RowSink sink, void *data, GError **error);
