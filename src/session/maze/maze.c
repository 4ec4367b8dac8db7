#include "maze.h"

#include "wend/base/error.h"
#include "wend/nav/maze.h"

typedef struct {
    Session *session;
    MazeReader *reader;
    bool line_is_row; // several triggers may say so, and the row is read once
    bool at_prompt;   // the unfinished line cannot become a row
    Maze *latest;
    Direction told; // the way in from the room that is being read
    RoomId gate;    // the room before a maze
    Direction way_in;
    bool is_joined; // the gate has told the latest maze's ends apart
} Mazes;

static void install_latest(Mazes *mazes) {
    Context *context = session_context(mazes->session);
    const Maze *maze = mazes->latest;
    maze_install(maze, context);
    if (mazes->is_joined) {
        const Way step = {.command = direction_short_name(mazes->way_in), .cost = 1};
        const Exit in = {map_way(context_map(context), &step),
                         context_marker(context, "maze:entry")};
        context_put_path(context, mazes->gate, in, true, (Lease){.set = MAZE_SET});
    }
    nav_maze_changed(session_nav(mazes->session));
    session_emit(mazes->session,
                 &(Event){.kind = EVENT_MAZE, .maze = {maze_width(maze), maze_height(maze)}});
}

// The diagram may be shown before the player comes to the gate, or while they stand there.
static void enter_from(Mazes *mazes, RoomId gate, Direction way_in) {
    Context *context = session_context(mazes->session);
    if (!gate || context_is_temporary(context, gate))
        return;
    if (mazes->is_joined && gate == mazes->gate && way_in == mazes->way_in)
        return;
    mazes->gate = gate;
    mazes->way_in = way_in;
    mazes->is_joined = mazes->latest && context_place(context, "maze:0,0") &&
                       maze_tell_ends(mazes->latest, way_in);
    if (mazes->is_joined)
        install_latest(mazes);
}

static void on_event(const Event *event, void *state) {
    Mazes *mazes = state;
    if (event->kind == EVENT_ROOM && mazes->told) {
        enter_from(mazes, event->room->room, mazes->told);
        mazes->told = DIR_NONE;
    }
    // A prompt that has no mark and no pattern shows only as an unfinished line.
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
    maze_free(mazes->latest);
    g_free(mazes);
}

// Takes the maze, which may be NULL.
static void install(Mazes *mazes, Maze *maze) {
    if (!maze)
        return;
    const bool at_gate = mazes->gate && mazes->gate == nav_position(session_nav(mazes->session));
    const bool shown_again = mazes->is_joined && maze_same_passages(mazes->latest, maze);
    maze_free(mazes->latest);
    mazes->latest = maze;
    mazes->is_joined = (at_gate || shown_again) && maze_tell_ends(maze, mazes->way_in);
    install_latest(mazes);
}

static void line_end(const Line *line, void *state) {
    Mazes *mazes = state;
    if (!mazes->line_is_row) {
        install(mazes, maze_reader_other(mazes->reader));
        return;
    }
    mazes->line_is_row = false;
    g_autoptr(GError) error = NULL;
    install(mazes, maze_reader_row(mazes->reader, line, &error));
    if (error)
        session_error(mazes->session, "%s", error->message);
}

static void prompt(const Line *line, bool marked, void *state) {
    (void)line, (void)marked;
    Mazes *mazes = state;
    mazes->line_is_row = false;
    install(mazes, maze_reader_other(mazes->reader));
}

static void read_end(void *state) {
    Mazes *mazes = state;
    if (mazes->at_prompt)
        install(mazes, maze_reader_other(mazes->reader));
    mazes->at_prompt = false;
}

static bool run_row(const Call *call, GError **error) {
    if (!call->line)
        return fail(error, "#maze row belongs in an #action, whose line it reads");
    Mazes *mazes = call->data;
    mazes->line_is_row = true;
    return true;
}

static bool run_enter(const Call *call, GError **error) {
    Mazes *mazes = call->data;
    const Direction way_in = direction_parse(call->words[0]);
    const RoomId here = nav_position(session_nav(call->session));
    if (way_in < DIR_N || way_in > DIR_W)
        return fail(error, "#maze enter takes n, s, e or w, not '%s'", call->words[0]);
    if (call->line)
        mazes->told = way_in;
    else if (!here || context_is_temporary(session_context(call->session), here))
        return fail(error, "stand in the mapped room before the maze first");
    else
        enter_from(mazes, here, way_in);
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
    {.name = "maze enter",
     .usage = "DIRECTION",
     .summary = "Say which way the maze lies from here, where its diagram draws both ends alike",
     .help = "The end on the near side becomes maze:entry, and is joined to this room. The other "
             "becomes maze:exit. In an #action it is about the room that is being shown.",
     .example = "#maze enter north",
     .least = 1,
     .most = 1,
     .run = run_enter},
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
