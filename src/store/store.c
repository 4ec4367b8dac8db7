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

#include "keys.h"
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
    guint received; // how many of the incoming rows
    bool touched;   // the file may hold changes that we have not read
    GError *trouble;

    StoreListener listener;
    GSource *source;
    GFileMonitor *monitor;
};

typedef struct {
    GSource base;
    Store *store;
} StoreSource;

Store *store_open(const char *path, GError **error) {
    bool created;
    int64_t seen = 0;
    g_autoptr(Tables) tables =
        database_touch(path, &created, error) ? tables_open(path, OPEN_ADOPTING, error) : NULL;
    Map *map = tables ? load_map(tables, &seen, error) : NULL;
    if (!map) {
        fail_in_file(path, error);
        return NULL;
    }
    database_accept(tables_database(tables));
    Store *store = g_new(Store, 1);
    *store = (Store){
        .path = g_strdup(path),
        .real_path = g_strdup(sqlite3_db_filename(tables_database(tables), "main")),
        .map = map,
        .codec = row_codec_new(map),
        .exchange = {row_set_new(), g_ptr_array_new_with_free_func(row_free)},
    };
    store->keys = keys_new(store->real_path, map);
    store->writer = writer_new(g_steal_pointer(&tables), seen);
    map_set_key_source(map, keys_next, store->keys);
    return store;
}

Map *store_map(const Store *store) {
    return store->map;
}

// Takes `trouble`, which is NULL when all is well. The listener hears only of a difference.
static void set_trouble(Store *store, GError *trouble) {
    g_autoptr(GError) before = store->trouble;
    store->trouble = trouble;
    const StoreListener *listener = &store->listener;
    if (!trouble && before && listener->recovered)
        listener->recovered(listener->data);
    if (trouble && (!before || !g_str_equal(before->message, trouble->message)) && listener->failed)
        listener->failed(trouble->message, listener->data);
}

static void start_exchange(Store *store) {
    GHashTable *outgoing = store->exchange.outgoing;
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
    g_prefix_error(&error,
                   "cannot %s %s: ", g_hash_table_size(store->exchange.outgoing) ? "save" : "read",
                   store->path);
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
    }
    if (error) {
        fail_in_file(store->path, &error);
        set_trouble(store, error);
    }
    if (count && store->listener.changed)
        store->listener.changed(store->listener.data);
}

static gboolean has_work(GSource *source) {
    Store *store = ((StoreSource *)source)->store;
    if (store->state == IDLE)
        return store->touched || map_has_changes(store->map);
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
    } while (!store->trouble && map_has_changes(store->map)); // merging makes changes
    if (store->trouble)
        g_propagate_error(error, g_error_copy(store->trouble));
    return !store->trouble;
}

bool store_close(Store *store, GError **error) {
    store->listener = (StoreListener){0};
    settle(store);
    bool saved = (!map_has_changes(store->map) && !g_hash_table_size(store->exchange.outgoing)) ||
                 store_sync(store, error);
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
    g_free(store->real_path);
    g_free(store->path);
    g_free(store);
    return saved;
}
