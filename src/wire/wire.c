// libtelnet negotiates by RFC 1143's Q method, and wend itself asks for no option, so only a
// request that changes something or must be refused gets an answer.
#include "wend/wire/wire.h"

#include "framer.h"
#include "identity.h"
#include "msdp.h"

#include <libtelnet.h>
#include <string.h>

enum {
    OPTION_CHARSET = 42,
    OPTION_MSDP = 69,
    OPTION_GMCP = 201,
    OPTION_COUNT = 256
};
enum {
    CHARSET_REQUEST = 1,
    CHARSET_ACCEPTED,
    CHARSET_REJECTED
};
enum {
    CHARSET_NAME_LIMIT = 40,
    CHARSET_OFFER_LIMIT = 64
};

// Any other option is refused, MXP among them.
static const telnet_telopt_t options[] = {
    {TELNET_TELOPT_BINARY, TELNET_WILL, TELNET_DO},
    {TELNET_TELOPT_ECHO, TELNET_WONT, TELNET_DO},
    {TELNET_TELOPT_TTYPE, TELNET_WILL, TELNET_DONT},
    {TELNET_TELOPT_EOR, TELNET_WONT, TELNET_DO},
    {TELNET_TELOPT_NAWS, TELNET_WILL, TELNET_DONT},
    {TELNET_TELOPT_NEW_ENVIRON, TELNET_WILL, TELNET_DONT},
    {OPTION_CHARSET, TELNET_WILL, TELNET_DO},
    {OPTION_MSDP, TELNET_WONT, TELNET_DO},
    {TELNET_TELOPT_MSSP, TELNET_WONT, TELNET_DO},
    {TELNET_TELOPT_COMPRESS2, TELNET_WONT, TELNET_DO},
    {OPTION_GMCP, TELNET_WONT, TELNET_DO},
    {-1, 0, 0},
};

// What lasts for one connection.
typedef struct {
    Framer *framer;
    telnet_t *telnet;
    bool ours[OPTION_COUNT], theirs[OPTION_COUNT]; // which options are on
    unsigned terminal_type_requests;
    bool failed;
} Link;

struct Wire {
    WireListener listener;
    WireProfile profile; // owns its charset
    uint16_t columns, rows;
    GString *output; // gathers libtelnet's small pieces into one write
    Link link;
};

static void flush(Wire *wire) {
    if (wire->output->len == 0)
        return;
    g_autoptr(GString) output = wire->output; // the listener may send more meanwhile
    wire->output = g_string_new(NULL);
    wire->listener.write(output->str, output->len, wire->listener.data);
}

static void send_body(Wire *wire, uint8_t option, const char *body, size_t length) {
    telnet_subnegotiation(wire->link.telnet, option, body, length);
    flush(wire);
}

static void send_window(Wire *wire) {
    const uint16_t size[] = {g_htons(wire->columns), g_htons(wire->rows)};
    send_body(wire, TELNET_TELOPT_NAWS, (const char *)size, sizeof size);
}

static void greet_gmcp(Wire *wire) {
    static const char hello[] =
        "Core.Hello {\"client\":\"" CLIENT_NAME "\",\"version\":\"" WEND_VERSION "\"}";
    static const char supports[] = "Core.Supports.Set [\"Char 1\",\"Char.Items 1\",\"Comm 1\","
                                   "\"Comm.Channel 1\",\"Group 1\",\"Room 1\"]";
    wire_send_gmcp(wire, hello, strlen(hello));
    wire_send_gmcp(wire, supports, strlen(supports));
}

static void greet_msdp(Wire *wire) {
    static const char *const variables[] = {"ROOM",      "ROOM_VNUM",    "ROOM_NAME", "ROOM_EXITS",
                                            "ROOM_AREA", "ROOM_TERRAIN", "AREA_NAME"};
    for (size_t i = 0; i < G_N_ELEMENTS(variables); i++)
        wire_send_msdp(wire, "REPORT", variables[i]);
}

static void set_their_option(Wire *wire, uint8_t option, bool on) {
    if (wire->link.theirs[option] == on)
        return;
    wire->link.theirs[option] = on;
    if (option == TELNET_TELOPT_ECHO && wire->listener.echo)
        wire->listener.echo(on, wire->listener.data);
    else if (option == OPTION_GMCP && on)
        greet_gmcp(wire);
    else if (option == OPTION_MSDP && on)
        greet_msdp(wire);
}

static void set_our_option(Wire *wire, uint8_t option, bool on) {
    wire->link.ours[option] = on;
    if (option == TELNET_TELOPT_NAWS && on)
        send_window(wire);
    else if (option == TELNET_TELOPT_TTYPE)
        wire->link.terminal_type_requests = 0;
}

static void on_telnet_event(G_GNUC_UNUSED telnet_t *telnet, telnet_event_t *event, void *data) {
    Wire *wire = data;
    if (event->type == TELNET_EV_SEND) {
        g_string_append_len(wire->output, event->data.buffer, (gssize)event->data.size);
        return;
    }
    flush(wire);
    switch (event->type) {
    case TELNET_EV_DATA:
        wire->listener.text(event->data.buffer, event->data.size, wire->listener.data);
        break;
    case TELNET_EV_IAC:
        if ((event->iac.cmd == TELNET_GA || event->iac.cmd == TELNET_EOR) && wire->listener.prompt)
            wire->listener.prompt(wire->listener.data);
        break;
    case TELNET_EV_WILL:
    case TELNET_EV_WONT:
        set_their_option(wire, event->neg.telopt, event->type == TELNET_EV_WILL);
        break;
    case TELNET_EV_DO:
    case TELNET_EV_DONT:
        set_our_option(wire, event->neg.telopt, event->type == TELNET_EV_DO);
        break;
    default:
        break;
    }
}

static bool accepts_charset(const Wire *wire, const char *name) {
    size_t length = 0;
    while (g_ascii_isgraph(name[length]))
        length++;
    return length > 0 && length <= CHARSET_NAME_LIMIT && name[length] == '\0' &&
           wire->listener.charset_offered &&
           wire->listener.charset_offered(name, wire->listener.data);
}

// RFC 2066: `offer` is a list of names, each after the same separator.
static void choose_charset(const Wire *wire, const char *offer, GString *answer) {
    static const char tables[] = "[TTABLE]"; // and a version byte
    if (g_str_has_prefix(offer, tables) && offer[strlen(tables)])
        offer += strlen(tables) + 1;
    const char separator[] = {offer[0], '\0'};
    g_auto(GStrv) names = *offer ? g_strsplit(offer + 1, separator, CHARSET_OFFER_LIMIT) : NULL;
    for (char **name = names; name && *name; name++) {
        if (g_ascii_strcasecmp(g_strstrip(*name), wire->profile.charset) == 0) {
            char *own = *name;
            *name = names[0];
            names[0] = own;
        }
    }
    for (char **name = names; name && *name; name++) {
        if (accepts_charset(wire, *name)) {
            g_string_append_printf(answer, "%c%s", CHARSET_ACCEPTED, *name);
            return;
        }
    }
    g_string_append_c(answer, CHARSET_REJECTED);
}

static void answer_request(Wire *wire, uint8_t option, const char *body, size_t length) {
    Link *link = &wire->link;
    g_autoptr(GString) answer = g_string_new(NULL);
    if (option == TELNET_TELOPT_TTYPE && link->ours[option] && body[0] == TELNET_TTYPE_SEND) {
        g_string_append_c(answer, TELNET_TTYPE_IS);
        identity_append_terminal_type(&wire->profile, link->terminal_type_requests++, answer);
    } else if (option == TELNET_TELOPT_NEW_ENVIRON && link->ours[option] &&
               body[0] == TELNET_ENVIRON_SEND) {
        g_string_append_c(answer, TELNET_ENVIRON_IS);
        identity_append_variables(&wire->profile, body + 1, length - 1, answer);
    } else if (option == OPTION_CHARSET && (link->ours[option] || link->theirs[option]) &&
               body[0] == CHARSET_REQUEST) {
        choose_charset(wire, body + 1, answer);
    }
    if (answer->len > 0)
        send_body(wire, option, answer->str, answer->len);
}

static void on_subnegotiation(uint8_t option, const char *body, size_t length, void *data) {
    Wire *wire = data;
    const WireListener *listener = &wire->listener;
    if (!body) {
        g_autofree char *warning =
            g_strdup_printf("dropped a message of more than %d MB (telnet option %d)",
                            WIRE_MESSAGE_LIMIT >> 20, option);
        if (listener->warning)
            listener->warning(warning, listener->data);
    } else if (option == OPTION_GMCP && listener->gmcp) {
        listener->gmcp(body, length, listener->data);
    } else if (option == OPTION_MSDP && listener->msdp) {
        listener->msdp(body, length, listener->data);
    } else if (option == TELNET_TELOPT_MSSP && listener->mssp) {
        listener->mssp(body, length, listener->data);
    } else {
        answer_request(wire, option, body, length);
    }
}

static void on_pass(const char *bytes, size_t length, void *data) {
    Wire *wire = data;
    // Plain text skips libtelnet's byte loop. The framer passes on commands in two bytes or fewer.
    if (length > 2) {
        wire->listener.text(bytes, length, wire->listener.data);
        return;
    }
    telnet_recv(wire->link.telnet, bytes, length);
    flush(wire);
}

static void on_heard(const char *bytes, size_t length, bool inflated, void *data) {
    const WireListener *listener = &((Wire *)data)->listener;
    if (listener->heard)
        listener->heard(bytes, length, inflated, listener->data);
}

static void open_link(Wire *wire) {
    wire->link = (Link){
        .framer = framer_new(&(FramerListener){on_pass, on_subnegotiation, on_heard, wire}),
        .telnet = telnet_init(options, on_telnet_event, 0, wire),
    };
}

static void close_link(Wire *wire) {
    framer_free(wire->link.framer);
    telnet_free(wire->link.telnet);
}

Wire *wire_new(const WireListener *listener) {
    Wire *wire = g_new(Wire, 1);
    *wire = (Wire){
        .listener = *listener,
        .profile = {.charset = g_strdup("UTF-8")},
        .columns = 80,
        .rows = 24,
        .output = g_string_new(NULL),
    };
    open_link(wire);
    return wire;
}

void wire_free(Wire *wire) {
    if (!wire)
        return;
    close_link(wire);
    g_string_free(wire->output, TRUE);
    g_free((char *)wire->profile.charset);
    g_free(wire);
}

void wire_reset(Wire *wire) {
    close_link(wire);
    open_link(wire);
}

void wire_set_profile(Wire *wire, const WireProfile *profile) {
    char *charset = g_ascii_strup(profile->charset ? profile->charset : "UTF-8", -1);
    g_free((char *)wire->profile.charset);
    wire->profile = *profile;
    wire->profile.charset = charset;
}

void wire_set_window(Wire *wire, int columns, int rows) {
    columns = MIN(columns, UINT16_MAX);
    rows = MIN(rows, UINT16_MAX);
    if (columns < 1 || rows < 1 || (columns == wire->columns && rows == wire->rows))
        return;
    wire->columns = columns;
    wire->rows = rows;
    if (wire->link.ours[TELNET_TELOPT_NAWS])
        send_window(wire);
}

char *wire_list_options(const Wire *wire) {
    static const char *const names[OPTION_COUNT] = {[TELNET_TELOPT_BINARY] = "BINARY",
                                                    [TELNET_TELOPT_ECHO] = "ECHO",
                                                    [TELNET_TELOPT_TTYPE] = "TTYPE",
                                                    [TELNET_TELOPT_EOR] = "EOR",
                                                    [TELNET_TELOPT_NAWS] = "NAWS",
                                                    [TELNET_TELOPT_NEW_ENVIRON] = "NEW-ENVIRON",
                                                    [OPTION_CHARSET] = "CHARSET",
                                                    [OPTION_MSDP] = "MSDP",
                                                    [TELNET_TELOPT_MSSP] = "MSSP",
                                                    [TELNET_TELOPT_COMPRESS2] = "MCCP2",
                                                    [OPTION_GMCP] = "GMCP"};
    GString *list = g_string_new(NULL);
    for (size_t option = 0; option < OPTION_COUNT; option++) {
        if (names[option] && (wire->link.ours[option] || wire->link.theirs[option]))
            g_string_append_printf(list, "%s%s", list->len ? ", " : "", names[option]);
    }
    return g_string_free(list, FALSE);
}

void wire_receive(Wire *wire, const char *bytes, size_t length) {
    g_autoptr(GError) error = NULL;
    if (wire->link.failed || framer_feed(wire->link.framer, bytes, length, &error))
        return;
    wire->link.failed = true;
    wire->listener.failed(error->message, wire->listener.data);
}

void wire_receive_inflated(Wire *wire, const char *bytes, size_t length) {
    if (!wire->link.failed)
        framer_feed_inflated(wire->link.framer, bytes, length);
}

void wire_send_command(Wire *wire, const char *bytes, size_t length) {
    GString *output = wire->output;
    size_t start = output->len;
    telnet_send(wire->link.telnet, bytes, length);
    for (size_t i = start; i < output->len; i++) {
        if (output->str[i] == '\r' || output->str[i] == '\n')
            output->str[i] = ' ';
    }
    g_string_append(output, "\r\n");
    flush(wire);
}

bool wire_send_gmcp(Wire *wire, const char *bytes, size_t length) {
    if (!wire->link.theirs[OPTION_GMCP])
        return false;
    send_body(wire, OPTION_GMCP, bytes, length);
    return true;
}

bool wire_send_msdp(Wire *wire, const char *variable, const char *value) {
    if (!wire->link.theirs[OPTION_MSDP])
        return false;
    g_autofree char *body = g_strdup_printf("%c%s%c%s", MSDP_VARIABLE, variable, MSDP_VALUE, value);
    send_body(wire, OPTION_MSDP, body, strlen(body));
    return true;
}
