// The worlds that have been played, one readable file each.
#pragma once

#include <stdint.h>

#include "wend/base/error.h"

typedef struct {
    char *name, *host;
    uint16_t port;
    char *charset; // NULL for the default
    bool tls, screen_reader;
    char *map; // the path of its map
} Remembered;

void remembered_free(Remembered *world);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Remembered, remembered_free)

// Every world whose file can be read, in the order of their names.
GPtrArray *remembered_all(void);
// The world of this name, else the only one on this host.
Remembered *remembered_named(const char *word, GError **error);
// The world at this address, or a new one. `name` may be NULL.
Remembered *remembered_at(const char *host, uint16_t port, const char *name, GError **error);
// Writes atomically, and only if something has changed. Other keys and comments are kept.
bool remembered_save(const Remembered *world, GError **error);
