// The stage in front of libtelnet. It owns the MCCP2 stream and collects subnegotiations, because
// libtelnet 0.21 loses what follows the end of the one and spills long ones of the other as text.
// Everything else passes through, for libtelnet to parse.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct Framer Framer;

typedef struct {
    void (*pass)(const char *bytes, size_t length, void *data);
    // `body` has its doubled IACs undone and a NUL after it. It is NULL if it was over the limit.
    void (*subnegotiation)(uint8_t option, const char *body, size_t length, void *data);
    // Every byte, once inflated and before it is acted on.
    void (*heard)(const char *bytes, size_t length, bool inflated, void *data);
    void *data;
} FramerListener;

Framer *framer_new(const FramerListener *listener);
void framer_free(Framer *framer);
// After a failure the stream is lost, and the framer must be fed no more.
bool framer_feed(Framer *framer, const char *bytes, size_t length, GError **error);

// Bytes as `heard` gave them.
void framer_feed_inflated(Framer *framer, const char *bytes, size_t length);
