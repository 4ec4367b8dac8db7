// `wend maze`: the text goes through an ordinary session with the maze pack.
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "../files.h"
#include "solution.h"
#include "wend/app/report.h"
#include "wend/app/subcommands.h"
#include "wend/base/bom.h"
#include "wend/session/session.h"

typedef struct {
    Session *session;
    gboolean json;
    bool found;
    char *complaint; // the session's first error, which may be why no diagram was found
} Search;

// Prints at once, because the same read may hold a later diagram that replaces this one.
static void on_event(const Event *event, void *data) {
    Search *search = data;
    if (event->kind == EVENT_ERROR && !search->complaint)
        search->complaint = g_strdup(event->text);
    if (event->kind != EVENT_MAZE || search->found)
        return;
    search->found = true;
    (search->json ? solution_print_json : solution_print_drawing)(
        session_context(search->session), event->maze.width, event->maze.height);
}

// The text may hold telnet negotiation, and there is nobody to answer.
static void discard(const char *bytes, size_t length, void *data) {
    (void)bytes, (void)length, (void)data;
}

static void ignore_quit(void *data) {
    (void)data;
}

// `path` is NULL for stdin.
static bool feed(Search *search, const char *path, GError **error) {
    const int fd = path ? open(path, O_RDONLY | O_CLOEXEC) : STDIN_FILENO;
    char block[1 << 16];
    ssize_t count = -1;
    for (bool first = true;
         fd >= 0 && !search->found && (count = read(fd, block, sizeof block)) > 0; first = false) {
        const size_t skip = first ? bom_size(block, (size_t)count) : 0;
        session_receive(search->session, block + skip, (size_t)count - skip);
    }
    if (count < 0)
        fail(error, "cannot read %s: %s", path ? path : "stdin", g_strerror(errno));
    if (path && fd >= 0)
        close(fd);
    // One line end for a last row that has none, and one to close a node diagram.
    session_receive(search->session, "\r\n\r\n", 4);
    return count >= 0;
}

static bool find_maze(Search *search, const char *path, const char *charset, GError **error) {
    const SessionHost host = {discard, host_read_file, host_read_pack, ignore_quit};
    g_autoptr(Map) map = map_new();
    g_autoptr(Session) session = search->session = session_new(map, &host);
    session_listen(session, on_event, search);
    if ((charset && !session_set_charset(session, charset, error)) ||
        !session_load_pack(session, "maze", error))
        return false;
    session_connected(session);
    if (!feed(search, path, error))
        return false;
    if (search->found)
        return fflush(stdout) == 0 || fail(error, "cannot write: %s", g_strerror(errno));
    if (search->complaint)
        return fail(error, "%s", search->complaint);
    return fail(error, "%s holds no whole maze diagram%s", path ? path : "the input",
                charset ? "" : "; if it is not UTF-8, give --charset");
}

int maze_main(int argc, char **argv) {
    Search search = {0};
    g_autofree char *charset = NULL;
    const GOptionEntry entries[] = {
        {"charset", 0, 0, G_OPTION_ARG_STRING, &charset, "The text's charset (default UTF-8)",
         "NAME"},
        {"json", 0, 0, G_OPTION_ARG_NONE, &search.json, "Describe the maze as JSON", NULL},
        {0},
    };
    g_autoptr(GOptionContext) context = g_option_context_new("[FILE]");
    g_option_context_set_summary(context, "Solves the first maze diagram in FILE or stdin.");
    g_option_context_add_main_entries(context, entries, NULL);
    g_autoptr(GError) error = NULL;
    if (!g_option_context_parse(context, &argc, &argv, &error))
        return report_usage("%s", error->message);
    if (argc > 2)
        return report_usage("maze takes one file");

    const char *path = argc == 2 && !g_str_equal(argv[1], "-") ? argv[1] : NULL;
    const bool solved = find_maze(&search, path, charset, &error);
    g_free(search.complaint);
    return solved ? STATUS_DONE : report_failure("%s", error->message);
}
