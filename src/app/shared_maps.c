#include "shared_maps.h"

#include <sys/stat.h>

#include "files.h"

struct SharedMap {
    GPtrArray *open;
    Store *store; // NULL if the map is not saved
    Map *rooms;
    WorldVariables *variables;
    NewFile file;
    GPtrArray *listeners; // StoreListener
    unsigned users;
    bool wanted;
};

static void on_failed(const char *message, void *data) {
    const GPtrArray *listeners = ((SharedMap *)data)->listeners;
    for (guint i = 0; i < listeners->len; i++) {
        const StoreListener *listener = listeners->pdata[i];
        listener->failed(message, listener->data);
    }
}

static void on_recovered(void *data) {
    const GPtrArray *listeners = ((SharedMap *)data)->listeners;
    for (guint i = 0; i < listeners->len; i++) {
        const StoreListener *listener = listeners->pdata[i];
        listener->recovered(listener->data);
    }
}

static void on_changed(void *data) {
    const GPtrArray *listeners = ((SharedMap *)data)->listeners;
    for (guint i = 0; i < listeners->len; i++) {
        const StoreListener *listener = listeners->pdata[i];
        listener->changed(listener->data);
    }
}

static gboolean is_stored_at(const void *item, const void *path) {
    const SharedMap *shared = item;
    struct stat ours, theirs;
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    if (shared->store && g_str_equal(shared->file.path, absolute)) // it may not exist yet
        return true;
    return shared->store && stat(shared->file.path, &ours) == 0 && stat(path, &theirs) == 0 &&
           ours.st_dev == theirs.st_dev && ours.st_ino == theirs.st_ino;
}

SharedMap *shared_map_open(GPtrArray *open, const char *path, GError **error) {
    guint index;
    if (path && g_ptr_array_find_with_equal_func(open, path, is_stored_at, &index)) {
        SharedMap *shared = open->pdata[index];
        shared->users++;
        return shared;
    }
    NewFile file = {0};
    Store *store = NULL;
    if (path) {
        new_file_note(&file, path);
        store = store_open(path, error);
        if (!store) {
            new_file_settle(&file, true);
            return NULL;
        }
        g_autofree char *unsaved = g_build_filename(g_get_user_data_dir(), "wend", "unsaved", NULL);
        store_rescue_to(store, unsaved);
    }
    SharedMap *shared = g_new(SharedMap, 1);
    *shared = (SharedMap){.open = open,
                          .store = store,
                          .rooms = store ? store_map(store) : map_new(),
                          .file = file,
                          .listeners = g_ptr_array_new(),
                          .users = 1};
    shared->variables = world_variables_new(path, on_failed, shared);
    if (store)
        store_attach(store, NULL, &(StoreListener){on_failed, on_recovered, on_changed, shared});
    g_ptr_array_add(open, shared);
    return shared;
}

Map *shared_map_rooms(const SharedMap *shared) {
    return shared->rooms;
}

WorldVariables *shared_map_variables(const SharedMap *shared) {
    return shared->variables;
}

void shared_map_listen(SharedMap *shared, const StoreListener *listener) {
    g_ptr_array_add(shared->listeners, (void *)listener);
}

// SQLite keeps its log beside a database for as long as any process has it open.
static bool is_open_elsewhere(const char *database) {
    g_autofree char *log = g_strconcat(database, "-wal", NULL);
    return g_file_test(log, G_FILE_TEST_EXISTS);
}

bool shared_map_release(SharedMap *shared, const StoreListener *listener, bool wanted,
                        GError **error) {
    g_ptr_array_remove(shared->listeners, (void *)listener);
    shared->wanted |= wanted;
    if (--shared->users > 0)
        return true;
    bool saved = world_variables_close(shared->variables, error);
    if (shared->store) {
        const bool unused = !shared->wanted && map_room_count(shared->rooms) == 0;
        saved &= store_close(shared->store, saved ? error : NULL);
        new_file_settle(&shared->file, unused && !is_open_elsewhere(shared->file.path));
    } else {
        map_free(shared->rooms);
    }
    g_ptr_array_remove(shared->open, shared);
    g_ptr_array_unref(shared->listeners);
    g_free(shared);
    return saved;
}
