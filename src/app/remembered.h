// The worlds that have been played, one readable file each.
#pragma once

#include <stdint.h>

#include "wend/app/play.h"
#include "wend/base/error.h"

typedef struct {
    char *name, *host;
    uint16_t port;
    char *charset; // NULL for the default
    bool tls, screen_reader;
    char *pin, *socks5; // as in Endpoint
    bool has_file;
    char *map; // the path of its map
} Remembered;

void remembered_free(Remembered *world);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Remembered, remembered_free)

// Every world whose file can be read, in the order of their names.
GPtrArray *remembered_all(void);
// The world of this name, else the only one on this host.
Remembered *remembered_named(const char *word, GError **error);
// The world at this address, or a new one. `name` may be NULL.
Remembered *remembered_at(const char *typed, uint16_t port, const char *name, GError **error);
bool remembered_has_screen_reader(const Remembered *world, const PlayOptions *options);
// Where the options say how to reach the game or read it, they replace what was remembered.
void remembered_take_options(Remembered *world, const PlayOptions *options);
// "NAME  HOST PORT, gbk, TLS". The caller frees it.
char *remembered_describe(const Remembered *world);
// The path of the world's file with this extension. The caller frees it.
char *remembered_file(const Remembered *world, const char *extension);
bool parse_port(const char *text, uint16_t *port, GError **error);
// Writes atomically, and only if something has changed. Other keys and comments are kept. A
// proxy's user and password are never written.
bool remembered_save(const Remembered *world, GError **error);
