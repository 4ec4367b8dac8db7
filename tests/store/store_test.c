#include <glib/gstdio.h>
#include <signal.h>
#include <sqlite3.h>
#include <sys/resource.h>
#include <unistd.h>

#include "scratch.h"
#include "wend/map/record.h"
#include "wend/store/store.h"

typedef struct {
    Store *store;
    Map *map;
    char failure[300];
    int failures, recoveries, changes;
} Player;

static void on_failed(const char *message, void *data) {
    Player *player = data;
    g_strlcpy(player->failure, message, sizeof player->failure);
    player->failures++;
}

static void on_recovered(void *data) {
    ((Player *)data)->recoveries++;
}

static void on_changed(void *data) {
    ((Player *)data)->changes++;
}

static void join(Player *player, const char *path) {
    g_autoptr(GError) error = NULL;
    *player = (Player){store_open(path, &error)};
    g_assert_no_error(error);
    player->map = store_map(player->store);
    store_attach(player->store, NULL,
                 &(StoreListener){on_failed, on_recovered, on_changed, player});
}

static void leave(Player *player) {
    g_assert_true(store_close(player->store, NULL));
}

#define RUN_UNTIL(condition)                                                                       \
    while (!(condition))                                                                           \
    g_main_context_iteration(NULL, true)

static const Room *room_of(const Map *map, const char *key) {
    return map_room(map, map_find_id(map, key));
}

static void add_room(Map *map, const char *key) {
    map_put_room(map, &(Room){key, "Hall"});
}

static void add_exit(Map *map, const char *from, const char *command, const char *to) {
    Exit exit = {map_way(map, &(Way){command, .cost = 1}), map_id(map, to)};
    map_put_exit(map, map_id(map, from), room_of(map, from)->exit_count, exit);
}

static bool file_has_room(const char *path, const char *key) {
    g_autoptr(Map) map = store_load(path, NULL);
    return room_of(map, key) != NULL;
}

TEST(store, keeps_all_of_a_room_in_a_private_file) {
    g_auto(Scratch) path = scratch_new();
    Player player;
    join(&player, path);
    Way way = {"n", "open;gate", {&(Tag){"key", 2, true}, 1}, 7, WAY_DOOR | WAY_STALE};
    Exit exit = {map_way(player.map, &way), NO_ROOM};
    RoomDetails details = {"It's \"dark\"", "note", "g1", &(Datum){"k", "v"}, 1, true, -4, 0, 90};
    map_put_room(player.map, &(Room){"007", "客栈", "town", &exit, 1,
                                     .tags = {&(Tag){"safe", 1}, 1}, .details = &details});
    leave(&player);

    join(&player, path);
    const Room *room = room_of(player.map, "007");
    g_assert_cmpstr(room->name, ==, "客栈");
    g_assert_cmpstr(room->group, ==, "town");
    g_assert_cmpstr(room->tags.items[0].key, ==, "safe");
    g_assert_true(room->exits[0].way == map_way(player.map, &way));
    g_assert_cmpuint(room->exits[0].to, ==, NO_ROOM);
    g_assert_cmpstr(room->details->description, ==, details.description);
    g_assert_cmpstr(room->details->note, ==, "note");
    g_assert_cmpstr(room->details->game_id, ==, "g1");
    g_assert_cmpstr(room->details->data[0].value, ==, "v");
    g_assert_true(room->details->placed && room->details->x == -4 && room->details->z == 90);
    leave(&player);
    GStatBuf status;
    g_stat(path, &status);
    g_assert_cmpint(status.st_mode & 0777, ==, 0600);
}

TEST(store, shares_additions_and_removals) {
    g_auto(Scratch) path = scratch_new();
    Player a, b;
    join(&a, path);
    join(&b, path);
    add_room(a.map, "inn");
    Record seen = {RECORD_SNAPSHOT, map_id(a.map, "inn"), .type = "look", .value = "x", .count = 2};
    map_put_record(a.map, &seen);
    RUN_UNTIL(room_of(b.map, "inn") && map_record_count(b.map, RECORD_SNAPSHOT));

    seen.room = map_id(b.map, "inn");
    g_assert_cmpint(map_record(b.map, &seen)->count, ==, 2);
    g_assert_cmpint(a.changes, ==, 0);
    map_remove_record(b.map, &seen);
    map_remove_room(b.map, seen.room);
    RUN_UNTIL(!room_of(a.map, "inn") && !map_record_count(a.map, RECORD_SNAPSHOT));
    g_assert_cmpint(a.changes, >, 0);
    leave(&a);
    leave(&b);
    g_assert_false(file_has_room(path, "inn"));
}

TEST(store, sees_imports_large_and_small) {
    g_auto(Scratch) path = scratch_new();
    Player player;
    join(&player, path);
    for (uint32_t count = 2000, total = 0; count > 0; count /= 1000) {
        g_autoptr(Map) more = map_new();
        for (uint32_t i = 0; i < count; i++) {
            g_autofree char *key = g_strdup_printf("%u", ++total);
            add_room(more, key);
        }
        g_assert_true(store_import(path, more, NULL, NULL));
        RUN_UNTIL(map_room_count(player.map) == total);
    }
    leave(&player);
}

TEST(store, keeps_both_links_of_a_room_changed_twice_at_once) {
    g_auto(Scratch) path = scratch_new();
    Player a, b;
    join(&a, path);
    add_room(a.map, "square");
    g_assert_true(store_sync(a.store, NULL));
    join(&b, path);
    add_exit(a.map, "square", "e", "inn");
    add_exit(b.map, "square", "w", "well");
    RUN_UNTIL(room_of(a.map, "square")->exit_count == 2 &&
              room_of(b.map, "square")->exit_count == 2);
    leave(&a);
    leave(&b);
    g_autoptr(Map) map = store_load(path, NULL);
    g_assert_cmpuint(room_of(map, "square")->exit_count, ==, 2);
}

TEST(store, never_gives_one_key_twice) {
    g_auto(Scratch) path = scratch_new();
    g_autoptr(Map) known = map_new();
    add_room(known, "40");
    g_assert_true(store_import(path, known, NULL, NULL));
    Player players[2];
    join(&players[0], path);
    join(&players[1], path);
    for (int i = 0; i < 10; i++) {
        Map *map = players[i % 2].map;
        g_autofree char *expected = g_strdup_printf("%d", 41 + i);
        g_assert_cmpstr(map_key(map, map_fresh_id(map)), ==, expected);
    }
    leave(&players[0]);
    leave(&players[1]);
}

static void assert_recovers(Player *player, const char *path) {
    add_room(player->map, "later");
    RUN_UNTIL(player->recoveries == 1);
    g_assert_true(store_sync(player->store, NULL));
    g_assert_true(file_has_room(path, "first") && file_has_room(path, "later"));
    leave(player);
}

TEST(store, outlasts_a_lock) {
    g_auto(Scratch) path = scratch_new();
    Player player;
    join(&player, path);
    sqlite3 *other = run_sql(path, "BEGIN IMMEDIATE");
    add_room(player.map, "first");
    RUN_UNTIL(player.failures);
    g_assert_true(g_pattern_match_simple("cannot save *locked*", player.failure));
    sqlite3_close(other);
    assert_recovers(&player, path);
}

TEST(store, outlasts_a_disk_that_takes_no_more) {
    g_auto(Scratch) path = scratch_new();
    Player player;
    join(&player, path);
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){1000, usual.rlim_max});
    add_room(player.map, "first");
    RUN_UNTIL(player.failures);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_recovers(&player, path);
}

static void play_on_read_only_map(void) {
    g_auto(Scratch) path = scratch_new();
    g_autoptr(Map) known = map_new();
    add_room(known, "known");
    g_assert_true(store_import(path, known, NULL, NULL));
    g_chmod(path, 0400);
    Player player;
    join(&player, path);
    g_assert_nonnull(room_of(player.map, "known"));
    add_room(player.map, "first");
    RUN_UNTIL(player.failures);
    g_assert_true(g_pattern_match_simple("cannot save *read-only; *", player.failure));
    g_chmod(path, 0600);
    assert_recovers(&player, path);
}

TEST(store, outlasts_a_read_only_map) {
    if (g_test_subprocess()) {
        // No file is read-only to root.
        g_assert_true(getuid() != 0 || setuid(65534) == 0);
        play_on_read_only_map();
        _exit(0); // the leak checker cannot run after setuid
    }
    g_test_trap_subprocess(NULL, 0, G_TEST_SUBPROCESS_INHERIT_STDERR);
    g_test_trap_assert_passed();
}

TEST(store, says_when_the_last_changes_are_lost) {
    g_auto(Scratch) path = scratch_new();
    Player player;
    join(&player, path);
    g_unlink(path);
    add_room(player.map, "first");
    g_autoptr(GError) error = NULL;
    g_assert_false(store_close(player.store, &error));
    g_assert_true(g_pattern_match_simple("cannot save *moved or deleted", error->message));
}

TEST(store, sets_no_timer_when_idle) {
    g_auto(Scratch) path = scratch_new();
    g_autoptr(GMainContext) context = g_main_context_new();
    Store *store = store_open(path, NULL);
    store_attach(store, context, &(StoreListener){0});
    g_assert_true(store_sync(store, NULL));
    int priority, timeout;
    g_main_context_acquire(context);
    g_assert_false(g_main_context_prepare(context, &priority));
    g_main_context_query(context, priority, &timeout, NULL, 0);
    g_main_context_release(context);
    g_assert_cmpint(timeout, ==, -1);
    g_assert_true(store_close(store, NULL));
}

TEST(store, survives_a_kill) {
    if (g_test_subprocess()) {
        Player player;
        join(&player, g_getenv("MAP"));
        add_room(player.map, "first");
        RUN_UNTIL(file_has_room(g_getenv("MAP"), "first"));
        raise(SIGKILL);
    }
    g_auto(Scratch) path = scratch_new();
    g_setenv("MAP", path, true);
    g_test_trap_subprocess(NULL, 0, 0);
    g_test_trap_assert_failed();
    g_assert_true(store_verify(path, NULL));
    g_assert_true(file_has_room(path, "first"));
}

static GBytes *contents(const char *path) {
    char *bytes;
    gsize size;
    g_assert_true(g_file_get_contents(path, &bytes, &size, NULL));
    return g_bytes_new_take(bytes, size);
}

static void assert_refused_untouched(const char *path, const char *pattern) {
    g_autoptr(GBytes) before = contents(path);
    g_autoptr(GError) error = NULL;
    g_assert_null(store_open(path, &error));
    if (!g_pattern_match_simple(pattern, error->message))
        g_error("\"%s\" is not like \"%s\"", error->message, pattern);
    g_autoptr(GBytes) after = contents(path);
    g_assert_true(g_bytes_equal(before, after));
}

TEST(store, refuses_other_files_untouched) {
    const char *cases[][2] = {
        {"PRAGMA user_version = 2", "*newer wend*"},
        {"PRAGMA application_id = 0", "*another program's database"},
    };
    g_autoptr(Map) empty = map_new();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(Scratch) path = scratch_new();
        g_assert_true(store_import(path, empty, NULL, NULL));
        sqlite3_close(run_sql(path, cases[i][0]));
        assert_refused_untouched(path, cases[i][1]);
    }
    g_auto(Scratch) path = scratch_new();
    g_assert_true(g_file_set_contents(path, "x", -1, NULL));
    assert_refused_untouched(path, "*not a wend map*");
}
