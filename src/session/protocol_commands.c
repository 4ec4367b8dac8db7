// The commands that speak to the game's server rather than to the game.
#include "internal.h"

#include "wend/text/print.h"

#include <string.h>

static void append_status(const char *name, const json_t *value, GString *listing) {
    g_autoptr(GString) row = g_string_new(NULL);
    g_string_printf(row, "%s: %s", name, json_is_string(value) ? json_string_value(value) : "");
    for (size_t i = 0; i < json_array_size(value); i++) {
        const json_t *item = json_array_get(value, i);
        if (json_is_string(item))
            g_string_append_printf(row, "%s%s", i ? ", " : "", json_string_value(item));
    }
    g_autofree char *safe = text_printable(row->str);
    g_string_append_printf(listing, "  %s\n", safe);
}

static bool run_info(const Call *call, G_GNUC_UNUSED GError **error) {
    Session *session = call->session;
    g_autofree char *options = wire_list_options(session->wire);
    GString *listing = g_string_new(NULL);
    g_string_printf(listing, "%s\nCharset: %s\nTelnet options: %s\n",
                    session->link != LINK_UP ? "Not connected."
                    : session->tls           ? "Connected with TLS."
                                             : "Connected without encryption.",
                    charset_name(session->charset), *options ? options : "none");
    if (json_object_size(session->server_status) > 0)
        g_string_append(listing, "The game says of itself:\n");
    const char *name;
    json_t *value;
    json_object_foreach(session->server_status, name, value) {
        append_status(name, value, listing);
    }
    session_show_listing(session, listing, "");
    return true;
}

static bool encode(const Call *call, const char *text, GString *out, GError **error) {
    return charset_encode(call->session->charset, text, strlen(text), out, error);
}

// Braces group an argument, so those around an object are gone by now.
static json_t *parse_data(const char *text, GError **error) {
    g_autofree char *object = g_strconcat("{", text, "}", NULL);
    json_error_t problem;
    json_t *data = json_loads(object, 0, NULL);
    if (!data && !(data = json_loads(text, JSON_DECODE_ANY, &problem)))
        fail(error, "the data is not JSON: %s", problem.text);
    return data;
}

static bool run_gmcp(const Call *call, GError **error) {
    g_autoptr(GString) message = g_string_new(NULL);
    if (!encode(call, call->words[0], message, error))
        return false;
    if (call->count > 1) {
        json_auto_t *data = parse_data(call->words[1], error);
        g_autofree char *text = data ? json_dumps(data, JSON_COMPACT | JSON_ENCODE_ANY) : NULL;
        if (!text || !encode(call, text, g_string_append_c(message, ' '), error))
            return false;
    }
    return wire_send_gmcp(call->session->wire, message->str, message->len) ||
           fail(error, "not sent: the game has not switched GMCP on");
}

static bool run_msdp(const Call *call, GError **error) {
    g_autoptr(GString) variable = g_string_new(NULL), value = g_string_new(NULL);
    if (!encode(call, call->words[0], variable, error) ||
        !encode(call, call->words[1], value, error))
        return false;
    return wire_send_msdp(call->session->wire, variable->str, value->str) ||
           fail(error, "not sent: the game has not switched MSDP on");
}

const Command protocol_commands[] = {
    {.name = "info",
     .usage = "",
     .summary = "Show the connection's charset and options, and what the game says of itself",
     .example = "#info",
     .run = run_info},
    {.name = "gmcp",
     .usage = "PACKAGE [JSON]",
     .summary = "Send a GMCP message",
     .example = "#gmcp Core.Supports.Add [\"Char.Skills 1\"]",
     .least = 1,
     .most = 2,
     .takes_rest = true,
     .run = run_gmcp},
    {.name = "msdp",
     .usage = "VARIABLE VALUE",
     .summary = "Send an MSDP command",
     .example = "#msdp REPORT HEALTH",
     .least = 2,
     .most = 2,
     .takes_rest = true,
     .run = run_msdp},
    {0},
};
