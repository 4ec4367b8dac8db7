#include "tables.h"

enum {
    MOST_KEYS = 3
};

static const char EVERYTHING[] = "*";

typedef struct {
    sqlite3_stmt *scan, *find, *put, *remove;
} Statements;

struct Tables {
    sqlite3 *db;
    Statements of[TABLE_COUNT];
    sqlite3_stmt *log, *changes;
};

static bool prepare_table(sqlite3 *db, Table table, Statements *statements, GError **error) {
    const char *name = table_name(table);
    g_autofree char *scan = g_strdup_printf("SELECT * FROM %s", name);
    if (!database_prepare(db, scan, &statements->scan, error))
        return false;
    if ((uint32_t)sqlite3_column_count(statements->scan) != table_width(table))
        return fail_with(FAULT_DAMAGE, error, "the map is damaged (table %s has the wrong columns)",
                         name);

    // In every statement, parameter N is column N.
    g_autoptr(GString) values = g_string_new("?");
    g_autoptr(GString) identity = g_string_new("true");
    for (uint32_t i = 0; i < table_width(table); i++) {
        g_string_append(values, i ? ", ?" : "");
        if (table_identifies(table, i)) {
            char *test = sqlite3_mprintf(" AND \"%w\" = ?%u",
                                         sqlite3_column_name(statements->scan, (int)i), i + 1);
            g_string_append(identity, test);
            sqlite3_free(test);
        }
    }
    g_autofree char *find = g_strdup_printf("%s WHERE %s", scan, identity->str);
    g_autofree char *put = g_strdup_printf("REPLACE INTO %s VALUES (%s)", name, values->str);
    g_autofree char *remove = g_strdup_printf("DELETE FROM %s WHERE %s", name, identity->str);
    return database_prepare(db, find, &statements->find, error) &&
           database_prepare(db, put, &statements->put, error) &&
           database_prepare(db, remove, &statements->remove, error);
}

Tables *tables_open(const char *path, unsigned flags, GError **error) {
    Tables *tables = g_new0(Tables, 1);
    sqlite3 *db = tables->db = database_open(path, flags, error);
    bool ok =
        db &&
        database_prepare(db, "REPLACE INTO change VALUES (NULL, ?, ?, ?, ?)", &tables->log,
                         error) &&
        database_prepare(db, "SELECT kind, key1, key2, key3 FROM change WHERE id > ? ORDER BY id",
                         &tables->changes, error);
    for (Table table = 0; ok && table < TABLE_COUNT; table++)
        ok = prepare_table(db, table, &tables->of[table], error);
    if (ok)
        return tables;
    tables_close(tables);
    return NULL;
}

void tables_close(Tables *tables) {
    for (sqlite3_stmt *statement; tables->db && (statement = sqlite3_next_stmt(tables->db, NULL));)
        sqlite3_finalize(statement);
    sqlite3_close(tables->db);
    g_free(tables);
}

sqlite3 *tables_database(const Tables *tables) {
    return tables->db;
}

static const char *column_text(sqlite3_stmt *query, uint32_t column) {
    return (const char *)sqlite3_column_text(query, (int)column);
}

static void bind_text(sqlite3_stmt *statement, uint32_t column, const char *text) {
    sqlite3_bind_text(statement, (int)column + 1, text, -1, SQLITE_STATIC);
}

static sqlite3_stmt *with_row(sqlite3_stmt *statement, const Row *row) {
    uint32_t count = (uint32_t)sqlite3_bind_parameter_count(statement);
    for (uint32_t i = 0; i < count; i++)
        bind_text(statement, i, row->values[i]);
    if (row->grid) {
        size_t size;
        void *cells = g_bytes_unref_to_data(grid_pack(row->grid), &size);
        sqlite3_bind_blob64(statement, GRID_CELLS + 1, cells, size, g_free);
    }
    return statement;
}

// Ends a run of the statement, and tells whether SQLite failed in it.
static bool finish(Tables *tables, sqlite3_stmt *statement, GError **error) {
    return sqlite3_reset(statement) == SQLITE_OK || database_fail(tables->db, error);
}

static bool run(Tables *tables, sqlite3_stmt *statement, GError **error) {
    sqlite3_step(statement);
    return finish(tables, statement, error);
}

bool tables_read_columns(sqlite3_stmt *query, Row *row, GError **error) {
    const uint32_t texts = row->table == TABLE_GRID ? GRID_CELLS : table_width(row->table);
    for (uint32_t i = 0; i < texts; i++)
        row->values[i] = column_text(query, i);
    if (row->table != TABLE_GRID)
        return true;
    const void *cells = sqlite3_column_blob(query, GRID_CELLS);
    row->grid = grid_unpack(cells, (size_t)sqlite3_column_bytes(query, GRID_CELLS), error);
    return row->grid || row_fail_damaged(row, error);
}

// If the query finds nothing, the sink gets `absent` unless that is NULL.
static bool read_rows(Tables *tables, Table table, sqlite3_stmt *query, const Row *absent,
                      RowSink sink, void *data, GError **error) {
    Row row = {.table = table};
    while (sqlite3_step(query) == SQLITE_ROW) {
        absent = NULL;
        const bool taken = tables_read_columns(query, &row, error) && sink(&row, data, error);
        g_clear_pointer(&row.grid, grid_free);
        if (!taken) {
            sqlite3_reset(query);
            return false;
        }
    }
    return finish(tables, query, error) && (!absent || sink(absent, data, error));
}

bool tables_read_all(Tables *tables, RowSink sink, void *data, GError **error) {
    // Rooms come first, so that their ids follow the order of the file.
    for (Table table = TABLE_COUNT; table-- > 0;)
        if (!read_rows(tables, table, tables->of[table].scan, NULL, sink, data, error))
            return false;
    return true;
}

bool tables_write(Tables *tables, const Row *row, GError **error) {
    const Statements *statements = &tables->of[row->table];
    return run(tables, with_row(row->removed ? statements->remove : statements->put, row), error);
}

bool tables_last_change(Tables *tables, int64_t *number, GError **error) {
    return database_number(tables->db, "SELECT max(id) FROM change", number, error);
}

bool tables_log_change(Tables *tables, const Row *row, GError **error) {
    uint32_t bound = 0;
    bind_text(tables->log, bound++, row ? table_name(row->table) : EVERYTHING);
    for (uint32_t i = 0; row && i < table_width(row->table); i++)
        if (table_identifies(row->table, i))
            bind_text(tables->log, bound++, row->values[i]);
    while (bound <= MOST_KEYS)
        bind_text(tables->log, bound++, "");
    return run(tables, tables->log, error);
}

static bool read_change(Tables *tables, RowSink sink, void *data, GError **error) {
    const char *kind = column_text(tables->changes, 0);
    if (g_strcmp0(kind, EVERYTHING) == 0)
        return tables_read_all(tables, sink, data, error);
    Row gone = {.removed = true};
    while (gone.table < TABLE_COUNT && g_strcmp0(kind, table_name(gone.table)) != 0)
        gone.table++;
    if (gone.table == TABLE_COUNT)
        return true;
    for (uint32_t i = 0, key = 1; i < table_width(gone.table); i++)
        if (table_identifies(gone.table, i))
            gone.values[i] = column_text(tables->changes, key++);
    sqlite3_stmt *find = with_row(tables->of[gone.table].find, &gone);
    return read_rows(tables, gone.table, find, &gone, sink, data, error);
}

bool tables_read_changes(Tables *tables, int64_t seen, RowSink sink, void *data, GError **error) {
    sqlite3_bind_int64(tables->changes, 1, seen);
    while (sqlite3_step(tables->changes) == SQLITE_ROW) {
        if (!read_change(tables, sink, data, error)) {
            sqlite3_reset(tables->changes);
            return false;
        }
    }
    return finish(tables, tables->changes, error);
}
