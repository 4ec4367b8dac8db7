#include "migrate.h"

#include <glib/gstdio.h>

// SQLite cannot copy through a connection that is writing, so a second one reads.
static bool copy_into(const char *path, const char *backup, GError **error) {
    g_autoptr(sqlite3) source = NULL;
    g_autoptr(sqlite3_stmt) copy = NULL;
    if (sqlite3_open_v2(path, &source, SQLITE_OPEN_READONLY, NULL) != SQLITE_OK)
        return database_fail(source, error);
    if (!database_prepare(source, "VACUUM INTO ?", &copy, error))
        return false;
    sqlite3_bind_text(copy, 1, backup, -1, SQLITE_STATIC);
    return sqlite3_step(copy) == SQLITE_DONE || database_fail(source, error);
}

static bool back_up(sqlite3 *db, int64_t version, GError **error) {
    const char *path = sqlite3_db_filename(db, "main");
    g_autofree char *stem = g_strdup_printf("%s.format-%d", path, (int)version);
    g_autofree char *backup = unused_path(stem);
    bool created;
    if (database_touch(backup, &created, error) && copy_into(path, backup, error))
        return true;
    if (created)
        g_unlink(backup);
    return false;
}

static bool run_steps(sqlite3 *db, const char *const *steps, GError **error) {
    const int64_t latest = 1 + g_strv_length((char **)steps);
    int64_t version = 0;
    // Read under the lock, as another process may have been first.
    if (!database_number(db, "PRAGMA user_version", &version, error))
        return false;
    if (version >= latest)
        return true;
    if (!back_up(db, version, error))
        return false;
    for (; version < latest; version++)
        if (!database_run(db, steps[version - 1], error))
            return false;
    g_autofree char *stamp = g_strdup_printf("PRAGMA user_version = %d", (int)latest);
    return database_run(db, stamp, error);
}

bool migrate(sqlite3 *db, const char *const *steps, GError **error) {
    g_autoptr(GError) cause = NULL;
    if (database_run(db, "BEGIN IMMEDIATE", &cause) && run_steps(db, steps, &cause) &&
        database_commit(db, &cause))
        return true;
    database_run(db, "ROLLBACK", NULL);
    // Not passed on as damage, which would be repaired as if the format were today's.
    return fail_with(cause->code == FAULT_PASSING ? FAULT_PASSING : FAULT_REFUSAL, error,
                     "the map cannot be upgraded, and is as it was: %s", cause->message);
}
