#include "wend/demo/server.h"

#include <gio/gio.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <stddef.h>
#include <string.h>

#include <libtelnet.h>

#include "wend/demo/game.h"
#include "wend/text/charset.h"

enum {
    TELOPT_GMCP = 201,
    BACKLOG = 256,
    READ_SIZE = 1024,
    // A player's own commands are not read while answers wait, so only others' talk can reach this.
    MOST_UNSENT = 4 << 20,
};

struct Server {
    Game *game;
    char *charset;
    GSocket *socket;
    GSource *accepting;
    GPtrArray *connections;
    unsigned timer;
};

typedef struct {
    Server *server;
    GSocket *socket;
    GSource *watch; // for room to write while anything is unsent, else for input
    GIOCondition watched;
    telnet_t *telnet;
    Player *player;
    GString *line, *unsent;
    Vitals vitals;
    bool after_return, gmcp, closing;
    bool reading; // on_ready is about to write the answers
} Connection;

static const telnet_telopt_t options_offered[] = {
    {TELOPT_GMCP, TELNET_WILL, TELNET_DONT},
    {-1, 0, 0},
};

static gboolean on_ready(GSocket *socket, GIOCondition condition, void *data);
static void schedule(Server *server);

static GSource *watch_socket(GSocket *socket, GIOCondition condition, GSocketSourceFunc ready,
                             void *data) {
    GSource *source = g_socket_create_source(socket, condition, NULL);
    g_source_set_callback(source, G_SOURCE_FUNC(ready), data, NULL);
    g_source_attach(source, NULL);
    g_source_unref(source);
    return source;
}

static void update_watch(Connection *connection) {
    GIOCondition wanted = connection->unsent->len > 0 ? G_IO_OUT : G_IO_IN;
    if (wanted == connection->watched)
        return;
    g_clear_pointer(&connection->watch, g_source_destroy);
    connection->watch = watch_socket(connection->socket, wanted, on_ready, connection);
    connection->watched = wanted;
}

static void queue_bytes(Connection *connection, const char *bytes, size_t length) {
    if (connection->unsent->len > MOST_UNSENT) {
        // The watch then fires, and frees the connection from outside the game's call.
        g_socket_shutdown(connection->socket, true, true, NULL);
        return;
    }
    g_string_append_len(connection->unsent, bytes, (gssize)length);
    if (!connection->reading)
        update_watch(connection);
}

static void on_text(const char *text, void *data) {
    Connection *connection = data;
    size_t length = 0;
    g_autofree char *bytes = g_convert_with_fallback(text, -1, connection->server->charset, "UTF-8",
                                                     "?", NULL, &length, NULL);
    if (bytes)
        telnet_send(connection->telnet, bytes, length);
}

static void on_answered(void *data) {
    Connection *connection = data;
    telnet_iac(connection->telnet, TELNET_GA);
}

static void on_vitals(Vitals vitals, void *data) {
    Connection *connection = data;
    connection->vitals = vitals;
    if (!connection->gmcp)
        return;
    g_autofree char *message =
        g_strdup_printf("Char.Vitals {\"hp\":%d,\"maxhp\":%d,\"mv\":%d,\"maxmv\":%d}",
                        vitals.health, vitals.most_health, vitals.moves, vitals.most_moves);
    telnet_subnegotiation(connection->telnet, TELOPT_GMCP, message, strlen(message));
}

static void on_quit(void *data) {
    Connection *connection = data;
    connection->closing = true;
}

static void end_line(Connection *connection) {
    GString *line = connection->line;
    g_autofree char *text = g_convert(line->str, (gssize)line->len, "UTF-8",
                                      connection->server->charset, NULL, NULL, NULL);
    game_command(connection->player, text && line->len <= GAME_LINE_LIMIT ? text : line->str);
    g_string_truncate(line, 0);
}

// A line ends in CRLF, CR NUL, CR or LF.
static void take_input(Connection *connection, const char *bytes, size_t length) {
    for (size_t i = 0; i < length; i++) {
        char byte = bytes[i];
        if (byte == '\r' || (byte == '\n' && !connection->after_return))
            end_line(connection);
        else if (byte != '\n' && byte != '\0' && connection->line->len <= GAME_LINE_LIMIT)
            g_string_append_c(connection->line, byte);
        connection->after_return = byte == '\r';
    }
}

static void on_telnet(telnet_t *telnet G_GNUC_UNUSED, telnet_event_t *event, void *data) {
    Connection *connection = data;
    if (event->type == TELNET_EV_SEND) {
        queue_bytes(connection, event->data.buffer, event->data.size);
    } else if (event->type == TELNET_EV_DATA) {
        take_input(connection, event->data.buffer, event->data.size);
    } else if (event->type == TELNET_EV_DO || event->type == TELNET_EV_DONT) {
        if (event->neg.telopt == TELOPT_GMCP) {
            connection->gmcp = event->type == TELNET_EV_DO;
            on_vitals(connection->vitals, connection);
        }
    } else if (event->type == TELNET_EV_COMPRESS) {
        // libtelnet starts inflating on a peer's say-so, though it was never agreed.
        on_quit(connection);
        g_socket_shutdown(connection->socket, true, false, NULL);
    }
}

static void connection_free(void *data) {
    Connection *connection = data;
    game_leave(connection->player);
    telnet_free(connection->telnet);
    g_source_destroy(connection->watch);
    g_object_unref(connection->socket);
    g_string_free(connection->line, true);
    g_string_free(connection->unsent, true);
    g_free(connection);
}

// Reads or writes once. False when the connection is over.
static bool transfer(Connection *connection) {
    g_autoptr(GError) error = NULL;
    GString *unsent = connection->unsent;
    gssize count;
    if (unsent->len > 0) {
        count = g_socket_send(connection->socket, unsent->str, unsent->len, NULL, &error);
        if (count > 0)
            g_string_erase(unsent, 0, count);
        // Closing outright would lose the farewell if more input is on its way.
        if (connection->closing && unsent->len == 0)
            g_socket_shutdown(connection->socket, false, true, NULL);
    } else {
        char bytes[READ_SIZE];
        count = g_socket_receive(connection->socket, bytes, sizeof bytes, NULL, &error);
        if (count > 0 && !connection->closing)
            telnet_recv(connection->telnet, bytes, (size_t)count);
    }
    return count > 0 || g_error_matches(error, G_IO_ERROR, G_IO_ERROR_WOULD_BLOCK);
}

static gboolean on_ready(GSocket *socket G_GNUC_UNUSED, GIOCondition condition G_GNUC_UNUSED,
                         void *data) {
    Connection *connection = data;
    Server *server = connection->server;
    game_advance(server->game, g_get_monotonic_time());
    const bool reads = connection->reading = connection->unsent->len == 0;
    bool open = transfer(connection);
    connection->reading = false;
    if (open && reads && connection->unsent->len > 0)
        open = transfer(connection);
    if (open)
        update_watch(connection);
    else
        g_ptr_array_remove_fast(server->connections, connection);
    schedule(server);
    return G_SOURCE_CONTINUE;
}

static gboolean on_caller(GSocket *listening, GIOCondition condition G_GNUC_UNUSED, void *data) {
    Server *server = data;
    GSocket *socket = g_socket_accept(listening, NULL, NULL);
    if (!socket)
        return G_SOURCE_CONTINUE;
    g_socket_set_blocking(socket, false);
    g_socket_set_option(socket, IPPROTO_TCP, TCP_NODELAY, 1, NULL);

    Connection *connection = g_new(Connection, 1);
    *connection =
        (Connection){server, socket, .line = g_string_new(NULL), .unsent = g_string_new(NULL)};
    g_ptr_array_add(server->connections, connection);
    connection->telnet = telnet_init(options_offered, on_telnet, 0, connection);
    telnet_negotiate(connection->telnet, TELNET_WILL, TELOPT_GMCP);
    game_advance(server->game, g_get_monotonic_time());
    const PlayerListener listener = {on_text, on_answered, on_vitals, on_quit, connection};
    connection->player = game_join(server->game, &listener);
    schedule(server);
    return G_SOURCE_CONTINUE;
}

static gboolean on_timer(void *data) {
    Server *server = data;
    server->timer = 0;
    game_advance(server->game, g_get_monotonic_time());
    schedule(server);
    return G_SOURCE_REMOVE;
}

static void schedule(Server *server) {
    g_clear_handle_id(&server->timer, g_source_remove);
    Micros deadline = game_deadline(server->game);
    if (deadline == NEVER)
        return;
    Micros wait = MAX(deadline - g_get_monotonic_time(), 0);
    server->timer = g_timeout_add((unsigned)(wait / MILLISECOND) + 1, on_timer, server);
}

static GSocket *listen_on(uint16_t port, GError **error) {
    g_autoptr(GSocketAddress) address = g_inet_socket_address_new_from_string(SERVER_HOST, port);
    g_autoptr(GSocket) socket =
        g_socket_new(G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_TCP, error);
    if (!socket)
        return NULL;
    g_socket_set_blocking(socket, false);
    g_socket_set_listen_backlog(socket, BACKLOG);
    if (!g_socket_bind(socket, address, true, error) || !g_socket_listen(socket, error))
        return NULL;
    return g_steal_pointer(&socket);
}

Server *server_new(World *world, const ServerOptions *options, GError **error) {
    const char *charset_asked = options->charset ? options->charset : "UTF-8";
    Charset *checked = charset_new(charset_asked, error);
    if (!checked)
        return NULL;
    charset_free(checked);
    GSocket *socket = listen_on(options->port, error);
    if (!socket)
        return NULL;

    Server *server = g_new(Server, 1);
    *server = (Server){
        .game = game_new(world, options->seed, g_get_monotonic_time()),
        .charset = g_strdup(charset_asked),
        .socket = socket,
        .accepting = watch_socket(socket, G_IO_IN, on_caller, server),
        .connections = g_ptr_array_new_with_free_func(connection_free),
    };
    return server;
}

void server_free(Server *server) {
    g_clear_handle_id(&server->timer, g_source_remove);
    g_ptr_array_unref(server->connections);
    g_source_destroy(server->accepting);
    g_object_unref(server->socket);
    game_free(server->game);
    g_free(server->charset);
    g_free(server);
}

uint16_t server_port(const Server *server) {
    g_autoptr(GSocketAddress) address = g_socket_get_local_address(server->socket, NULL);
    return g_inet_socket_address_get_port(G_INET_SOCKET_ADDRESS(address));
}
