// Mazes read from the diagrams that games print. docs/mazes.md shows the forms.
#pragma once

#include "wend/map/context.h"
#include "wend/map/direction.h"
#include "wend/text/line.h"

typedef struct Maze Maze;

// The context set that holds the latest diagram's rooms and markers.
#define MAZE_SET "maze"

enum {
    MAZE_SIDE_LIMIT = 200, // cells
    MAZE_RULE_LIMIT = 64,
};

void maze_free(Maze *maze);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Maze, maze_free)
int maze_width(const Maze *maze);
int maze_height(const Maze *maze);
bool maze_same_passages(const Maze *a, const Maze *b);

// Replaces the MAZE_SET with this maze: nameless rooms `maze:X,Y` in the group `maze`, and the
// markers `maze:you`, `maze:entry` and `maze:exit` where the diagram has them. A cell's other marks
// are its tags.
void maze_install(const Maze *maze, Context *context);
// Of two cells marked `end`, makes the one that a step in this direction reaches from outside the
// entry, and the other the exit. False if the maze has an entry or an exit, or no such pair.
bool maze_tell_ends(Maze *maze, Direction way_in);
// The id of the key `maze:X,Y`, counted from the top left.
RoomId maze_cell_id(Map *map, int x, int y);

// How a marked cell is drawn. A member that is zero matches anything.
typedef struct {
    gunichar glyph;
    Colour foreground, background; // a bright colour counts as the plain one
} MazeLook;

// Gathers rows into mazes.
typedef struct MazeReader MazeReader;

MazeReader *maze_reader_new(void);
void maze_reader_free(MazeReader *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MazeReader, maze_reader_free)

// Cells that look so bear this mark. `you`, `entry` and `exit` go to one cell each, by the latest
// rule that fits exactly one and whose look has not already placed another of the three. `room`
// only makes a glyph a room of the node form, as the glyph of any other rule is too.
bool maze_reader_add_rule(MazeReader *reader, const char *mark, MazeLook look, GError **error);
// False if the mark had no rule.
bool maze_reader_remove_rules(MazeReader *reader, const char *mark);

// These return the maze that the line completes, for the caller to free, or NULL.

// A line that may be a row. The error is for a diagram past MAZE_SIDE_LIMIT.
Maze *maze_reader_row(MazeReader *reader, const Line *line, GError **error);
// Any other line, or a prompt: it ends a node diagram, and a box diagram reads past it.
Maze *maze_reader_other(MazeReader *reader);

// Whether a node diagram is being read, and this unfinished line cannot grow into its next row.
bool maze_reader_cannot_continue(MazeReader *reader, const Line *line);
