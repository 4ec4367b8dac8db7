// O_NONBLOCK would also affect every other process that shares stdout. Instead, each write follows
// a poll and is no larger than what is then sure to fit.
#include "output.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <poll.h>
#include <stdint.h>
#include <sys/ioctl.h>
#include <sys/stat.h>

enum {
    BACKLOG_LIMIT = 256 << 10, // unwritten bytes at which the reader counts as stalled
    PARTING_MILLISECONDS = 1000,
};

struct Output {
    OutputListener listener;
    GString *buffer;
    size_t written; // of the buffer
    guint watch;
    bool is_pipe, never_blocks, stalled, closed;
};

Output *output_new(const OutputListener *listener) {
    struct stat file = {0};
    fstat(STDOUT_FILENO, &file);
    Output *output = g_new(Output, 1);
    *output = (Output){.listener = *listener,
                       .buffer = g_string_new(NULL),
                       .is_pipe = S_ISFIFO(file.st_mode),
                       .never_blocks = S_ISREG(file.st_mode) ||
                                       (S_ISCHR(file.st_mode) && !isatty(STDOUT_FILENO))};
    return output;
}

static size_t backlog(const Output *output) {
    return output->buffer->len - output->written;
}

// How much one write can take without blocking, after waiting this long for room.
static size_t room(const Output *output, int milliseconds) {
    if (output->never_blocks)
        return SIZE_MAX;
    if (poll(&(struct pollfd){.fd = STDOUT_FILENO, .events = POLLOUT}, 1, milliseconds) < 1)
        return 0;
    int unread = -1;
    if (output->is_pipe && backlog(output) > PIPE_BUF)
        ioctl(STDOUT_FILENO, FIONREAD, &unread);
    const int capacity = unread == 0 ? fcntl(STDOUT_FILENO, F_GETPIPE_SZ) : 0;
    return (size_t)MAX(capacity, PIPE_BUF);
}

static void write_backlog(Output *output, int milliseconds) {
    for (size_t size; !output->closed && backlog(output) && (size = room(output, milliseconds));) {
        const ssize_t count =
            write(STDOUT_FILENO, output->buffer->str + output->written, MIN(size, backlog(output)));
        if (count >= 0) {
            output->written += (size_t)count;
        } else if (errno != EINTR && errno != EAGAIN) {
            g_autofree char *failure =
                errno == EPIPE ? NULL : g_strconcat("cannot write: ", g_strerror(errno), NULL);
            output->closed = true;
            output->listener.closed(failure, output->listener.data);
        }
    }
    if (output->closed)
        output->written = output->buffer->len;
    if (output->written >= backlog(output)) {
        g_string_erase(output->buffer, 0, (gssize)output->written);
        output->written = 0;
    }
}

static gboolean on_writable(int fd, GIOCondition condition, void *output) {
    (void)fd, (void)condition;
    output_flush(output);
    return G_SOURCE_CONTINUE;
}

void output_flush(Output *output) {
    write_backlog(output, 0);
    if (!backlog(output))
        g_clear_handle_id(&output->watch, g_source_remove);
    else if (!output->watch)
        output->watch = g_unix_fd_add(STDOUT_FILENO, G_IO_OUT, on_writable, output);
    if (output->stalled != (backlog(output) > BACKLOG_LIMIT)) {
        output->stalled = !output->stalled;
        output->listener.stalled(output->stalled, output->listener.data);
    }
}

void output_free(Output *output) {
    write_backlog(output, PARTING_MILLISECONDS);
    g_clear_handle_id(&output->watch, g_source_remove);
    g_string_free(output->buffer, TRUE);
    g_free(output);
}

GString *output_buffer(const Output *output) {
    return output->buffer;
}

bool output_is_drained(const Output *output) {
    return backlog(output) == 0;
}
