#include "wend/wire/wire.h"
#include "targets.h"
#include "wend/text/charset.h"
#include "wend/wire/message.h"

#include <string.h>
#define ZLIB_CONST
#include <zlib.h>

static const char START_MCCP[] = "\xff\xfa\x56\xff\xf0";

static void note(GString *heard, const char *kind, const char *bytes, size_t length) {
    g_string_append_len(g_string_append(heard, kind), bytes, (gssize)length);
}

static void on_write(const char *bytes, size_t length, void *heard) {
    note(heard, "<write>", bytes, length);
}

static void on_text(const char *bytes, size_t length, void *heard) {
    note(heard, "", bytes, length);
}

static void on_message(const char *bytes, size_t length, void *heard) {
    note(heard, "<message>", bytes, length);
}

static void on_prompt(void *heard) {
    g_string_append(heard, "<prompt>");
}

static void on_echo(bool server_echoes, void *heard) {
    g_string_append(heard, server_echoes ? "<hidden>" : "<shown>");
}

static bool on_charset(const char *name, void *heard) {
    check_text(name, strlen(name), "");
    note(heard, "<charset>", name, strlen(name));
    return *name == 'G';
}

static void on_trouble(const char *message, void *heard) {
    note(heard, "<trouble>", message, strlen(message));
}

static void receive(const char *bytes, size_t size, void *wire) {
    wire_receive(wire, bytes, size);
}

static void receive_inflated(const char *bytes, size_t size, void *wire) {
    wire_receive_inflated(wire, bytes, size);
}

static GString *hear(Input input, bool in_pieces, void (*take)(const char *, size_t, void *)) {
    GString *heard = g_string_new(NULL);
    Wire *wire =
        wire_new(&(WireListener){on_write, on_text, on_prompt, on_echo, on_message, on_message,
                                 on_message, on_charset, on_trouble, on_trouble, heard});
    if (in_pieces)
        feed_in_pieces(input, take, wire);
    else
        take(input.bytes, input.size, wire);
    wire_free(wire);
    return heard;
}

static GString *under_mccp(Input input) {
    const size_t start = strlen(START_MCCP);
    z_stream zlib = {.next_in = (const Bytef *)input.bytes, .avail_in = input.size};
    // The smallest window and tables, since setting them up is most of the work.
    g_assert_cmpint(deflateInit2(&zlib, 1, Z_DEFLATED, 9, 1, Z_DEFAULT_STRATEGY), ==, Z_OK);
    zlib.avail_out = deflateBound(&zlib, input.size);
    GString *packed = g_string_set_size(g_string_new(START_MCCP), start + zlib.avail_out);
    zlib.next_out = (Bytef *)packed->str + start;
    g_assert_cmpint(deflate(&zlib, Z_FINISH), ==, Z_STREAM_END);
    deflateEnd(&zlib);
    return g_string_truncate(packed, start + zlib.total_out);
}

// Neither cutting the stream up nor compressing it changes what is heard.
void fuzz_telnet(Input input) {
    g_autoptr(GString) whole = hear(input, false, receive), cut = hear(input, true, receive);
    check_same(whole, cut);
    g_autoptr(GString) replayed = hear(input, true, receive_inflated);
    if (memmem(input.bytes, input.size, START_MCCP + 1, 2))
        return;
    check_same(whole, replayed);
    g_autoptr(GString) packed = under_mccp(input);
    g_autoptr(GString) unpacked =
        hear((Input){.bytes = packed->str, .size = packed->len}, true, receive);
    check_same(whole, unpacked);
}

static void check_writable(const json_t *value) {
    char *json = json_dumps(value, JSON_ENCODE_ANY);
    g_assert_nonnull(json);
    free(json);
}

// Any body gives a value that can be written as JSON.
void fuzz_messages(Input input) {
    Charset *charset = charset_new("UTF-8", NULL);
    g_autoptr(GString) decoded = g_string_new(NULL);
    charset_decode_message(charset, input.bytes, input.size, decoded);
    charset_free(charset);
    g_autofree char *body = g_memdup2(decoded->str, MAX(decoded->len, 1));

    json_auto_t *value = NULL, *variables = msdp_parse(body, decoded->len);
    g_autofree char *package = gmcp_parse(body, decoded->len, &value);
    g_assert_true(g_utf8_validate(package, -1, NULL));
    if (value)
        check_writable(value);
    g_assert_true(json_is_object(variables));
    check_writable(variables);
}
