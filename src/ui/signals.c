#include "signals.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <signal.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

static const int passed_on[] = {SIGWINCH, SIGTSTP, SIGCONT};
static const int crashes[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP, SIGSYS};
// The program may have its own use for these.
static const int endings[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGUSR1, SIGUSR2, SIGXCPU, SIGXFSZ};

static struct {
    struct sigaction previous[NSIG];
    struct termios modes;
    char farewell[256];
    int pipe[2];
    guint source;
    void (*caught)(int signal_number, void *data);
    void *data;
} watch;

static void pass_on(int signal_number) {
    int saved = errno;
    char byte = (char)signal_number;
    // A full pipe has a wake-up in it already.
    G_GNUC_UNUSED ssize_t written = write(watch.pipe[1], &byte, 1);
    errno = saved;
}

static void restore_and_die(int signal_number) {
    G_GNUC_UNUSED ssize_t written = write(STDOUT_FILENO, watch.farewell, strlen(watch.farewell));
    tcsetattr(STDIN_FILENO, TCSANOW, &watch.modes);
    sigaction(signal_number, &watch.previous[signal_number], NULL);
    raise(signal_number);
}

static gboolean deliver(int fd, G_GNUC_UNUSED GIOCondition condition, G_GNUC_UNUSED void *data) {
    for (char byte; read(fd, &byte, 1) == 1;)
        watch.caught(byte, watch.data);
    return G_SOURCE_CONTINUE;
}

static void (*handler_of(int signal_number))(int) {
    struct sigaction action = {0};
    sigaction(signal_number, NULL, &action);
    return action.sa_handler;
}

static void handle(int signal_number, void (*handler)(int)) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART | SA_ONSTACK};
    sigaction(signal_number, &action, &watch.previous[signal_number]);
}

// A stack overflow leaves its handler no stack but this.
static void keep_spare_stack(void) {
    static char spare[64 * 1024];
    stack_t current;
    if (sigaltstack(NULL, &current) == 0 && current.ss_flags & SS_DISABLE)
        sigaltstack(&(stack_t){.ss_sp = spare, .ss_size = sizeof spare}, NULL);
}

bool signals_watch(void (*caught)(int signal_number, void *data), void *data, GError **error) {
    if (tcgetattr(STDIN_FILENO, &watch.modes) != 0 || pipe2(watch.pipe, O_CLOEXEC | O_NONBLOCK))
        return fail(error, "cannot set up the terminal: %s", g_strerror(errno));
    watch.caught = caught;
    watch.data = data;
    watch.source = g_unix_fd_add_full(G_PRIORITY_HIGH, watch.pipe[0], G_IO_IN, deliver, NULL, NULL);
    keep_spare_stack();
    for (size_t i = 0; i < G_N_ELEMENTS(passed_on); i++)
        handle(passed_on[i], pass_on);
    for (size_t i = 0; i < G_N_ELEMENTS(crashes); i++)
        handle(crashes[i], restore_and_die);
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++)
        if (handler_of(endings[i]) == SIG_DFL)
            handle(endings[i], restore_and_die);
    return true;
}

void signals_set_farewell(const char *escapes) {
    g_strlcpy(watch.farewell, escapes, sizeof watch.farewell);
}

void signals_unwatch(void) {
    for (int number = 1; number < NSIG; number++)
        if (handler_of(number) == pass_on || handler_of(number) == restore_and_die)
            sigaction(number, &watch.previous[number], NULL);
    g_source_remove(watch.source);
    close(watch.pipe[0]);
    close(watch.pipe[1]);
}

void signals_stop_process(void) {
    sigaction(SIGTSTP, &watch.previous[SIGTSTP], NULL);
    kill(0, SIGTSTP);
    handle(SIGTSTP, pass_on);
}
