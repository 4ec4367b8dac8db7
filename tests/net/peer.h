// Both ends of a loopback connection: a server on a thread of its own, and a client that keeps
// notes.
#pragma once

#include "wend/net/connection.h"

#include <gio/gio.h>

typedef void (*Serve)(GIOStream *stream, void *data);

typedef struct {
    GSocket *listener;
    uint16_t port;
    GThread *thread;
    Serve serve;
    void *data;
} Server;

// Bound to a free loopback port but not listening, or NULL if the system lacks the family.
GSocket *bind_loopback(GSocketFamily family, uint16_t *port);
// Serves one connection. Returns NULL if the system lacks the family.
Server *server_start(GSocketFamily family, Serve serve, void *data);
void server_finish(Server *server);
// Sends back what it reads, until the stream ends. `heard`, a GString or NULL, gets it too.
void serve_echo(GIOStream *stream, void *heard);

typedef struct {
    Connection *connection;
    GString *received;
    bool connected, closed;
    char *error;
} Client;

Client *client_open(const Endpoint *endpoint);
void client_free(Client *client);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Client, client_free)

// Has `length` bytes echoed, and closes in order.
void assert_echoes(const Endpoint *endpoint, size_t length);
// `message` is a glob.
void assert_fails(const Endpoint *endpoint, const char *message);

#define RUN_UNTIL(condition)                                                                       \
    while (!(condition))                                                                           \
    g_main_context_iteration(NULL, TRUE)
