#include "../support/test.h"
#include "peer.h"

#include <string.h>

enum {
    MORE_THAN_SOCKETS_HOLD = 12 << 20
};

TEST(connection, carries_more_than_the_socket_holds) {
    Server *server = server_start(G_SOCKET_FAMILY_IPV4, serve_echo, NULL);
    assert_echoes(&(Endpoint){"127.0.0.1", server->port}, MORE_THAN_SOCKETS_HOLD);
    server_finish(server);
}

TEST(connection, speaks_ipv6) {
    Server *server = server_start(G_SOCKET_FAMILY_IPV6, serve_echo, NULL);
    if (!server) {
        g_test_skip("no IPv6 loopback");
        return;
    }
    assert_echoes(&(Endpoint){"::1", server->port}, 10);
    server_finish(server);
}

TEST(connection, names_a_refusal) {
    uint16_t port = 0;
    g_autoptr(GSocket) deaf = bind_loopback(G_SOCKET_FAMILY_IPV4, &port);
    g_assert_nonnull(deaf);
    g_autofree char *address = g_strdup_printf("127.0.0.1:%u", port);
    g_autofree char *message =
        g_strdup_printf("could not connect to %s: connection refused", address);
    assert_fails(&(Endpoint){"127.0.0.1", port}, message);
    assert_fails(&(Endpoint){"127.0.0.1", port, .socks5 = address},
                 "*: SOCKS5 proxy: connection refused");
    assert_fails(&(Endpoint){"127.0.0.1", port, .socks5 = "127.0.0.1:x"}, "*must be given as*");
    assert_fails(&(Endpoint){"127.0.0.1", port, true, "abc"}, "*64 hex digits");
}

TEST(connection, a_close_delivers_all_even_with_input_unread) {
    g_autoptr(GString) heard = g_string_new(NULL);
    Server *server = server_start(G_SOCKET_FAMILY_IPV4, serve_echo, heard);
    g_autofree char *bytes = g_strnfill(MORE_THAN_SOCKETS_HOLD, 'x');
    g_autoptr(Client) client = client_open(&(Endpoint){"127.0.0.1", server->port});
    connection_pause(client->connection, true);
    connection_write(client->connection, bytes, MORE_THAN_SOCKETS_HOLD);
    connection_close(client->connection);
    RUN_UNTIL(client->closed);
    server_finish(server);
    g_assert_cmpstr(client->error, ==, NULL);
    g_assert_cmpuint(heard->len, ==, MORE_THAN_SOCKETS_HOLD);
    g_assert_cmpuint(client->received->len, ==, 0);
}

static void serve_farewell(GIOStream *stream, G_GNUC_UNUSED void *data) {
    g_output_stream_write_all(g_io_stream_get_output_stream(stream), "bye", 3, NULL, NULL, NULL);
}

TEST(connection, last_words_wait_out_a_pause_and_failed_writes) {
    Server *server = server_start(G_SOCKET_FAMILY_IPV4, serve_farewell, NULL);
    g_autoptr(Client) client = client_open(&(Endpoint){"127.0.0.1", server->port});
    connection_pause(client->connection, true);
    RUN_UNTIL(client->connected);
    server_finish(server);
    for (int i = 0; i < 5; i++) {
        connection_write(client->connection, "look\r\n", 6);
        g_main_context_iteration(NULL, FALSE);
    }
    g_assert_cmpuint(client->received->len, ==, 0);
    connection_pause(client->connection, false);
    RUN_UNTIL(client->closed);
    g_assert_cmpstr(client->received->str, ==, "bye");
    g_assert_cmpstr(client->error, ==, NULL);
}

TEST(connection, the_queue_is_bounded) {
    uint16_t port = 0;
    g_autoptr(GSocket) never_reads = bind_loopback(G_SOCKET_FAMILY_IPV4, &port);
    g_socket_listen(never_reads, NULL);
    g_autoptr(Client) client = client_open(&(Endpoint){"127.0.0.1", port});
    RUN_UNTIL(client->connected);
    g_autofree char *bytes = g_strnfill(CONNECTION_QUEUE_LIMIT, 'x');
    for (int i = 0; i < 4; i++)
        connection_write(client->connection, bytes, CONNECTION_QUEUE_LIMIT);
    RUN_UNTIL(client->closed);
    g_assert_nonnull(strstr(client->error, "stopped reading"));
}

TEST(connection, may_be_freed_while_connecting) {
    uint16_t port = 0;
    g_autoptr(GSocket) deaf = bind_loopback(G_SOCKET_FAMILY_IPV4, &port);
    g_assert_nonnull(deaf);
    g_autoptr(Client) client = client_open(&(Endpoint){"127.0.0.1", port});
    g_clear_pointer(&client->connection, connection_free);
    assert_fails(&(Endpoint){"127.0.0.1", port}, "*refused");
    g_assert_false(client->closed);
}

static void exchange(GIOStream *stream, const char *expected, size_t length, const char *reply,
                     size_t reply_length) {
    char bytes[64];
    gsize got;
    g_input_stream_read_all(g_io_stream_get_input_stream(stream), bytes, length, &got, NULL, NULL);
    g_assert_cmpmem(bytes, got, expected, length);
    g_output_stream_write_all(g_io_stream_get_output_stream(stream), reply, reply_length, NULL,
                              NULL, NULL);
}
#define EXCHANGE(stream, expected, reply)                                                          \
    exchange(stream, expected, sizeof(expected) - 1, reply, sizeof(reply) - 1)

// Plays both the proxy and the game behind it.
static void serve_socks5(GIOStream *stream, G_GNUC_UNUSED void *data) {
    EXCHANGE(stream, "\5\2\0\2", "\5\2");
    EXCHANGE(stream, "\1\2me\5p@s/%", "\1\0");
    EXCHANGE(stream, "\5\1\0\3\014game.invalid\0\027", "\5\0\0\1\0\0\0\0\0\0");
    serve_echo(stream, NULL);
}

TEST(connection, a_socks5_proxy_gets_the_login_and_the_unresolved_name) {
    Server *server = server_start(G_SOCKET_FAMILY_IPV4, serve_socks5, NULL);
    g_autofree char *proxy = g_strdup_printf("me:p@s/%%@127.0.0.1:%u", server->port);
    assert_echoes(&(Endpoint){"game.invalid", 23, .socks5 = proxy}, 10);
    server_finish(server);
}
