#include "log.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "html.h"
#include "wend/base/error.h"
#include "wend/session/command.h"
#include "wend/text/print.h"

typedef struct {
    const char *name;
    const char *extensions[3]; // that imply it
    const char *opening;       // of a new file
    void (*append)(const Line *line, GString *out);
} LogFormat;

struct Log {
    Session *session;
    const LogFormat *format;
    char *path; // NULL while off
    int fd;
    GString *gathered;
};

static void line_append_plain(const Line *line, GString *out) {
    g_string_append_len(out, line->text, (gssize)line->length);
}

static const LogFormat formats[] = {
    {"plain", {NULL}, "", line_append_plain},
    {"ansi", {".ansi", ".ans"}, "", line_append_ansi},
    {"html", {".html", ".htm"}, HTML_OPENING, line_append_html},
};

static void add_line(const Log *log, const Line *line) {
    log->format->append(line, log->gathered);
    g_string_append_c(log->gathered, '\n');
}

static void on_event(const Event *event, void *data) {
    const Log *log = data;
    if (!log->path)
        return;
    if (event->kind == EVENT_LINE || event->kind == EVENT_PROMPT) {
        add_line(log, event->line);
    } else if (event->kind == EVENT_SENT && event->text) {
        g_autofree char *command = text_printable(event->text);
        g_autofree char *text = g_strconcat("> ", command, NULL);
        add_line(log, &(Line){.text = text, .length = strlen(text)});
    }
}

static void stop(Log *log) {
    if (log->path)
        close(log->fd);
    g_clear_pointer(&log->path, g_free);
}

void log_flush(Log *log) {
    GString *gathered = log->gathered;
    for (size_t done = 0; log->path && done < gathered->len;) {
        const ssize_t written = write(log->fd, gathered->str + done, gathered->len - done);
        if (written >= 0) {
            done += (size_t)written;
        } else if (errno != EINTR) {
            session_error(log->session, "cannot write %s: %s; the log has stopped", log->path,
                          g_strerror(errno));
            stop(log);
        }
    }
    g_string_truncate(gathered, 0);
}

static const LogFormat *choose_format(const char *path, const char *name) {
    const char *dot = strrchr(path, '.');
    g_autofree char *extension = g_ascii_strdown(dot ? dot : "", -1);
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        if (name ? g_ascii_strcasecmp(name, formats[i].name) == 0
                 : g_strv_contains(formats[i].extensions, extension))
            return &formats[i];
    }
    return name ? NULL : formats;
}

static bool start(Log *log, const char *typed, const char *format_name, GError **error) {
    const LogFormat *format = choose_format(typed, format_name);
    if (!format)
        return fail(error, "a log is plain, ansi or html, not \"%s\"", format_name);
    g_autofree char *path = g_str_has_prefix(typed, "~/")
                                ? g_build_filename(g_get_home_dir(), typed + 2, NULL)
                                : g_strdup(typed);
    log_flush(log);
    // A pipe that nobody reads must not stop the game.
    const int fd = open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC | O_NONBLOCK, 0600);
    struct stat status;
    if (fd < 0 || fstat(fd, &status) != 0 ||
        (S_ISREG(status.st_mode) && fchmod(fd, status.st_mode & S_IRWXU) != 0)) {
        fail(error, "cannot log to %s: %s", path, g_strerror(errno));
        if (fd >= 0)
            close(fd);
        return false;
    }
    stop(log);
    log->fd = fd;
    log->path = g_steal_pointer(&path);
    log->format = format;
    if (status.st_size == 0)
        g_string_append(log->gathered, format->opening);
    return true;
}

static bool run_log(const Call *call, GError **error) {
    Log *log = call->data;
    if (call->count == 1 && g_ascii_strcasecmp(call->words[0], "off") == 0) {
        log_flush(log);
        stop(log);
    } else if (call->count && !start(log, call->words[0], call->words[1], error)) {
        return false;
    }
    if (log->path)
        session_notice(call->session, "Logging to %s (%s).", log->path, log->format->name);
    else
        session_notice(call->session, "No log is being written.");
    return true;
}

// The name is verbatim so that game text can never choose a file.
static const Command commands[] = {
    {.name = "log",
     .usage = "[FILE [plain|ansi|html] | off]",
     .summary = "Add the game's text and your commands to a file",
     .help = "Without a format, FILE's extension chooses: .html, .ansi, or else plain. Only you "
             "can read the file. Passwords and gagged lines are left out.",
     .example = "#log tonight.html",
     .most = 2,
     .verbatim = 1 << 0,
     .run = run_log},
    {0},
};

Log *log_new(Session *session) {
    Log *log = g_new(Log, 1);
    *log = (Log){.session = session, .gathered = g_string_new(NULL)};
    session_add_commands(session, commands, log);
    session_listen(session, on_event, log);
    return log;
}

void log_free(Log *log) {
    stop(log);
    g_string_free(log->gathered, TRUE);
    g_free(log);
}
