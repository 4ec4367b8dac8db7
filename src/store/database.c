#include "database.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "migrate.h"
#include "schema.h"
#include "wend/base/error.h"

#define READ_ONLY "the map is read-only"
#define DISK_FULL "the disk is full"

enum {
    LOCK_WAIT_MS = 3000,
    // From SQLite's file format, section 1.3.
    HEADER_SIZE = 100,
    HEADER_VERSION = 60,
    HEADER_APPLICATION_ID = 68,
};

const char *const DATABASE_COMPANIONS[] = {"-journal", "-wal", "-shm", NULL};

bool fail_with(Fault fault, GError **error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(WEND_ERROR, (int)fault, format, arguments));
    va_end(arguments);
    return false;
}

bool fail_system(int code, GError **error) {
    if (code == ENOSPC)
        return fail_with(FAULT_PASSING, error, DISK_FULL);
    const bool is_bad_path =
        code == ENOTDIR || code == ENOENT || code == ELOOP || code == ENAMETOOLONG;
    const char *text = g_strerror(code);
    return fail_with(is_bad_path ? FAULT_REFUSAL : FAULT_PASSING, error, "%c%s",
                     g_ascii_tolower(text[0]), text + 1);
}

bool database_fail(sqlite3 *db, GError **error) {
    int system_code = sqlite3_system_errno(db);
    switch (sqlite3_errcode(db)) {
    case SQLITE_BUSY:
        return fail_with(FAULT_PASSING, error, "the map is locked by another program");
    case SQLITE_READONLY:
        return fail_with(FAULT_PASSING, error, READ_ONLY);
    case SQLITE_FULL:
        return fail_with(FAULT_PASSING, error, DISK_FULL);
    case SQLITE_CANTOPEN:
    case SQLITE_IOERR:
        return system_code && system_code != ENOENT
                   ? fail_system(system_code, error)
                   : fail_with(FAULT_PASSING, error, "%s", sqlite3_errmsg(db));
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
    case SQLITE_ERROR: // our SQL is fixed, so a table is not as it should be
        return fail_with(FAULT_DAMAGE, error, "the map is damaged (%s)", sqlite3_errmsg(db));
    default:
        return fail_with(FAULT_PASSING, error, "%s", sqlite3_errmsg(db));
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

static bool check_not_newer(int64_t version, GError **error) {
    return version <= SCHEMA_VERSION ||
           fail(error, "the map comes from a newer wend (format %d; this wend reads format %d)",
                (int)version, SCHEMA_VERSION);
}

static bool read_version(sqlite3 *db, int64_t *version, GError **error) {
    return database_number(db, "PRAGMA user_version", version, error) &&
           check_not_newer(*version, error) &&
           (*version > 0 ||
            fail_with(FAULT_DAMAGE, error, "the map is damaged (it has no version)"));
}

bool database_has_moved(sqlite3 *db) {
    int moved = 0;
    sqlite3_file_control(db, "main", SQLITE_FCNTL_HAS_MOVED, &moved);
    return moved;
}

bool database_begin_writing(sqlite3 *db, GError **error) {
    if (database_has_moved(db))
        return fail(error, "the map file was moved or deleted");
    // The log lets readers and a writer work at once. If the switch fails, the next write tries it.
    sqlite3_exec(db, "PRAGMA journal_mode = WAL", NULL, NULL, NULL);
    // A newer wend may have upgraded the file since it was opened.
    int64_t version = 0;
    return database_run(db, "PRAGMA synchronous = NORMAL; BEGIN IMMEDIATE", error) &&
           read_version(db, &version, error);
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

void database_remove(const char *path) {
    unlink(path);
    for (const char *const *suffix = DATABASE_COMPANIONS; *suffix; suffix++) {
        g_autofree char *companion = g_strconcat(path, *suffix, NULL);
        unlink(companion);
    }
}

char *unused_path(const char *stem) {
    char *path = g_strdup(stem);
    for (unsigned number = 2; g_file_test(path, G_FILE_TEST_EXISTS); number++) {
        g_free(path);
        path = g_strdup_printf("%s.%u", stem, number);
    }
    return path;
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

static int32_t header_number(const char *header, size_t offset) {
    int32_t number;
    memcpy(&number, header + offset, sizeof number);
    return GINT32_FROM_BE(number);
}

// Reads the header itself, as any query could have SQLite recover a stranger's journal.
static bool check_header(sqlite3 *db, GError **error) {
    sqlite3_file *file = file_of(db);
    char header[HEADER_SIZE] = {0};
    file->pMethods->xRead(file, header, sizeof header, 0);
    if (memcmp(header, "SQLite format 3", sizeof "SQLite format 3") != 0)
        return fail(error, "not a wend map; `wend map import` reads other kinds of map");
    if (header_number(header, HEADER_APPLICATION_ID) != SCHEMA_APPLICATION_ID)
        return fail(error, "not a wend map, but another program's database");
    return check_not_newer(header_number(header, HEADER_VERSION), error);
}

static bool has_companion(const char *path, const char *suffix) {
    g_autofree char *real = realpath(path, NULL);
    g_autofree char *companion = g_strconcat(real ? real : path, suffix, NULL);
    struct stat status;
    return stat(companion, &status) == 0 && status.st_size > 0;
}

// Whether part of the map may be outside its one file.
static bool has_log(const char *path) {
    return has_companion(path, "-wal") || has_companion(path, "-journal");
}

static bool make_current(sqlite3 *db, GError **error) {
    int64_t version = 0;
    return read_version(db, &version, error) &&
           (version == SCHEMA_VERSION || migrate(db, SCHEMA_MIGRATIONS, error));
}

// With this switch SQLite reads on in a file that is cut short or has a bad schema.
static bool tolerate_damage(sqlite3 *db, GError **error) {
    sqlite3_db_config(db, SQLITE_DBCONFIG_WRITABLE_SCHEMA, 1, NULL);
    int64_t version = 0;
    g_autoptr(GError) failure = NULL;
    if (read_version(db, &version, &failure) || failure->code == FAULT_DAMAGE)
        return true;
    g_propagate_error(error, g_steal_pointer(&failure));
    return false;
}

// Every path goes in as a URI, so that none is taken for ":memory:" or for a URI itself. Sets *db
// even when it fails. A `frozen` connection only reads, and takes no locks.
static bool connect_to(const char *path, unsigned purpose, bool frozen, bool empty, sqlite3 **db,
                       GError **error) {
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
           (purpose & OPEN_DAMAGED ? tolerate_damage : make_current)(*db, error);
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
        fail_with(FAULT_PASSING, error, READ_ONLY);
        return NULL;
    }
    // Even to read, SQLite makes files beside the map. That fails in a read-only folder or on a
    // full disk, and beside a read-only map they would stay and keep it read-only for good. With no
    // log the map is all in its one file, which can then be read without them, or under a lock.
    bool may_freeze = !(flags & OPEN_TO_WRITE) && !empty && !has_log(path);
    g_autoptr(sqlite3) db = NULL;
    if (connect_to(path, flags, may_freeze && !writable, empty, &db, error))
        return g_steal_pointer(&db);
    int code = sqlite3_errcode(db);
    if (!may_freeze || (code != SQLITE_READONLY && code != SQLITE_CANTOPEN &&
                        code != SQLITE_IOERR && code != SQLITE_BUSY))
        return NULL;
    g_clear_error(error);
    g_clear_pointer(&db, sqlite3_close);
    return connect_to(path, flags, true, false, &db, error) ? g_steal_pointer(&db) : NULL;
}

void database_accept(sqlite3 *db) {
    sqlite3_db_config(db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, NULL);
}
