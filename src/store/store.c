// Keeps a map and its file in step, by going round these states:
//
//   IDLE        -> EXCHANGING  start_exchange: the map has changes or the file was touched. Changed
//                              rooms and records move into `outgoing`, as rows.
//   EXCHANGING  -> RECEIVING   finish_exchange: the writer has committed.
//   EXCHANGING  -> RESTING     finish_exchange: it failed, and `outgoing` is kept.
//   RECEIVING   -> IDLE        receive: others' rows have entered the map, a slice at a time.
//   RESTING     -> EXCHANGING  start_exchange: the wait is over.
//
// Until it is committed, a change is listed by the map or held in `outgoing`. Either way it is
// written after any row that is coming in, so such a row is merged and never put over it.
#include "wend/store/store.h"

#include <gio/gio.h>
#include <stdlib.h>

#include "keys.h"
#include "repair.h"
#include "wend/base/error.h"
#include "wend/base/time.h"
#include "wend/map/changes.h"
#include "whole.h"
#include "writer.h"

#define RETRY_AFTER SECOND
// About a millisecond's work, so that another process's import does not hold up input.
#define ROWS_A_TURN 500U

typedef enum {
    IDLE,
    EXCHANGING,
    RECEIVING,
    RESTING,
} State;

struct Store {
    char *path;      // as the user gave it
    char *real_path; // without links
    Map *map;
    RowCodec *codec;
    Keys *keys;
    Writer *writer;

    State state;
    Exchange exchange;
    guint received;  // how many of the incoming rows
    bool touched;    // the file may hold changes that we have not read
    bool rewriting;  // the file was repaired, and may lack any row
    GError *trouble; // without the file's name
    char *repaired;  // a report that the listener has yet to hear
    char *rescue_folder;

    StoreListener listener;
    GSource *source;
    GFileMonitor *monitor;
};

typedef struct {
    GSource base;
    Store *store;
} StoreSource;

// What is known of a file at the start.
typedef struct {
    Tables *tables;
    Map *map;
    int64_t seen;
} Start;

static bool load(const char *path, Start *start, GError **error) {
    bool created;
    g_autoptr(Tables) tables =
        database_touch(path, &created, error) ? tables_open(path, OPEN_ADOPTING, error) : NULL;
    int64_t seen = 0;
    Map *map = tables ? load_map(tables, &seen, error) : NULL;
    if (!map)
        return false;
    database_accept(tables_database(tables));
    *start = (Start){g_steal_pointer(&tables), map, seen};
    return true;
}

// A fault that may pass is left to the writer, which meets it again and reports it. So is damage,
// unless it can be repaired at once.
static bool load_what_can_be(const char *path, Start *start, char **repaired, GError **error) {
    g_autoptr(GError) fault = NULL;
    if (load(path, start, &fault))
        return true;
    if (fault->code == FAULT_REFUSAL) {
        g_propagate_error(error, g_steal_pointer(&fault));
        return false;
    }
    if (fault->code == FAULT_DAMAGE) {
        if (repair(path, fault, repaired, NULL) && load(path, start, NULL))
            return true;
        start->map = salvage_map(path, NULL);
    }
    if (!start->map)
        start->map = map_new();
    return true;
}

static char *resolve(const char *path) {
    char *real = realpath(path, NULL);
    return real ? real : g_canonicalize_filename(path, NULL);
}

Store *store_open(const char *path, GError **error) {
    g_autofree char *real_path = resolve(path);
    g_autofree char *repaired = NULL;
    Start start = {.seen = NOTHING_SEEN};
    if (!load_what_can_be(real_path, &start, &repaired, error)) {
        fail_in_file(path, error);
        return NULL;
    }
    Map *map = start.map;
    Store *store = g_new(Store, 1);
    *store = (Store){
        .path = g_strdup(path),
        .real_path = g_steal_pointer(&real_path),
        .map = map,
        .codec = row_codec_new(map),
        .exchange = {row_set_new(), g_ptr_array_new_with_free_func(row_free)},
    };
    store->repaired = g_steal_pointer(&repaired);
    store->keys = keys_new(store->real_path);
    if (start.tables)
        keys_follow(store->keys, map);
    store->writer = writer_new(store->real_path, start.tables, start.seen);
    map_set_key_source(map, keys_next, store->keys);
    return store;
}

Map *store_map(const Store *store) {
    return store->map;
}

static bool has_unsaved(const Store *store) {
    return store->rewriting || map_has_changes(store->map) ||
           g_hash_table_size(store->exchange.outgoing);
}

static GError *describe_trouble(const Store *store) {
    GError *error = g_error_copy(store->trouble);
    g_prefix_error(&error, "cannot %s %s: ", has_unsaved(store) ? "save" : "read", store->path);
    return error;
}

// Takes `trouble`, which is NULL when all is well. The listener hears only of a difference.
static void set_trouble(Store *store, GError *trouble) {
    g_autoptr(GError) before = store->trouble;
    store->trouble = trouble;
    const StoreListener *listener = &store->listener;
    if (!trouble && before && listener->recovered)
        listener->recovered(listener->data);
    if (trouble && (!before || !g_str_equal(before->message, trouble->message)) &&
        listener->failed) {
        g_autoptr(GError) described = describe_trouble(store);
        g_autofree char *message =
            g_strconcat(described->message, "; play goes on, and wend keeps trying", NULL);
        listener->failed(message, listener->data);
    }
}

static void report_repair(const Store *store, char **report) {
    g_autofree char *text = g_steal_pointer(report);
    g_autofree char *message = text ? g_strdup_printf("%s: %s", store->path, text) : NULL;
    if (message && store->listener.failed)
        store->listener.failed(message, store->listener.data);
}

static bool add_row(const Row *row, void *set, GError **error G_GNUC_UNUSED) {
    g_hash_table_add(set, row_copy(row));
    return true;
}

static void start_exchange(Store *store) {
    GHashTable *outgoing = store->exchange.outgoing;
    if (store->rewriting)
        each_row(store->map, add_row, outgoing, NULL);
    store->rewriting = false;
    RoomList rooms = map_changed_rooms(store->map);
    for (uint32_t i = 0; i < rooms.count; i++)
        g_hash_table_add(outgoing, row_copy(row_of_room(store->codec, rooms.ids[i])));
    g_autoptr(GPtrArray) records = g_ptr_array_new();
    map_changed_records(store->map, records);
    for (guint i = 0; i < records->len; i++)
        g_hash_table_add(outgoing, row_copy(row_of_record(store->codec, records->pdata[i])));
    g_autoptr(GPtrArray) grids = g_ptr_array_new();
    map_changed_grids(store->map, grids);
    for (guint i = 0; i < grids->len; i++)
        g_hash_table_add(outgoing, row_copy(row_of_grid(store->codec, grids->pdata[i])));
    map_forget_changes(store->map);
    store->touched = false;
    store->state = EXCHANGING;
    writer_start(store->writer, &store->exchange);
}

static void finish_exchange(Store *store) {
    writer_finish(store->writer);
    GError *error = g_steal_pointer(&store->exchange.error);
    store->state = error ? RESTING : RECEIVING;
    store->rewriting |= store->exchange.repaired != NULL;
    report_repair(store, &store->repaired);
    report_repair(store, &store->exchange.repaired);
    if (store->source)
        g_source_set_ready_time(store->source, error ? g_get_monotonic_time() + RETRY_AFTER : -1);
    set_trouble(store, error);
}

static bool receive_row(Store *store, const Row *row, GError **error) {
    if (g_hash_table_contains(store->exchange.outgoing, row) || row_changed_here(store->codec, row))
        return row_merge(store->codec, row, error);
    map_set_loading(store->map, true);
    bool ok = row_apply(store->codec, row, error);
    map_set_loading(store->map, false);
    return ok;
}

static void receive(Store *store, guint most) {
    GPtrArray *incoming = store->exchange.incoming;
    guint count = MIN(most, incoming->len - store->received);
    GError *error = NULL;
    for (guint i = 0; i < count; i++)
        receive_row(store, incoming->pdata[store->received++], error ? NULL : &error);
    if (store->received == incoming->len) {
        g_ptr_array_set_size(incoming, 0);
        g_hash_table_remove_all(store->exchange.outgoing);
        store->received = 0;
        store->state = IDLE;
        keys_follow(store->keys, store->map);
    }
    if (error)
        set_trouble(store, error);
    if (count && store->listener.changed)
        store->listener.changed(store->listener.data);
}

static gboolean has_work(GSource *source) {
    Store *store = ((StoreSource *)source)->store;
    if (store->state == IDLE)
        return store->touched || has_unsaved(store);
    return store->state == RECEIVING ||
           (store->state == EXCHANGING && writer_is_done(store->writer));
}

static gboolean prepare(GSource *source, int *timeout) {
    *timeout = -1;
    return has_work(source);
}

static gboolean dispatch(GSource *source, GSourceFunc callback G_GNUC_UNUSED,
                         void *data G_GNUC_UNUSED) {
    Store *store = ((StoreSource *)source)->store;
    g_source_set_ready_time(source, -1);
    if (store->state == IDLE || store->state == RESTING)
        start_exchange(store);
    else if (store->state == RECEIVING)
        receive(store, ROWS_A_TURN);
    else if (writer_is_done(store->writer))
        finish_exchange(store);
    return G_SOURCE_CONTINUE;
}

static void note_touch(Store *store) {
    store->touched = true;
}

// Without a monitor, others' changes still come in with each of our own.
static void watch_file(Store *store, GMainContext *context) {
    g_autoptr(GFile) file = g_vfs_get_file_for_path(g_vfs_get_local(), store->real_path);
    g_main_context_push_thread_default(context);
    store->monitor = g_file_monitor_file(file, G_FILE_MONITOR_NONE, NULL, NULL);
    g_main_context_pop_thread_default(context);
    if (store->monitor)
        g_signal_connect_swapped(store->monitor, "changed", G_CALLBACK(note_touch), store);
    store->touched = true; // it may have changed since it was loaded
}

void store_attach(Store *store, GMainContext *context, const StoreListener *listener) {
    static GSourceFuncs functions = {prepare, has_work, dispatch};
    g_return_if_fail(!store->source);
    store->listener = *listener;
    store->exchange.waiter = g_main_context_ref(context ? context : g_main_context_default());
    store->source = g_source_new(&functions, sizeof(StoreSource));
    ((StoreSource *)store->source)->store = store;
    g_source_attach(store->source, context);
    watch_file(store, context);
}

static void settle(Store *store) {
    if (store->state == EXCHANGING)
        finish_exchange(store);
    if (store->state == RECEIVING)
        receive(store, G_MAXUINT);
}

bool store_sync(Store *store, GError **error) {
    settle(store);
    do {
        start_exchange(store);
        settle(store);
    } while (!store->trouble && has_unsaved(store)); // merging makes changes
    if (store->trouble)
        g_propagate_error(error, describe_trouble(store));
    return !store->trouble;
}

void store_rescue_to(Store *store, const char *folder) {
    g_free(store->rescue_folder);
    store->rescue_folder = g_strdup(folder);
}

static bool save_or_rescue(Store *store, GError **error) {
    g_autoptr(GError) failure = NULL;
    if (!has_unsaved(store) || store_sync(store, &failure))
        return true;
    g_autofree char *name = g_path_get_basename(store->path);
    g_autofree char *stem =
        store->rescue_folder ? g_build_filename(store->rescue_folder, name, NULL) : NULL;
    g_autofree char *copy = stem ? unused_path(stem) : NULL;
    if (copy && store_import(copy, store->map, NULL, NULL))
        return fail(error, "%s; the map with your changes is in %s", failure->message, copy);
    return fail(error, "%s", failure->message);
}

bool store_close(Store *store, GError **error) {
    store->listener = (StoreListener){0};
    settle(store);
    const bool saved = save_or_rescue(store, error);
    writer_free(store->writer);
    if (store->monitor) {
        g_signal_handlers_disconnect_by_data(store->monitor, store);
        g_file_monitor_cancel(store->monitor);
        g_object_unref(store->monitor);
    }
    if (store->source) {
        g_source_destroy(store->source);
        g_source_unref(store->source);
        g_main_context_unref(store->exchange.waiter);
    }
    g_hash_table_unref(store->exchange.outgoing);
    g_ptr_array_unref(store->exchange.incoming);
    g_clear_error(&store->trouble);
    row_codec_free(store->codec);
    map_free(store->map);
    keys_free(store->keys);
    g_free(store->rescue_folder);
    g_free(store->repaired);
    g_free(store->real_path);
    g_free(store->path);
    g_free(store);
    return saved;
}
