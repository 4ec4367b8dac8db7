#include "maze.h"

#include "wend/base/error.h"
#include "wend/nav/maze.h"

typedef struct {
    Session *session;
    MazeReader *reader;
    bool line_is_row; // several triggers may say so, and the row is read once
    bool at_prompt;   // the unfinished line cannot become a row
} Mazes;

// A prompt that has no mark and no pattern shows only as an unfinished line.
static void on_event(const Event *event, void *state) {
    Mazes *mazes = state;
    if (event->kind == EVENT_PARTIAL)
        mazes->at_prompt = maze_reader_cannot_continue(mazes->reader, event->line);
}

static void *create(Session *session) {
    Mazes *mazes = g_new0(Mazes, 1);
    mazes->session = session;
    mazes->reader = maze_reader_new();
    session_listen(session, on_event, mazes);
    return mazes;
}

static void destroy(void *state) {
    Mazes *mazes = state;
    maze_reader_free(mazes->reader);
    g_free(mazes);
}

// Takes the maze, which may be NULL.
static void install(Session *session, Maze *maze) {
    if (!maze)
        return;
    const Event event = {.kind = EVENT_MAZE, .maze = {maze_width(maze), maze_height(maze)}};
    maze_install(maze, session_context(session));
    maze_free(maze);
    nav_maze_changed(session_nav(session));
    session_emit(session, &event);
}

static void line_end(const Line *line, void *state) {
    Mazes *mazes = state;
    if (!mazes->line_is_row) {
        install(mazes->session, maze_reader_other(mazes->reader));
        return;
    }
    mazes->line_is_row = false;
    g_autoptr(GError) error = NULL;
    install(mazes->session, maze_reader_row(mazes->reader, line, &error));
    if (error)
        session_error(mazes->session, "%s", error->message);
}

static void prompt(const Line *line, bool marked, void *state) {
    (void)line, (void)marked;
    Mazes *mazes = state;
    mazes->line_is_row = false;
    install(mazes->session, maze_reader_other(mazes->reader));
}

static void read_end(void *state) {
    Mazes *mazes = state;
    if (mazes->at_prompt)
        install(mazes->session, maze_reader_other(mazes->reader));
    mazes->at_prompt = false;
}

static bool run_row(const Call *call, GError **error) {
    if (!call->line)
        return fail(error, "#maze row belongs in an #action, whose line it reads");
    Mazes *mazes = call->data;
    mazes->line_is_row = true;
    return true;
}

// COLOUR_DEFAULT if the word names no colour.
static Colour parse_colour(const char *word) {
    static const char *const names[] = {"black", "red",     "green", "yellow",
                                        "blue",  "magenta", "cyan",  "white"};
    for (unsigned index = 0; index < G_N_ELEMENTS(names); index++)
        if (g_ascii_strcasecmp(word, names[index]) == 0)
            return COLOUR_INDEX(index);
    return COLOUR_DEFAULT;
}

static bool parse_look(const char *const *words, MazeLook *look, GError **error) {
    for (; *words; words++) {
        if (g_ascii_strcasecmp(*words, "on") == 0) {
            words++;
            look->background = *words ? parse_colour(*words) : COLOUR_DEFAULT;
            if (!look->background)
                return fail(error, "'on' needs a colour, such as red");
        } else if (parse_colour(*words) && !look->foreground) {
            look->foreground = parse_colour(*words);
        } else if (g_utf8_strlen(*words, -1) == 1 && !look->glyph) {
            look->glyph = g_utf8_get_char(*words);
        } else {
            return fail(error, "'%s' does not fit [COLOUR] [GLYPH] [on COLOUR]", *words);
        }
    }
    return true;
}

static bool run_mark(const Call *call, GError **error) {
    const Mazes *mazes = call->data;
    MazeLook look = {0};
    return parse_look(call->words + 1, &look, error) &&
           maze_reader_add_rule(mazes->reader, call->words[0], look, error);
}

static bool run_unmark(const Call *call, GError **error) {
    const Mazes *mazes = call->data;
    return maze_reader_remove_rules(mazes->reader, call->words[0]) ||
           fail(error, "there is no maze mark '%s'", call->words[0]);
}

static const Command commands[] = {
    {.name = "maze row",
     .usage = "",
     .summary = "Read the line that fired this trigger as a row of a maze diagram",
     .help = "A line that turns out to be no row is left alone. A whole diagram becomes the "
             "temporary rooms maze:X,Y.",
     .example = "#action {^ *┌} {#maze row}",
     .run = run_row},
    {.name = "maze mark",
     .usage = "MARK [COLOUR] [GLYPH] [on COLOUR]",
     .summary = "Say how maze diagrams draw you, the entry, the exit or another mark",
     .help = "The marks you, entry and exit become the markers maze:you, maze:entry and maze:exit; "
             "the latest rule that fits one cell wins. The mark room names a plain room of a node "
             "diagram. Any other mark becomes a tag of the cells that bear it. The colours are "
             "black, red, green, yellow, blue, magenta, cyan and white.",
     .example = "#maze mark chest on yellow",
     .least = 2,
     .most = 5,
     .run = run_mark},
    {.name = "maze unmark",
     .usage = "MARK",
     .summary = "Forget how maze diagrams draw a mark",
     .example = "#maze unmark trap",
     .least = 1,
     .most = 1,
     .run = run_unmark},
    {0},
};

const Extension maze_extension = {
    .commands = commands,
    .create = create,
    .destroy = destroy,
    .line_end = line_end,
    .prompt = prompt,
    .read_end = read_end,
};
