#include "whole.h"

#include <string.h>

#include "wend/map/changes.h"
#include "wend/store/store.h"

bool fail_in_file(const char *path, GError **error) {
    g_prefix_error(error, "%s: ", path);
    return false;
}

static bool apply(const Row *row, void *codec, GError **error) {
    return row_apply(codec, row, error);
}

Map *load_map(Tables *tables, int64_t *seen, GError **error) {
    sqlite3 *db = tables_database(tables);
    g_autoptr(Map) map = map_new();
    g_autoptr(RowCodec) codec = row_codec_new(map);
    map_set_loading(map, true);
    if (!database_run(db, "BEGIN", error) || !tables_last_change(tables, seen, error) ||
        !tables_read_all(tables, apply, codec, error) || !database_run(db, "COMMIT", error))
        return NULL;
    map_set_loading(map, false);
    return g_steal_pointer(&map);
}

Map *store_load(const char *path, GError **error) {
    g_autoptr(Tables) tables = tables_open(path, 0, error);
    int64_t seen;
    Map *map = tables ? load_map(tables, &seen, error) : NULL;
    if (!map)
        fail_in_file(path, error);
    return map;
}

bool verify(sqlite3 *db, GError **error) {
    g_autoptr(sqlite3_stmt) check = NULL;
    if (!database_prepare(db, "PRAGMA integrity_check(1)", &check, error))
        return false;
    if (sqlite3_step(check) != SQLITE_ROW)
        return database_fail(db, error);
    const char *finding = (const char *)sqlite3_column_text(check, 0);
    return strcmp(finding, "ok") == 0 ||
           fail_with(FAULT_DAMAGE, error, "the map is damaged (%s)", finding);
}

bool store_verify(const char *path, GError **error) {
    g_autoptr(sqlite3) db = database_open(path, 0, error);
    return (db && verify(db, error)) || fail_in_file(path, error);
}

bool write_row(const Row *row, void *tables, GError **error) {
    return tables_write(tables, row, error);
}

bool write_logged_row(const Row *row, void *tables, GError **error) {
    return tables_write(tables, row, error) && tables_log_change(tables, row, error);
}

bool each_row(const Map *map, RowSink sink, void *data, GError **error) {
    g_autoptr(RowCodec) codec = row_codec_new((Map *)map); // making rows changes nothing
    for (RoomId id = NO_ROOM + 1; id < map_id_limit(map); id++)
        if (map_room(map, id) && !sink(row_of_room(codec, id), data, error))
            return false;
    g_autoptr(GPtrArray) records = g_ptr_array_new();
    for (RecordKind kind = 0; kind < RECORD_KIND_COUNT; kind++)
        map_records(map, kind, records);
    for (guint i = 0; i < records->len; i++)
        if (!sink(row_of_record(codec, records->pdata[i]), data, error))
            return false;
    g_autoptr(GPtrArray) grids = g_ptr_array_new();
    map_grid_names(map, grids);
    for (guint i = 0; i < grids->len; i++)
        if (!sink(row_of_grid(codec, grids->pdata[i]), data, error))
            return false;
    return true;
}

typedef struct {
    Tables *tables;
    bool each_logged;
    size_t *written;
} Importer;

static bool import_row(const Row *row, void *data, GError **error) {
    const Importer *importer = data;
    if (importer->written)
        __atomic_store_n(importer->written, *importer->written + 1, __ATOMIC_RELAXED);
    return (importer->each_logged ? write_logged_row : write_row)(row, importer->tables, error);
}

// Through the write-ahead log, every page of a new file would be written twice.
static bool begin_import(sqlite3 *db, bool is_new, GError **error) {
    return is_new ? database_run(db, "BEGIN IMMEDIATE", error)
                  : verify(db, error) && database_begin_writing(db, error);
}

static bool import(const char *path, const Map *map, bool is_new, Importer importer,
                   GError **error) {
    g_autoptr(Tables) tables = tables_open(path, OPEN_ADOPTING | OPEN_TO_WRITE, error);
    if (!tables)
        return false;
    sqlite3 *db = tables_database(tables);
    int64_t rooms = 0;
    if (!begin_import(db, is_new, error) ||
        !database_number(db, "SELECT count(*) FROM room", &rooms, error))
        return false;
    // When most of the map is new, other processes may as well read all of it.
    importer.tables = tables;
    importer.each_logged = map_room_count(map) < rooms;
    return each_row(map, import_row, &importer, error) &&
           (importer.each_logged || tables_log_change(tables, NULL, error)) &&
           database_commit(db, error);
}

bool store_import(const char *path, const Map *map, size_t *written, GError **error) {
    bool created;
    Importer importer = {0};
    importer.written = written;
    if (database_touch(path, &created, error) && import(path, map, created, importer, error))
        return true;
    if (created)
        database_remove(path);
    return fail_in_file(path, error);
}
