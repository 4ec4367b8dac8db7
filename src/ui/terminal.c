#include "terminal.h"

#include <curses.h>
#include <glib-unix.h>
#include <langinfo.h>
#include <locale.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>
#include <wchar.h>

#include "colours.h"
#include "signals.h"

// Pastes are marked, and the mouse is reported.
#define REPORTS_ON "\033[?2004h\033[?1002h\033[?1006h"
#define REPORTS_OFF "\033[?2004l\033[?1002l\033[?1006l"

struct Terminal {
    TerminalListener listener;
    SCREEN *screen;
    Keyboard keyboard;
    Canvas canvas;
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

void terminal_repaint(G_GNUC_UNUSED Terminal *terminal) {
    follow_size();
    clearok(curscr, true);
}

static void return_to_screen(Terminal *terminal) {
    reset_prog_mode();
    send_escapes(REPORTS_ON);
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

// ncurses has RGB only under a *-direct description, which hardly any terminal names in TERM.
static SCREEN *open_screen(const char *type) {
    const char *depth = g_getenv("COLORTERM");
    if ((g_strcmp0(depth, "truecolor") == 0 || g_strcmp0(depth, "24bit") == 0) &&
        g_str_has_suffix(type, "-256color")) {
        g_autofree char *direct =
            g_strdup_printf("%.*s-direct", (int)(strrchr(type, '-') - type), type);
        SCREEN *screen = newterm(direct, stdout, stdin);
        if (screen)
            return screen;
    }
    return newterm(type, stdout, stdin);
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
    terminal->screen = open_screen(type);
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
    if (has_colors()) {
        start_color();
        use_default_colors();
    }
    keyboard_set_up();
    idlok(stdscr, true);
    typeahead(-1);
    send_escapes(REPORTS_ON);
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
    g_free(terminal);
}

Canvas terminal_begin_frame(Terminal *terminal) {
    if (terminal->canvas.width == COLS && terminal->canvas.height == LINES) {
        canvas_fill(terminal->canvas, ' ', (Style){0});
    } else {
        canvas_free(&terminal->canvas);
        terminal->canvas = canvas_new(COLS, LINES);
    }
    return terminal->canvas;
}

static void use_style(Style style) {
    static const struct {
        uint32_t flag;
        attr_t attribute;
    } attributes[] = {
        {STYLE_BOLD, A_BOLD},           {STYLE_DIM, A_DIM},     {STYLE_ITALIC, A_ITALIC},
        {STYLE_UNDERLINE, A_UNDERLINE}, {STYLE_BLINK, A_BLINK}, {STYLE_REVERSE, A_REVERSE},
    };
    Ink ink = ink_for_style(style, COLORS);
    attr_t chosen = A_NORMAL;
    for (size_t i = 0; i < G_N_ELEMENTS(attributes); i++)
        if (ink.flags & attributes[i].flag)
            chosen |= attributes[i].attribute;
    int pair = 0;
    if (ink.foreground != TERMINAL_DEFAULT_COLOUR || ink.background != TERMINAL_DEFAULT_COLOUR)
        pair = alloc_pair(ink.foreground, ink.background);
    pair = MAX(pair, 0);
    wattr_set(stdscr, chosen, 0, &pair);
}

static void show_cell(const Cell *cell, int columns, int x, int y) {
    wchar_t text[] = {(wchar_t)cell->character, (wchar_t)cell->mark, 0};
    // A character that the C library measures otherwise would push the rest of its row aside.
    if (wcwidth(text[0]) != columns)
        text[0] = L'\uFFFD';
    if (wcwidth(text[1]) != 0)
        text[1] = 0;
    mvaddwstr(y, x, text);
}

void terminal_end_frame(Terminal *terminal, Point cursor) {
    static const Cell blank = {' '};
    Canvas canvas = terminal->canvas;
    Style style = {0};
    use_style(style);
    erase();
    for (int y = 0; y < canvas.height; y++) {
        const Cell *row = canvas_at(canvas, 0, y);
        for (int x = 0; x < canvas.width; x++) {
            if (row[x].character == CELL_CONTINUED || memcmp(&row[x], &blank, sizeof blank) == 0)
                continue;
            if (memcmp(&row[x].style, &style, sizeof style) != 0) {
                style = row[x].style;
                use_style(style);
            }
            bool wide = x + 1 < canvas.width && row[x + 1].character == CELL_CONTINUED;
            show_cell(&row[x], wide ? 2 : 1, x, y);
        }
    }
    move(cursor.y, cursor.x);
    refresh();
}
