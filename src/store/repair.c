#include "repair.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <unistd.h>

#include "wend/map/changes.h"

// After so many rowids in a row that lead to nothing readable, the strides double.
#define PATIENT_PROBES 4096

typedef void (*Visit)(sqlite3_stmt *row, void *data);

// A scan ends at the first bad page, so it is begun again a little further on each time.
static void scan_past_damage(sqlite3 *db, const char *table, uint32_t width, Visit visit,
                             void *data) {
    g_autofree char *sql = g_strdup_printf("SELECT *, rowid FROM %s WHERE rowid > ?", table);
    g_autoptr(sqlite3_stmt) scan = NULL;
    if (!database_prepare(db, sql, &scan, NULL) || sqlite3_column_count(scan) <= (int)width)
        return;
    int64_t after = 0;
    for (int64_t misses = 0; misses < PATIENT_PROBES + 32 && after < INT64_MAX / 2; misses++) {
        sqlite3_bind_int64(scan, 1, after);
        while (sqlite3_step(scan) == SQLITE_ROW) {
            const int64_t rowid = sqlite3_column_int64(scan, sqlite3_column_count(scan) - 1);
            if (rowid <= after)
                continue;
            after = rowid;
            misses = 0;
            visit(scan, data);
        }
        if (sqlite3_reset(scan) == SQLITE_OK)
            return;
        after = MIN(after, INT64_MAX / 2) + ((int64_t)1 << MAX(0, misses - PATIENT_PROBES));
    }
}

typedef struct {
    RowCodec *codec;
    Table table;
} Destination;

static void take_row(sqlite3_stmt *query, void *data) {
    const Destination *destination = data;
    Row row = {.table = destination->table};
    if (tables_read_columns(query, &row, NULL))
        row_apply(destination->codec, &row, NULL);
    g_clear_pointer(&row.grid, grid_free);
}

static Map *read_past_damage(sqlite3 *db) {
    Map *map = map_new();
    g_autoptr(RowCodec) codec = row_codec_new(map);
    map_set_loading(map, true);
    for (Table table = TABLE_COUNT; table-- > 0;)
        scan_past_damage(db, table_name(table), table_width(table), take_row,
                         &(Destination){codec, table});
    map_set_loading(map, false);
    return map;
}

Map *salvage_map(const char *path, GError **error) {
    g_autoptr(sqlite3) db = database_open(path, OPEN_DAMAGED, error);
    return db ? read_past_damage(db) : NULL;
}

enum {
    VARIABLE_COLUMNS = 3
};

static void take_variable(sqlite3_stmt *query, void *put) {
    for (int i = 0; i < VARIABLE_COLUMNS; i++)
        sqlite3_bind_value(put, i + 1, sqlite3_column_value(query, i));
    sqlite3_step(put);
    sqlite3_reset(put);
}

static bool copy_readable(const char *path, const char *fresh, GError **error) {
    bool created;
    g_autoptr(Tables) tables = database_touch(fresh, &created, error)
                                   ? tables_open(fresh, OPEN_ADOPTING | OPEN_TO_WRITE, error)
                                   : NULL;
    g_autoptr(sqlite3) damaged = tables ? database_open(path, OPEN_DAMAGED, error) : NULL;
    if (!damaged)
        return false;
    sqlite3 *db = tables_database(tables);
    g_autoptr(Map) map = read_past_damage(damaged);
    g_autoptr(sqlite3_stmt) put = NULL;
    // Numbered by the clock, the change is news to every process that has read the old file.
    g_autofree char *announce = g_strdup_printf(
        "INSERT INTO change VALUES (%" G_GINT64_FORMAT ", '*', '', '', '')", g_get_real_time());
    if (!database_run(db, "BEGIN", error) || !each_row(map, write_row, tables, error) ||
        !database_run(db, announce, error) ||
        !database_prepare(db, "INSERT OR IGNORE INTO world_variable VALUES (?, ?, ?)", &put, error))
        return false;
    scan_past_damage(damaged, "world_variable", VARIABLE_COLUMNS, take_variable, put);
    return database_commit(db, error);
}

// There is a map at `path` throughout, and the old log never meets the new file.
static bool swap_in(const char *path, const char *fresh, const char *kept, GError **error) {
    GStatBuf old;
    if (g_stat(path, &old) != 0 || g_chmod(fresh, old.st_mode & 0777) != 0 || link(path, kept) != 0)
        return fail_system(errno, error);
    for (const char *const *suffix = DATABASE_COMPANIONS; *suffix; suffix++) {
        g_autofree char *from = g_strconcat(path, *suffix, NULL);
        g_autofree char *to = g_strconcat(kept, *suffix, NULL);
        if (g_rename(from, to) != 0 && errno != ENOENT)
            return fail_system(errno, error);
    }
    return g_rename(fresh, path) == 0 || fail_system(errno, error);
}

static bool check_whole(const char *path, GError **error) {
    g_autoptr(Tables) tables = tables_open(path, OPEN_ADOPTING | OPEN_TO_WRITE, error);
    int64_t seen;
    g_autoptr(Map) map = tables ? load_map(tables, &seen, error) : NULL;
    return map && verify(tables_database(tables), error);
}

static bool repair_if_damaged(const char *path, const GError *damage, char **report,
                              GError **error) {
    g_autoptr(GError) finding = NULL;
    if (check_whole(path, &finding))
        return true;
    if (finding->code != FAULT_DAMAGE) {
        g_propagate_error(error, g_steal_pointer(&finding));
        return false;
    }
    g_autofree char *fresh = g_strconcat(path, "-repair", NULL);
    g_autofree char *stem = g_strconcat(path, ".damaged", NULL);
    g_autofree char *aside = unused_path(stem);
    database_remove(fresh);
    const bool done = copy_readable(path, fresh, error) && swap_in(path, fresh, aside, error);
    database_remove(fresh);
    if (done)
        *report = g_strdup_printf(
            "%s; all that could be read is now in a new file, and the old one is kept as %s",
            damage->message, aside);
    return done;
}

bool repair(const char *path, const GError *damage, char **report, GError **error) {
    g_autofree char *folder = g_path_get_dirname(path);
    const int lock = open(folder, O_RDONLY | O_CLOEXEC);
    if (lock < 0)
        return fail_system(errno, error);
    flock(lock, LOCK_EX);
    const bool sound = repair_if_damaged(path, damage, report, error);
    close(lock);
    if (!sound)
        g_prefix_error(error, "%s, and is not yet repaired: ", damage->message);
    return sound;
}
