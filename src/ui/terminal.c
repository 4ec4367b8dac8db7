#include "terminal.h"

#include <curses.h>
#include <glib-unix.h>
#include <langinfo.h>
#include <locale.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "colours.h"
#include "painter.h"
#include "signals.h"

#define MOUSE_ON "\033[?1002h\033[?1006h"
#define MOUSE_OFF "\033[?1002l\033[?1006l"
#define MARK_PASTES "\033[?2004h"
#define REPORTS_OFF "\033[?2004l" MOUSE_OFF
// A terminal that knows these shows the frame between them at once.
#define BEGIN_UPDATE "\033[?2026h"
#define END_UPDATE "\033[?2026l"

struct Terminal {
    TerminalListener listener;
    SCREEN *screen;
    Keyboard keyboard;
    Canvas canvas;
    GPtrArray *links; // of the frame
    Painter painter;
    GString *output;
    Point cursor;
    bool reports_mouse;
    guint input;
};

static void send_escapes(const char *escapes) {
    fputs(escapes, stdout);
    fflush(stdout);
}

static void leave_screen(void) {
    endwin();
    send_escapes(REPORTS_OFF);
}

static void follow_size(void) {
    struct winsize size;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row > 0 && size.ws_col > 0)
        resize_term(size.ws_row, size.ws_col);
}

// ncurses clears the screen. Its own window stays empty, so it writes nothing until the next time.
void terminal_repaint(Terminal *terminal) {
    follow_size();
    clearok(curscr, true);
    refresh();
    painter_forget(&terminal->painter);
}

void terminal_report_mouse(Terminal *terminal, bool on) {
    terminal->reports_mouse = on;
    send_escapes(on ? MOUSE_ON : MOUSE_OFF);
}

static void return_to_screen(Terminal *terminal) {
    reset_prog_mode();
    send_escapes(MARK_PASTES);
    terminal_report_mouse(terminal, terminal->reports_mouse);
    terminal_repaint(terminal);
}

void terminal_suspend(Terminal *terminal) {
    leave_screen();
    signals_stop_process();
    return_to_screen(terminal);
}

static void on_signal(int signal_number, void *data) {
    Terminal *terminal = data;
    if (signal_number == SIGTSTP)
        terminal_suspend(terminal);
    else if (signal_number == SIGCONT)
        return_to_screen(terminal);
    else
        terminal_repaint(terminal);
    terminal->listener.changed(terminal->listener.data);
}

static gboolean on_input(G_GNUC_UNUSED int fd, GIOCondition condition, void *data) {
    Terminal *terminal = data;
    if (condition & (G_IO_HUP | G_IO_ERR | G_IO_NVAL)) {
        terminal->input = 0;
        terminal->listener.closed(terminal->listener.data);
        return G_SOURCE_REMOVE;
    }
    for (KeyPress press; keyboard_read(&terminal->keyboard, &press);)
        terminal->listener.key(press, terminal->listener.data);
    terminal->listener.changed(terminal->listener.data);
    return G_SOURCE_CONTINUE;
}

// Hardly any terminal with true colour says so in its description.
static int count_colours(void) {
    const char *depth = g_getenv("COLORTERM");
    if (g_strcmp0(depth, "truecolor") == 0 || g_strcmp0(depth, "24bit") == 0)
        return DIRECT_COLOURS;
    int colours = tigetnum("colors");
    return colours > 256 ? DIRECT_COLOURS : colours == 256 ? 256 : CLAMP(colours, 0, 16);
}

static void prepare_farewell(void) {
    static const char *const capabilities[] = {"sgr0", "cnorm", "rmkx", "rmcup"};
    g_autoptr(GString) farewell = g_string_new(REPORTS_OFF);
    for (size_t i = 0; i < G_N_ELEMENTS(capabilities); i++) {
        const char *escapes = tigetstr(capabilities[i]);
        if (escapes) // up to any request for padding, which only ncurses understands
            g_string_append_len(farewell, escapes, (gssize)strcspn(escapes, "$"));
    }
    signals_set_farewell(farewell->str);
}

Terminal *terminal_open(const TerminalListener *listener, GError **error) {
    if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO)) {
        fail(error, "the screen needs a terminal; use --headless without one");
        return NULL;
    }
    if (!setlocale(LC_CTYPE, "") || !g_str_equal(nl_langinfo(CODESET), "UTF-8"))
        setlocale(LC_CTYPE, "C.UTF-8");

    // Before ncurses starts, so that it installs no signal handlers of its own.
    g_autofree Terminal *terminal = g_new0(Terminal, 1);
    if (!signals_watch(on_signal, terminal, error))
        return NULL;
    const char *type = g_getenv("TERM") ? g_getenv("TERM") : "";
    terminal->screen = newterm(type, stdout, stdin);
    if (!terminal->screen || !tigetstr("cup")) {
        if (terminal->screen) {
            endwin();
            delscreen(terminal->screen);
        }
        signals_unwatch();
        fail(error, "cannot draw on a terminal of type \"%s\"; set TERM, or use --headless", type);
        return NULL;
    }
    prepare_farewell();
    keyboard_set_up();
    typeahead(-1);
    terminal->painter.colours = count_colours();
    terminal->links = g_ptr_array_new_with_free_func(g_free);
    terminal->output = g_string_new(NULL);
    terminal->reports_mouse = true;
    return_to_screen(terminal);
    terminal->listener = *listener;
    terminal->input =
        g_unix_fd_add_full(G_PRIORITY_HIGH, STDIN_FILENO, G_IO_IN, on_input, terminal, NULL);
    return g_steal_pointer(&terminal);
}

void terminal_close(Terminal *terminal) {
    g_clear_handle_id(&terminal->input, g_source_remove);
    leave_screen();
    delscreen(terminal->screen);
    signals_unwatch();
    canvas_free(&terminal->canvas);
    painter_forget(&terminal->painter);
    g_ptr_array_unref(terminal->links);
    g_string_free(terminal->output, true);
    g_free(terminal);
}

Canvas terminal_begin_frame(Terminal *terminal) {
    if (terminal->canvas.width == COLS && terminal->canvas.height == LINES) {
        canvas_fill(terminal->canvas, ' ', (Style){0});
    } else {
        canvas_free(&terminal->canvas);
        terminal->canvas = canvas_new(COLS, LINES);
    }
    g_ptr_array_set_size(terminal->links, 0);
    return terminal->canvas;
}

GPtrArray *terminal_links(Terminal *terminal) {
    return terminal->links;
}

void terminal_end_frame(Terminal *terminal, Point cursor, bool ambiguous_is_wide) {
    GString *output = g_string_assign(terminal->output, BEGIN_UPDATE);
    terminal->painter.ambiguous_is_wide = ambiguous_is_wide;
    painter_paint(&terminal->painter, terminal->canvas, terminal->links, output);
    if (output->len == strlen(BEGIN_UPDATE) && cursor.x == terminal->cursor.x &&
        cursor.y == terminal->cursor.y)
        return;
    terminal->cursor = cursor;
    g_string_append_printf(output, "\033[%d;%dH" END_UPDATE, cursor.y + 1, cursor.x + 1);
    send_escapes(output->str);
}
