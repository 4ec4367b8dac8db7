// Serves a world by telnet on the loopback address, from GLib's default main context.
#pragma once

#include "wend/demo/world.h"

#define SERVER_HOST "127.0.0.1"

typedef struct Server Server;

typedef struct {
    uint16_t port; // 0 picks a free one
    uint32_t seed;
    const char *charset; // NULL for UTF-8
} ServerOptions;

// The world is borrowed.
Server *server_new(World *world, const ServerOptions *options, GError **error);
void server_free(Server *server);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Server, server_free)

uint16_t server_port(const Server *server);
