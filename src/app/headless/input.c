#include "input.h"

#include <errno.h>
#include <glib-unix.h>
#include <string.h>
#include <termios.h>

#include "../files.h"
#include "wend/base/bom.h"

enum {
    TYPED_LINE_LIMIT = 1 << 20
};

struct Input {
    InputListener listener;
    GString *line;
    guint watch;
    bool overlong; // the rest of this line is being skipped
    bool past_first_line, ended, hidden;
};

static void gather(Input *input, const char *bytes, size_t length) {
    if (input->overlong)
        return;
    g_string_append_len(input->line, bytes, (gssize)length);
    input->overlong = input->line->len > TYPED_LINE_LIMIT;
    if (input->overlong)
        input->listener.refused("a line of input is longer than 1 MB, which is the limit",
                                input->listener.data);
}

static void hand_over(Input *input) {
    GString *line = input->line;
    if (!input->past_first_line)
        g_string_erase(line, 0, (gssize)bom_size(line->str, line->len));
    if (line->len && line->str[line->len - 1] == '\r')
        g_string_truncate(line, line->len - 1);
    if (g_utf8_validate_len(line->str, line->len, NULL))
        input->listener.line(line->str, input->listener.data);
    else
        input->listener.refused("a line of input is not UTF-8 text", input->listener.data);
}

static void end_line(Input *input) {
    if (!input->overlong)
        hand_over(input);
    g_string_truncate(input->line, 0);
    input->overlong = false;
    input->past_first_line = true;
}

static gboolean on_readable(int fd, GIOCondition condition, void *data) {
    (void)condition;
    Input *input = data;
    char block[4096];
    const ssize_t count = read(fd, block, sizeof block);
    if (count < 0 && (errno == EINTR || errno == EAGAIN))
        return G_SOURCE_CONTINUE;
    if (count <= 0) {
        input->ended = true;
        input_pause(input, true);
        if (input->line->len)
            end_line(input);
        return G_SOURCE_REMOVE;
    }
    const char *rest = block, *end = block + count;
    for (const char *newline; (newline = memchr(rest, '\n', (size_t)(end - rest)));
         rest = newline + 1) {
        gather(input, rest, (size_t)(newline - rest));
        end_line(input);
    }
    gather(input, rest, (size_t)(end - rest));
    return G_SOURCE_CONTINUE;
}

Input *input_new(const InputListener *listener) {
    Input *input = g_new(Input, 1);
    *input = (Input){.listener = *listener, .line = g_string_new(NULL)};
    input_pause(input, false);
    return input;
}

void input_free(Input *input) {
    input_pause(input, true);
    input_hide(input, false);
    g_string_free(input->line, TRUE);
    g_free(input);
}

void input_pause(Input *input, bool paused) {
    if (paused)
        g_clear_handle_id(&input->watch, g_source_remove);
    else if (!input->watch && !input->ended)
        input->watch = g_unix_fd_add(STDIN_FILENO, G_IO_IN, on_readable, input);
}

void input_hide(Input *input, bool hidden) {
    if (input->hidden == hidden)
        return;
    input->hidden = hidden;
    struct termios modes;
    if (tcgetattr(STDIN_FILENO, &modes) != 0)
        return;
    modes.c_lflag = hidden ? modes.c_lflag & ~(tcflag_t)ECHO : modes.c_lflag | ECHO;
    tcsetattr(STDIN_FILENO, TCSANOW, &modes);
}
