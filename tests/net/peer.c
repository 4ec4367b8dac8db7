#include "peer.h"

GSocket *bind_loopback(GSocketFamily family, uint16_t *port) {
    g_autoptr(GSocket) socket = g_socket_new(family, G_SOCKET_TYPE_STREAM, 0, NULL);
    g_autoptr(GInetAddress) loopback = g_inet_address_new_loopback(family);
    g_autoptr(GSocketAddress) any_port = g_inet_socket_address_new(loopback, 0);
    if (!socket || !g_socket_bind(socket, any_port, FALSE, NULL))
        return NULL;
    g_autoptr(GSocketAddress) bound = g_socket_get_local_address(socket, NULL);
    *port = g_inet_socket_address_get_port(G_INET_SOCKET_ADDRESS(bound));
    return g_steal_pointer(&socket);
}

static void *run_server(void *data) {
    Server *server = data;
    g_autoptr(GSocket) socket = g_socket_accept(server->listener, NULL, NULL);
    g_autoptr(GSocketConnection) stream = g_socket_connection_factory_create_connection(socket);
    server->serve(G_IO_STREAM(stream), server->data);
    g_io_stream_close(G_IO_STREAM(stream), NULL, NULL);
    return NULL;
}

Server *server_start(GSocketFamily family, Serve serve, void *data) {
    Server server = {.serve = serve, .data = data};
    server.listener = bind_loopback(family, &server.port);
    if (!server.listener)
        return NULL;
    g_socket_listen(server.listener, NULL);
    Server *running = g_memdup2(&server, sizeof server);
    running->thread = g_thread_new("server", run_server, running);
    return running;
}

void server_finish(Server *server) {
    g_thread_join(server->thread);
    g_object_unref(server->listener);
    g_free(server);
}

void serve_echo(GIOStream *stream, void *heard) {
    GInputStream *input = g_io_stream_get_input_stream(stream);
    char bytes[65536];
    for (gssize length;
         (length = g_input_stream_read(input, bytes, sizeof bytes, NULL, NULL)) > 0;) {
        if (heard)
            g_string_append_len(heard, bytes, length);
        g_output_stream_write_all(g_io_stream_get_output_stream(stream), bytes, length, NULL, NULL,
                                  NULL);
    }
}

static void on_connected(void *client) {
    ((Client *)client)->connected = true;
}

static void on_received(const char *bytes, size_t length, void *client) {
    g_string_append_len(((Client *)client)->received, bytes, (gssize)length);
}

static void on_closed(const char *error, void *data) {
    Client *client = data;
    g_assert_false(client->closed);
    client->closed = true;
    client->error = g_strdup(error);
    g_clear_pointer(&client->connection, connection_free);
}

Client *client_open(const Endpoint *endpoint) {
    Client *client = g_new0(Client, 1);
    client->received = g_string_new(NULL);
    client->connection = connection_open(
        endpoint, &(ConnectionListener){on_connected, on_received, on_closed, client});
    return client;
}

void client_free(Client *client) {
    connection_free(client->connection);
    g_string_free(client->received, TRUE);
    g_free(client->error);
    g_free(client);
}

void assert_echoes(const Endpoint *endpoint, size_t length) {
    g_autofree char *bytes = g_strnfill(length, 0);
    for (size_t i = 0; i < length; i++)
        bytes[i] = (char)(i % 251);
    g_autoptr(Client) client = client_open(endpoint);
    connection_write(client->connection, bytes, length / 2);
    RUN_UNTIL(client->connected || client->closed);
    g_assert_cmpstr(client->error, ==, NULL);
    connection_write(client->connection, bytes + length / 2, length - length / 2);
    RUN_UNTIL(client->received->len == length || client->closed);
    g_assert_cmpmem(client->received->str, client->received->len, bytes, length);
    connection_close(client->connection);
    RUN_UNTIL(client->closed);
    g_assert_cmpstr(client->error, ==, NULL);
}

void assert_fails(const Endpoint *endpoint, const char *message) {
    g_autoptr(Client) client = client_open(endpoint);
    connection_write(client->connection, "secret", 6);
    g_assert_false(client->closed);
    RUN_UNTIL(client->connected || client->closed);
    g_assert_false(client->connected);
    if (!g_pattern_match_simple(message, client->error))
        g_error("'%s' does not match '%s'", client->error, message);
}
