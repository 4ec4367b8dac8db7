// The maps in play. Worlds that name one file, by whatever path, share one Map and one store.
#pragma once

#include "wend/store/store.h"
#include "wend/store/variables.h"

typedef struct SharedMap SharedMap;

// `open` holds the SharedMap pointers in use. With no `path` the map is new, private and not saved.
SharedMap *shared_map_open(GPtrArray *open, const char *path, GError **error);
Map *shared_map_rooms(const SharedMap *shared);
WorldVariables *shared_map_variables(const SharedMap *shared);
// The listener is borrowed until shared_map_release.
void shared_map_listen(SharedMap *shared, const StoreListener *listener);
// The last user closes it, and false means that it could not be saved. A file that was made here,
// is still empty and that no user `wanted` is removed again.
bool shared_map_release(SharedMap *shared, const StoreListener *listener, bool wanted,
                        GError **error);
