// What each world's scripts keep in the map's file. Changes count at once, and are written soon
// after by a thread, driven from the default main context.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct WorldVariables WorldVariables;

// With no `path` nothing is saved. `failed` hears when saving begins to fail; it is tried again.
WorldVariables *world_variables_new(const char *path,
                                    void (*failed)(const char *message, void *data), void *data);
// From name to value. Read from the file the first time, and borrowed.
GHashTable *world_variables_of(WorldVariables *variables, const char *world, GError **error);
// NULL removes it. world_variables_of must have worked for this world.
void world_variables_set(WorldVariables *variables, const char *world, const char *name,
                         const char *value);
// Writes what is left, then frees them whether or not that worked.
bool world_variables_close(WorldVariables *variables, GError **error);
