// A connection to a game, on the default GLib main context. Nothing here blocks.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// A peer that leaves more than this unread is disconnected.
enum {
    CONNECTION_QUEUE_LIMIT = 16 << 20
};

typedef struct Connection Connection;

typedef struct {
    const char *host; // a name, or an IPv4 or IPv6 address
    uint16_t port;
    bool tls;
    // With `tls`: the SHA-256 of the one certificate to trust, in hex with or without colons, in
    // place of the system's authorities. Or NULL.
    const char *pinned_sha256;
    const char *socks5; // [USER:PASSWORD@]HOST:PORT, or NULL
} Endpoint;

// Called from the main loop only, never from within a function below. They may call any of them.
typedef struct {
    void (*connected)(void *data);
    void (*received)(const char *bytes, size_t length, void *data);
    // The last call, made once, also if connecting failed. `error` is NULL after an orderly end
    // by either side; otherwise it is ready to show. The connection still has to be freed.
    void (*closed)(const char *error, void *data);
    void *data;
} ConnectionListener;

// Copies both arguments.
Connection *connection_open(const Endpoint *endpoint, const ConnectionListener *listener);
// Drops the connection at once, with anything unsent. The listener hears no more.
void connection_free(Connection *connection);

// After `closed`: the SHA-256 of a certificate that was refused, as `pinned_sha256` takes it. Or
// NULL.
const char *connection_refused_sha256(const Connection *connection);

// When the peer is given up for lost, in seconds; 0 is never. They may be changed at any time.
typedef struct {
    // Its machine has acknowledged nothing. The kernel probes a quiet link, unseen by the game.
    int unreachable;
    // It has sent nothing, not counting the time that the connection was paused.
    int silent;
} Patience;

void connection_set_patience(Connection *connection, Patience patience);

// Sends what it can now and queues the rest, also while still connecting.
void connection_write(Connection *connection, const char *bytes, size_t length);
// While paused nothing is read, so the game is held back by TCP.
void connection_pause(Connection *connection, bool paused);
// Sends what is queued, ends the stream in order, and then calls `closed`. Nothing more is
// received.
void connection_close(Connection *connection);
