// A connection to a map file that is known to be a map of this version. Errors do not name the
// file.
#pragma once

#include <glib.h>
#include <sqlite3.h>
#include <stdbool.h>
#include <stdint.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(sqlite3, sqlite3_close)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sqlite3_stmt, sqlite3_finalize)

// The code of an error, which says what can be done about it.
typedef enum {
    FAULT_REFUSAL, // the file is not for this wend to use; `fail` gives this one
    FAULT_PASSING, // a lock, a permission or a lack of room
    FAULT_DAMAGE,
} Fault;

// These return false. The second takes an errno.
bool fail_with(Fault fault, GError **error, const char *format, ...) G_GNUC_PRINTF(3, 4);
bool fail_system(int code, GError **error);

// What SQLite adds to a file's name for the files that it keeps beside it. NULL-terminated.
extern const char *const DATABASE_COMPANIONS[];
// Deletes the file and its companions.
void database_remove(const char *path);
// `stem`, with a number after it if that is taken. The caller frees it.
char *unused_path(const char *stem);

// Makes an empty private file, and its folders, unless something is at `path` already.
bool database_touch(const char *path, bool *created, GError **error);

typedef enum {
    OPEN_ADOPTING = 1 << 0, // an empty file becomes an empty map
    OPEN_TO_WRITE = 1 << 1, // without this, a map that cannot be written is opened for reading
    OPEN_DAMAGED = 1 << 2,  // only to read what is left of it
} OpenFlag;

sqlite3 *database_open(const char *path, unsigned flags, GError **error);
// Until this call or a commit the file may yet be refused, so closing leaves alone any log that a
// killed process left.
void database_accept(sqlite3 *db);

// Whether the path now leads to another file, or to none.
bool database_has_moved(sqlite3 *db);

// Starts a transaction that will write. This and the next wait a few seconds for a lock.
bool database_begin_writing(sqlite3 *db, GError **error);
bool database_run(sqlite3 *db, const char *sql, GError **error);
// Commits, and tells the processes that watch the file.
bool database_commit(sqlite3 *db, GError **error);

bool database_prepare(sqlite3 *db, const char *sql, sqlite3_stmt **statement, GError **error);
// The answer to a query for one number.
bool database_number(sqlite3 *db, const char *sql, int64_t *number, GError **error);
// Says what the connection's last failure means, and returns false.
bool database_fail(sqlite3 *db, GError **error);
// Waits until the file is on the disk, which a new one is not when database_open returns.
void database_flush(sqlite3 *db);
