#include "wend/net/connection.h"

#include "dial.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <string.h>

enum {
    READ_SIZE = 64 * 1024
};
enum {
    DIAL_MS = 30 * 1000,
    FLUSH_MS = 10 * 1000,
    LINGER_MS = 1000
};

typedef enum {
    DIALLING,
    OPEN,
    // Our side is ended, and we read on until the peer ends too: closing a socket with input
    // unread resets the peer, which may then lose our last commands.
    LINGERING,
    CLOSED,
} State;

// Reference-counted, so that it outlives connection_free while GIO or a listener is at work.
struct Connection {
    ConnectionListener listener;
    char *name; // HOST:PORT
    State state;
    bool paused, closing;
    GCancellable *cancellable;
    GSocket *socket;
    GIOStream *stream;
    GByteArray *queue;
    size_t queue_sent;
    bool cannot_write;
    char *write_failure; // told once the peer's last words have been read
    char *refused_sha256;
    Patience patience;
    gint64 heard_at;
    GSource *reader, *writer, *timer, *silence_timer;
    const char *timer_failure; // why the connection ends when the timer fires; NULL if in order
};

static void clear(void *data) {
    Connection *connection = data;
    g_clear_object(&connection->stream);
    g_clear_object(&connection->socket);
    g_object_unref(connection->cancellable);
    g_byte_array_unref(connection->queue);
    g_free(connection->write_failure);
    g_free(connection->refused_sha256);
    g_free(connection->name);
}

static void release(Connection *connection) {
    g_rc_box_release_full(connection, clear);
}

static void start(GSource **slot, GSource *source, GSourceFunc run, Connection *connection) {
    *slot = source;
    g_source_set_callback(source, run, connection, NULL);
    g_source_attach(source, NULL);
}

static void stop(GSource **slot) {
    if (*slot)
        g_source_destroy(*slot);
    g_clear_pointer(slot, g_source_unref);
}

static void shut(Connection *connection) {
    connection->state = CLOSED;
    stop(&connection->reader);
    stop(&connection->writer);
    stop(&connection->timer);
    stop(&connection->silence_timer);
    g_cancellable_cancel(connection->cancellable);
    if (connection->socket) // also keeps TLS from blocking on its farewell
        g_socket_shutdown(connection->socket, TRUE, TRUE, NULL);
}

// The listener may free the connection, so nothing may follow this.
static void end(Connection *connection, const char *failure) {
    const char *what =
        connection->state == DIALLING ? "could not connect to" : "lost the connection to";
    g_autofree char *message =
        failure ? g_strdup_printf("%s %s: %s", what, connection->name, failure) : NULL;
    shut(connection);
    connection->listener.closed(message, connection->listener.data);
}

static gboolean on_timer(void *data) {
    Connection *connection = data;
    end(connection, connection->timer_failure);
    return G_SOURCE_REMOVE;
}

static void end_after(Connection *connection, unsigned milliseconds, const char *failure) {
    stop(&connection->timer);
    connection->timer_failure = failure;
    start(&connection->timer, g_timeout_source_new(milliseconds), on_timer, connection);
}

static void watch_silence(Connection *connection);

static gint64 silence_left(const Connection *connection) {
    return connection->heard_at + connection->patience.silent * G_TIME_SPAN_SECOND -
           g_get_monotonic_time();
}

// A read only notes the time, so the timer may find that there is more to wait.
static gboolean on_silence(void *data) {
    Connection *connection = data;
    if (silence_left(connection) > 0) {
        watch_silence(connection);
    } else {
        g_autofree char *cause =
            g_strdup_printf("the game has sent nothing for %d s", connection->patience.silent);
        end(connection, cause);
    }
    return G_SOURCE_REMOVE;
}

static void watch_silence(Connection *connection) {
    stop(&connection->silence_timer);
    if (!connection->patience.silent || !connection->reader)
        return;
    const gint64 left = silence_left(connection);
    start(&connection->silence_timer, g_timeout_source_new(MAX(left, 0) / 1000 + 1), on_silence,
          connection);
}

// Probes start halfway through the wait. They are not sent while data is unacknowledged, which is
// what the user time-out covers.
static void watch_link(const Connection *connection) {
    GSocket *socket = connection->socket;
    const int seconds = connection->patience.unreachable, probes = 4;
    g_socket_set_keepalive(socket, seconds > 0);
#ifdef TCP_USER_TIMEOUT
    g_socket_set_option(socket, IPPROTO_TCP, TCP_USER_TIMEOUT, seconds * 1000, NULL);
#endif
#ifdef TCP_KEEPIDLE
    g_socket_set_option(socket, IPPROTO_TCP, TCP_KEEPIDLE, MAX(seconds / 2, 1), NULL);
    g_socket_set_option(socket, IPPROTO_TCP, TCP_KEEPINTVL, MAX(seconds / 2 / probes, 1), NULL);
    g_socket_set_option(socket, IPPROTO_TCP, TCP_KEEPCNT, probes, NULL);
#endif
}

static gboolean on_readable(GPollableInputStream *input, void *data) {
    Connection *connection = data;
    char bytes[READ_SIZE];
    g_autoptr(GError) error = NULL;
    gssize length = g_pollable_input_stream_read_nonblocking(input, bytes, READ_SIZE, NULL, &error);
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_WOULD_BLOCK))
        return G_SOURCE_CONTINUE;
    connection->heard_at = g_source_get_time(connection->reader);
    if (length < 0 && connection->state != LINGERING) {
        g_autofree char *cause = error_cause(error);
        end(connection, cause);
    } else if (length <= 0) {
        end(connection, connection->write_failure);
    } else if (!connection->closing) {
        connection->listener.received(bytes, length, connection->listener.data);
    }
    return G_SOURCE_CONTINUE;
}

static void update_reader(Connection *connection) {
    if (connection->state == DIALLING || connection->state == CLOSED)
        return;
    if (connection->paused && !connection->closing) {
        stop(&connection->reader);
    } else if (!connection->reader) {
        GInputStream *input = g_io_stream_get_input_stream(connection->stream);
        start(&connection->reader,
              g_pollable_input_stream_create_source(G_POLLABLE_INPUT_STREAM(input), NULL),
              G_SOURCE_FUNC(on_readable), connection);
        connection->heard_at = g_get_monotonic_time();
    }
    watch_silence(connection);
}

static void on_output_closed(GObject *output, GAsyncResult *result, void *data) {
    Connection *connection = data;
    g_output_stream_close_finish(G_OUTPUT_STREAM(output), result, NULL);
    g_socket_shutdown(connection->socket, FALSE, TRUE, NULL);
    release(connection);
}

static void linger(Connection *connection) {
    connection->state = LINGERING;
    end_after(connection, LINGER_MS, NULL);
    g_output_stream_close_async(g_io_stream_get_output_stream(connection->stream),
                                G_PRIORITY_DEFAULT, connection->cancellable, on_output_closed,
                                g_rc_box_acquire(connection));
}

// Returns whether the queue is done with.
static bool send_queue(Connection *connection, GPollableOutputStream *output) {
    GByteArray *queue = connection->queue;
    while (connection->queue_sent < queue->len && !connection->cannot_write) {
        g_autoptr(GError) error = NULL;
        gssize sent = g_pollable_output_stream_write_nonblocking(
            output, queue->data + connection->queue_sent, queue->len - connection->queue_sent, NULL,
            &error);
        if (sent >= 0) {
            connection->queue_sent += sent;
        } else if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_WOULD_BLOCK)) {
            return false;
        } else {
            connection->cannot_write = true;
            if (!g_error_matches(error, G_IO_ERROR, G_IO_ERROR_BROKEN_PIPE))
                connection->write_failure = error_cause(error);
        }
    }
    return true;
}

static gboolean on_writable(GPollableOutputStream *output, void *data) {
    Connection *connection = data;
    bool done = send_queue(connection, output);
    if (done || connection->queue_sent > connection->queue->len / 2) {
        g_byte_array_remove_range(connection->queue, 0,
                                  done ? connection->queue->len : connection->queue_sent);
        connection->queue_sent = 0;
    }
    if (done) {
        stop(&connection->writer);
        if (connection->closing)
            linger(connection);
    } else if (!connection->writer) {
        start(&connection->writer, g_pollable_output_stream_create_source(output, NULL),
              G_SOURCE_FUNC(on_writable), connection);
    }
    return G_SOURCE_CONTINUE;
}

static void flush(Connection *connection) {
    if (connection->state == OPEN && !connection->writer)
        on_writable(G_POLLABLE_OUTPUT_STREAM(g_io_stream_get_output_stream(connection->stream)),
                    connection);
}

static void begin_closing(Connection *connection) {
    end_after(connection, FLUSH_MS, "the game did not take the last commands");
    update_reader(connection);
    flush(connection);
}

static void on_dialled(GSocket *socket, GIOStream *stream, const GError *error,
                       const char *refused_sha256, void *data) {
    Connection *connection = data;
    connection->refused_sha256 = g_strdup(refused_sha256);
    connection->socket = socket;
    connection->stream = stream;
    if (connection->state == DIALLING && error) {
        g_autofree char *cause = error_cause(error);
        end(connection, cause);
    } else if (connection->state == DIALLING) {
        connection->state = OPEN;
        watch_link(connection);
        if (connection->closing) {
            begin_closing(connection);
        } else {
            if (!connection->cannot_write) // else the timer is about to say why
                stop(&connection->timer);
            update_reader(connection);
            flush(connection);
            connection->listener.connected(connection->listener.data);
        }
    }
    release(connection);
}

Connection *connection_open(const Endpoint *endpoint, const ConnectionListener *listener) {
    Connection *connection = g_rc_box_new0(Connection);
    connection->listener = *listener;
    connection->name = g_strdup_printf(strchr(endpoint->host, ':') ? "[%s]:%u" : "%s:%u",
                                       endpoint->host, endpoint->port);
    connection->cancellable = g_cancellable_new();
    connection->queue = g_byte_array_new();
    end_after(connection, DIAL_MS, "no answer in time");
    dial(endpoint, connection->cancellable, on_dialled, g_rc_box_acquire(connection));
    return connection;
}

void connection_free(Connection *connection) {
    if (!connection)
        return;
    shut(connection);
    release(connection);
}

const char *connection_refused_sha256(const Connection *connection) {
    return connection->refused_sha256;
}

void connection_set_patience(Connection *connection, Patience patience) {
    connection->patience = patience;
    if (connection->state != OPEN)
        return;
    connection->heard_at = g_get_monotonic_time();
    watch_link(connection);
    watch_silence(connection);
}

void connection_write(Connection *connection, const char *bytes, size_t length) {
    if (connection->state == CLOSED || connection->closing || connection->cannot_write)
        return;
    if (length > CONNECTION_QUEUE_LIMIT - (connection->queue->len - connection->queue_sent)) {
        connection->cannot_write = true;
        end_after(connection, 0, "the game has stopped reading what is sent");
        return;
    }
    g_byte_array_append(connection->queue, (const guint8 *)bytes, length);
    flush(connection);
}

void connection_pause(Connection *connection, bool paused) {
    connection->paused = paused;
    update_reader(connection);
}

void connection_close(Connection *connection) {
    if (connection->state == CLOSED || connection->closing)
        return;
    connection->closing = true;
    if (connection->state == OPEN)
        begin_closing(connection);
    else if (connection->queue->len == 0)
        end_after(connection, 0, NULL);
}
