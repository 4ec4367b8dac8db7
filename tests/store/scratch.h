#pragma once

#include <glib/gstdio.h>
#include <sqlite3.h>

#include "../support/test.h"
#include "wend/store/store.h"

// The path of a map in a folder of its own, which goes with it.
typedef char *Scratch;

static inline Scratch scratch_new(void) {
    g_autofree char *folder = g_dir_make_tmp("wend-store-XXXXXX", NULL);
    return g_build_filename(folder, "my map?.db", NULL);
}

static inline void scratch_free(Scratch path) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
    for (const char *name; (name = g_dir_read_name(files));) {
        g_autofree char *file = g_build_filename(folder, name, NULL);
        g_unlink(file);
    }
    g_rmdir(folder);
    g_free(path);
}

G_DEFINE_AUTO_CLEANUP_FREE_FUNC(Scratch, scratch_free, NULL)

static inline sqlite3 *run_sql(const char *path, const char *sql) {
    sqlite3 *db;
    sqlite3_open(path, &db);
    sqlite3_busy_timeout(db, 60000);
    g_assert_cmpint(sqlite3_exec(db, sql, NULL, NULL, NULL), ==, SQLITE_OK);
    return db;
}
