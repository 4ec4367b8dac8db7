#include "database.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "schema.h"
#include "wend/base/error.h"

#define READ_ONLY "the map is read-only"

enum {
    LOCK_WAIT_MS = 3000,
    // From SQLite's file format, section 1.3.
    HEADER_SIZE = 100,
    HEADER_APPLICATION_ID = 68,
};

static bool fail_system(int code, GError **error) {
    const char *text = g_strerror(code);
    return fail(error, "%c%s", g_ascii_tolower(text[0]), text + 1);
}

bool database_fail(sqlite3 *db, GError **error) {
    int system_code = sqlite3_system_errno(db);
    switch (sqlite3_errcode(db)) {
    case SQLITE_BUSY:
        return fail(error, "the map is locked by another program");
    case SQLITE_READONLY:
        return fail(error, READ_ONLY);
    case SQLITE_FULL:
        return fail(error, "the disk is full");
    case SQLITE_CANTOPEN:
    case SQLITE_IOERR:
        return system_code ? fail_system(system_code, error)
                           : fail(error, "%s", sqlite3_errmsg(db));
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
    case SQLITE_ERROR: // our SQL is fixed, so a table is not as it should be
        return fail(error, "the map is damaged (%s)", sqlite3_errmsg(db));
    default:
        return fail(error, "%s", sqlite3_errmsg(db));
    }
}

bool database_run(sqlite3 *db, const char *sql, GError **error) {
    return sqlite3_exec(db, sql, NULL, NULL, NULL) == SQLITE_OK || database_fail(db, error);
}

bool database_prepare(sqlite3 *db, const char *sql, sqlite3_stmt **statement, GError **error) {
    return sqlite3_prepare_v2(db, sql, -1, statement, NULL) == SQLITE_OK ||
           database_fail(db, error);
}

bool database_number(sqlite3 *db, const char *sql, int64_t *number, GError **error) {
    g_autoptr(sqlite3_stmt) query = NULL;
    if (!database_prepare(db, sql, &query, error))
        return false;
    if (sqlite3_step(query) != SQLITE_ROW)
        return database_fail(db, error);
    *number = sqlite3_column_int64(query, 0);
    return true;
}

static bool check_version(sqlite3 *db, GError **error) {
    int64_t version = 0;
    if (!database_number(db, "PRAGMA user_version", &version, error))
        return false;
    if (version > SCHEMA_VERSION)
        return fail(error, "the map comes from a newer wend (format %d; this wend reads format %d)",
                    (int)version, SCHEMA_VERSION);
    return version == SCHEMA_VERSION || fail(error, "the map is damaged (it has no version)");
}

bool database_begin_writing(sqlite3 *db, GError **error) {
    int moved = 0;
    sqlite3_file_control(db, "main", SQLITE_FCNTL_HAS_MOVED, &moved);
    if (moved)
        return fail(error, "the map file was moved or deleted");
    // The log lets readers and a writer work at once. If the switch fails, the next write tries it.
    sqlite3_exec(db, "PRAGMA journal_mode = WAL", NULL, NULL, NULL);
    // A newer wend may have upgraded the file since it was opened.
    return database_run(db, "PRAGMA synchronous = NORMAL; BEGIN IMMEDIATE", error) &&
           check_version(db, error);
}

bool database_commit(sqlite3 *db, GError **error) {
    if (!database_run(db, "COMMIT", error))
        return false;
    database_accept(db);
    // SQLite publishes a commit through shared memory, which no file monitor sees.
    utimensat(AT_FDCWD, sqlite3_db_filename(db, "main"), NULL, 0);
    return true;
}

bool database_touch(const char *path, bool *created, GError **error) {
    *created = false;
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return true;
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_mkdir_with_parents(folder, 0700) != 0)
        return fail_system(errno, error);
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (file < 0)
        return errno == EEXIST || fail_system(errno, error);
    close(file);
    *created = true;
    return true;
}

static bool create_tables(sqlite3 *db, GError **error) {
    int64_t tables = 0;
    if (!database_run(db, "BEGIN IMMEDIATE", error) ||
        !database_number(db, "SELECT count(*) FROM sqlite_schema", &tables, error))
        return false;
    if (tables > 0) // another process was first
        return database_run(db, "ROLLBACK", error);
    g_autofree char *sql =
        g_strdup_printf("%s PRAGMA application_id = %d; PRAGMA user_version = %d; COMMIT",
                        SCHEMA_TABLES, SCHEMA_APPLICATION_ID, SCHEMA_VERSION);
    return database_run(db, sql, error);
}

// Empty tables are not worth making the first screen wait for the disk. The journal still guards
// against a crash of the program, and the file is synced before any room is written.
static bool create_tables_unsynced(sqlite3 *db, GError **error) {
    return database_run(db, "PRAGMA synchronous = OFF", error) && create_tables(db, error) &&
           database_run(db, "PRAGMA synchronous = FULL", error);
}

// SQLite's own handle, because closing one of ours would drop the process's locks on the file.
static sqlite3_file *file_of(sqlite3 *db) {
    sqlite3_file *file = NULL;
    sqlite3_file_control(db, "main", SQLITE_FCNTL_FILE_POINTER, &file);
    return file;
}

void database_flush(sqlite3 *db) {
    sqlite3_file *file = file_of(db);
    file->pMethods->xSync(file, SQLITE_SYNC_NORMAL);
}

// Reads the header itself, as any query could have SQLite recover a stranger's journal.
static bool check_header(sqlite3 *db, GError **error) {
    sqlite3_file *file = file_of(db);
    char header[HEADER_SIZE] = {0};
    file->pMethods->xRead(file, header, sizeof header, 0);
    uint32_t application;
    memcpy(&application, header + HEADER_APPLICATION_ID, sizeof application);
    if (memcmp(header, "SQLite format 3", sizeof "SQLite format 3") != 0)
        return fail(error, "not a wend map; `wend map import` reads other kinds of map");
    return GUINT32_FROM_BE(application) == SCHEMA_APPLICATION_ID ||
           fail(error, "not a wend map, but another program's database");
}

static bool has_log(const char *path) {
    g_autofree char *real = realpath(path, NULL);
    g_autofree char *log = g_strconcat(real ? real : path, "-wal", NULL);
    struct stat status;
    return stat(log, &status) == 0 && status.st_size > 0;
}

// Every path goes in as a URI, so that none is taken for ":memory:" or for a URI itself. Sets *db
// even when it fails. A `frozen` connection only reads, and takes no locks.
static bool connect_to(const char *path, bool frozen, bool empty, sqlite3 **db, GError **error) {
    g_autofree char *escaped = g_uri_escape_string(path, NULL, false);
    g_autofree char *uri = g_strconcat("file:", g_path_is_absolute(path) ? "" : "./", escaped,
                                       frozen ? "?immutable=1" : "", NULL);
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX;
    if (sqlite3_open_v2(uri, db, flags, NULL) != SQLITE_OK)
        return database_fail(*db, error);
    sqlite3_busy_timeout(*db, LOCK_WAIT_MS);
    // Maps are passed around, and nothing in one may run.
    sqlite3_db_config(*db, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, NULL);
    sqlite3_db_config(*db, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, NULL);
    sqlite3_db_config(*db, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
    sqlite3_db_config(*db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, has_log(path), NULL);
    return (!empty || create_tables_unsynced(*db, error)) && check_header(*db, error) &&
           check_version(*db, error);
}

static bool check_file(const char *path, bool adopt_empty, bool *empty, GError **error) {
    struct stat status;
    if (stat(path, &status) != 0)
        return fail_system(errno, error);
    if (!S_ISREG(status.st_mode))
        return fail(error, "not a wend map, nor an ordinary file");
    *empty = status.st_size == 0;
    return !*empty || adopt_empty || fail(error, "not a wend map, but an empty file");
}

sqlite3 *database_open(const char *path, unsigned flags, GError **error) {
    bool empty = false;
    if (!check_file(path, flags & OPEN_ADOPTING, &empty, error))
        return NULL;
    bool writable = access(path, W_OK) == 0;
    if (!writable && flags & OPEN_TO_WRITE) {
        fail(error, READ_ONLY);
        return NULL;
    }
    // Even to read, SQLite makes files beside the map. That fails in a read-only folder or on a
    // full disk, and beside a read-only map they would stay and keep it read-only for good. With no
    // log the map is all in its one file, which can then be read without them.
    bool may_freeze = !(flags & OPEN_TO_WRITE) && !empty && !has_log(path);
    g_autoptr(sqlite3) db = NULL;
    if (connect_to(path, may_freeze && !writable, empty, &db, error))
        return g_steal_pointer(&db);
    int code = sqlite3_errcode(db);
    if (!may_freeze || (code != SQLITE_READONLY && code != SQLITE_CANTOPEN && code != SQLITE_IOERR))
        return NULL;
    g_clear_error(error);
    g_clear_pointer(&db, sqlite3_close);
    return connect_to(path, true, false, &db, error) ? g_steal_pointer(&db) : NULL;
}

void database_accept(sqlite3 *db) {
    sqlite3_db_config(db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, NULL);
}
