// A map kept in an SQLite file, which any number of processes may share. docs/map-files.md has the
// schema.
//
// A client needs three calls: store_open, store_attach and store_close. All of them, and every use
// of the map, belong to one thread.
#pragma once

#include "wend/map/map.h"

typedef struct Store Store;

// Loads the map at `path`. An absent file is created, private to the user, with its folders. A file
// that is no map or comes from a newer wend is refused untouched. Any other fault is for the
// listener: a damaged file is repaired, and one that cannot be had yet is read when it can be.
Store *store_open(const char *path, GError **error);
// Owned by the store.
Map *store_map(const Store *store);

typedef struct {
    // Saving or reading has begun to fail, or fails for a new reason. Changes are kept and tried
    // again. Also tells of a repair.
    void (*failed)(const char *message, void *data);
    // What failed has now worked.
    void (*recovered)(void *data);
    // Another process's changes have just entered the map.
    void (*changed)(void *data);
    void *data;
} StoreListener;

// From now on, whenever `context` (NULL for the default) runs, changes to the map go to a writer
// thread and other processes' changes come in. Neither blocks it, and an idle store never wakes it.
// The listener is copied, and called from the context; any of its functions may be NULL.
void store_attach(Store *store, GMainContext *context, const StoreListener *listener);

// Waits until every change is in the file and other processes' changes are in the map. After a
// failure the changes are kept for the next try.
bool store_sync(Store *store, GError **error);

// If the last changes cannot be saved, store_close puts a copy of the map in this folder.
void store_rescue_to(Store *store, const char *folder);
// Writes what is left, then frees the store and its map whether or not that worked.
bool store_close(Store *store, GError **error);

// Without a Store:

// A copy of the map at `path`, which must exist and is not changed. The caller frees it.
Map *store_load(const char *path, GError **error);
// Adds all of `map` to the file in one transaction, replacing rooms and records with the same keys.
// An absent file is created; a failure changes nothing and leaves no new file. `written`, if not
// NULL, counts the rows for another thread to watch.
bool store_import(const char *path, const Map *map, size_t *written, GError **error);
// Has SQLite examine every page and index.
bool store_verify(const char *path, GError **error);
