// Everything before the first byte of the game: DNS, TCP, SOCKS5 and the TLS handshake.
#pragma once

#include "wend/net/connection.h"

#include <gio/gio.h>

// Gets a reference to the socket and one to the stream over it, or else only an error. With that
// comes the fingerprint of the certificate, if one was refused.
typedef void (*DialDone)(GSocket *socket, GIOStream *stream, const GError *error,
                         const char *refused_sha256, void *data);

// Calls `done` once, from the main loop, even if it is cancelled.
void dial(const Endpoint *endpoint, GCancellable *cancellable, DialDone done, void *data);

// "connection refused" for GIO's "Could not connect to 127.0.0.1: Connection refused". For g_free.
char *error_cause(const GError *error);
