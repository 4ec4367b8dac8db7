#include "framer.h"

#include "wend/base/error.h"
#include "wend/wire/wire.h"

#include <libtelnet.h>
#include <string.h>
#define ZLIB_CONST
#include <zlib.h>

enum {
    INFLATE_CHUNK = 32 * 1024,
    KEPT_BODY_SIZE = 64 * 1024
};

typedef enum {
    IN_DATA,
    AFTER_IAC,
    AFTER_VERB, // WILL, WONT, DO or DONT: the next byte is an option, even if it is 255
    AFTER_SB,
    IN_BODY,
    IN_BODY_AFTER_IAC,
} State;

struct Framer {
    FramerListener listener;
    State state;
    uint8_t option;
    GString *body;
    bool body_too_long;
    bool compressed;
    z_stream zlib;
};

Framer *framer_new(const FramerListener *listener) {
    Framer *framer = g_new0(Framer, 1);
    framer->listener = *listener;
    framer->body = g_string_new(NULL);
    return framer;
}

void framer_free(Framer *framer) {
    inflateEnd(&framer->zlib);
    g_string_free(framer->body, TRUE);
    g_free(framer);
}

static void collect(Framer *framer, const char *bytes, size_t length) {
    framer->body_too_long |= length > WIRE_MESSAGE_LIMIT - framer->body->len;
    if (!framer->body_too_long)
        g_string_append_len(framer->body, bytes, (gssize)length);
}

static void end_body(Framer *framer) {
    if (framer->option == TELNET_TELOPT_COMPRESS2)
        framer->compressed = true;
    else
        framer->listener.subnegotiation(framer->option,
                                        framer->body_too_long ? NULL : framer->body->str,
                                        framer->body->len, framer->listener.data);
    if (framer->body->allocated_len > KEPT_BODY_SIZE) {
        g_string_free(framer->body, TRUE);
        framer->body = g_string_new(NULL);
    }
}

static State read_command(Framer *framer, uint8_t command) {
    if (command == TELNET_SB)
        return AFTER_SB;
    const char bytes[] = {(char)TELNET_IAC, (char)command};
    framer->listener.pass(bytes, sizeof bytes, framer->listener.data);
    return command >= TELNET_WILL && command <= TELNET_DONT ? AFTER_VERB : IN_DATA;
}

static State read_byte(Framer *framer, const char *at) {
    uint8_t byte = *at;
    switch (framer->state) {
    case AFTER_VERB:
        framer->listener.pass(at, 1, framer->listener.data);
        return IN_DATA;
    case AFTER_SB:
        framer->option = byte;
        framer->body_too_long = false;
        g_string_truncate(framer->body, 0);
        return IN_BODY;
    case IN_BODY_AFTER_IAC:
        if (byte == TELNET_IAC) {
            collect(framer, at, 1);
            return IN_BODY;
        }
        if (byte == TELNET_SE) {
            end_body(framer);
            return IN_DATA;
        }
        return read_command(framer, byte); // the body was never ended, and is dropped
    default:
        return read_command(framer, byte);
    }
}

// Returns how much it read: less than all only if compression starts.
static size_t scan(Framer *framer, const char *bytes, size_t length) {
    const char *at = bytes, *end = bytes + length;
    bool was_compressed = framer->compressed;
    while (at < end && framer->compressed == was_compressed) {
        if (framer->state != IN_DATA && framer->state != IN_BODY) {
            framer->listener.heard(at, 1, was_compressed, framer->listener.data);
            framer->state = read_byte(framer, at++);
            continue;
        }
        const char *iac = memchr(at, TELNET_IAC, end - at);
        size_t run = (iac ? iac : end) - at;
        framer->listener.heard(at, run + (iac != NULL), was_compressed, framer->listener.data);
        if (framer->state == IN_BODY)
            collect(framer, at, run);
        else if (run > 0)
            framer->listener.pass(at, run, framer->listener.data);
        at = iac ? iac + 1 : end;
        if (iac)
            framer->state = framer->state == IN_BODY ? IN_BODY_AFTER_IAC : AFTER_IAC;
    }
    return at - bytes;
}

// Reads until the input or the compressed stream ends, and counts the output in *inflated.
static bool inflate_input(Framer *framer, size_t *inflated, GError **error) {
    z_stream *zlib = &framer->zlib;
    int status = zlib->state ? Z_OK : inflateInit(zlib);
    for (bool more = true; more && status == Z_OK; more = zlib->avail_out == 0) {
        char chunk[INFLATE_CHUNK];
        zlib->next_out = (Bytef *)chunk;
        zlib->avail_out = sizeof chunk;
        status = inflate(zlib, Z_SYNC_FLUSH);
        size_t length = sizeof chunk - zlib->avail_out;
        *inflated += length;
        if (*inflated > WIRE_INFLATE_LIMIT)
            return fail(error, "one read from the game inflated to more than %d MB",
                        WIRE_INFLATE_LIMIT >> 20);
        // The stream's end inflates to nothing, and is news all the same.
        framer->listener.heard(chunk, 0, true, framer->listener.data);
        scan(framer, chunk, length);
    }
    if (status == Z_STREAM_END) {
        inflateEnd(zlib);
        framer->compressed = false;
    } else if (status != Z_OK && status != Z_BUF_ERROR) {
        return fail(error, "the game's compressed stream is broken: %s",
                    zlib->msg ? zlib->msg : zError(status));
    }
    return true;
}

bool framer_feed(Framer *framer, const char *bytes, size_t length, GError **error) {
    size_t inflated = 0;
    for (const char *end = bytes + length; bytes < end;) {
        if (!framer->compressed) {
            bytes += scan(framer, bytes, end - bytes);
            continue;
        }
        framer->zlib.next_in = (const Bytef *)bytes;
        framer->zlib.avail_in = MIN((size_t)(end - bytes), UINT_MAX);
        if (!inflate_input(framer, &inflated, error))
            return false;
        bytes = (const char *)framer->zlib.next_in;
    }
    return true;
}

void framer_feed_inflated(Framer *framer, const char *bytes, size_t length) {
    for (const char *end = bytes + length; bytes < end;)
        bytes += scan(framer, bytes, end - bytes);
}
