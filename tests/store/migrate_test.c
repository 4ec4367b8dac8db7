#include "../../src/store/migrate.h"
#include "scratch.h"

static int64_t number_in(const char *path, const char *sql) {
    g_autoptr(sqlite3) db = run_sql(path, "");
    int64_t number = -1;
    database_number(db, sql, &number, NULL);
    return number;
}

// Its one room is in the log alone, as after a crash.
static sqlite3 *first_format(const char *path) {
    g_autoptr(Map) empty = map_new();
    g_assert_true(store_import(path, empty, NULL, NULL));
    return run_sql(path, "PRAGMA user_version = 1; INSERT INTO room (key, x) VALUES ('a', 3)");
}

static const char ADD[] = "ALTER TABLE room ADD COLUMN size";
static const char FILL[] = "UPDATE room SET size = coalesce(size, 0) + x";

TEST(migrate, runs_each_missing_step_once_after_a_backup) {
    g_auto(Scratch) path = scratch_new();
    g_autoptr(sqlite3) db = first_format(path);
    g_assert_true(migrate(db, (const char *[]){ADD, FILL, NULL}, NULL));
    g_assert_true(migrate(db, (const char *[]){ADD, FILL, NULL}, NULL));
    g_assert_cmpint(number_in(path, "SELECT size FROM room"), ==, 3);
    g_assert_true(migrate(db, (const char *[]){ADD, FILL, FILL, NULL}, NULL));
    g_assert_cmpint(number_in(path, "SELECT size FROM room"), ==, 6);
    g_assert_cmpint(number_in(path, "PRAGMA user_version"), ==, 4);

    g_autofree char *first = g_strconcat(path, ".format-1", NULL);
    g_autofree char *third = g_strconcat(path, ".format-3", NULL);
    g_assert_cmpint(number_in(first, "PRAGMA user_version"), ==, 1);
    g_assert_cmpint(number_in(first, "SELECT x FROM room"), ==, 3);
    g_assert_cmpint(number_in(third, "SELECT size FROM room"), ==, 3);
    GStatBuf status;
    g_stat(first, &status);
    g_assert_cmpint(status.st_mode & 0777, ==, 0600);
}

static void assert_not_migrated(const char *path, const char *last_step) {
    g_autoptr(sqlite3) db = first_format(path);
    g_autoptr(GError) error = NULL;
    g_assert_false(migrate(db, (const char *[]){"DELETE FROM room", last_step, NULL}, &error));
    g_assert_cmpint(error->code, !=, FAULT_DAMAGE);
    g_assert_true(sqlite3_get_autocommit(db));
    g_assert_cmpint(number_in(path, "PRAGMA user_version"), ==, 1);
    g_assert_cmpint(number_in(path, "SELECT count(*) FROM room"), ==, 1);
}

TEST(migrate, undoes_all_steps_if_one_fails) {
    g_auto(Scratch) path = scratch_new();
    assert_not_migrated(path, "DROP TABLE absent");
}

TEST(migrate, does_nothing_without_a_backup) {
    g_auto(Scratch) path = scratch_new();
    g_autofree char *backup = g_strconcat(path, ".format-1", NULL);
    g_assert_cmpint(symlink("no/such/folder", backup), ==, 0);
    assert_not_migrated(path, ADD);
}
