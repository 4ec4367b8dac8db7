// The telnet side of one connection: negotiation, MCCP2 and the protocols in subnegotiations.
// docs/protocols.md lists what is answered. All text here is bytes in the game's charset.
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <stddef.h>

enum {
    WIRE_MESSAGE_LIMIT = 4 << 20,  // bytes in one subnegotiation; a longer one is dropped
    WIRE_INFLATE_LIMIT = 32 << 20, // bytes that one wire_receive may inflate to; more is fatal
};

typedef struct Wire Wire;

// All but `write`, `text` and `failed` may be NULL. They may send, but must not call wire_receive,
// wire_reset or wire_free. What they are given is borrowed.
typedef struct {
    void (*write)(const char *bytes, size_t length, void *data);
    void (*text)(const char *bytes, size_t length, void *data);
    // GA or EOR.
    void (*prompt)(void *data);
    // While the server echoes, what is typed is a password.
    void (*echo)(bool server_echoes, void *data);
    // Bodies of messages: decode them, then read them with wire/message.h.
    void (*gmcp)(const char *bytes, size_t length, void *data);
    void (*msdp)(const char *bytes, size_t length, void *data);
    void (*mssp)(const char *bytes, size_t length, void *data);
    // The server offers a charset, by a name of printable ASCII. Return true to accept it, and use
    // it from then on; otherwise the next one is offered. The profile's own comes first.
    bool (*charset_offered)(const char *name, void *data);
    // Something was dropped, and the stream goes on.
    void (*warning)(const char *message, void *data);
    // The stream cannot be read any further: disconnect. Input is ignored until wire_reset.
    void (*failed)(const char *message, void *data);
    void *data;
    // All that the server sends, telnet included, in pieces and with MCCP undone.
    void (*heard)(const char *bytes, size_t length, bool inflated, void *data);
} WireListener;

// What TTYPE, MTTS and NEW-ENVIRON tell the server.
typedef struct {
    const char *charset; // copied; "UTF-8" until set
    bool screen_reader;
    bool tls;
} WireProfile;

Wire *wire_new(const WireListener *listener);
void wire_free(Wire *wire);
// Starts afresh for a new connection, calling nobody. The profile and the window are kept.
void wire_reset(Wire *wire);

void wire_set_profile(Wire *wire, const WireProfile *profile);
// 80 by 24 until set. A size under 1 is ignored.
void wire_set_window(Wire *wire, int columns, int rows);

// The names of the options that are on, with commas between. The caller frees it.
char *wire_list_options(const Wire *wire);

void wire_receive(Wire *wire, const char *bytes, size_t length);
// The same for bytes as `heard` gave them.
void wire_receive_inflated(Wire *wire, const char *bytes, size_t length);

// Each of these calls `write` once. A command gets CRLF; a CR or LF within it becomes a space, so
// that one command never turns into two.
void wire_send_command(Wire *wire, const char *bytes, size_t length);
// These return false, sending nothing, unless the server has the protocol on.
// `bytes` is the package name, then optionally a space and JSON.
bool wire_send_gmcp(Wire *wire, const char *bytes, size_t length);
bool wire_send_msdp(Wire *wire, const char *variable, const char *value);
