// Random mazes, and their diagrams. Cells are numbered row by row from the top left.
#pragma once

#include <glib.h>
#include <stdbool.h>

#include "wend/map/direction.h"

enum {
    LABYRINTH_WIDTH = 7,
    LABYRINTH_MOST_CELLS = LABYRINTH_WIDTH * 6,
    LABYRINTH_CHESTS = 3,
    NO_CELL = -1,
};

typedef enum {
    FORM_BOX,  // lines are walls
    FORM_NODE, // lines are passages
} LabyrinthForm;

typedef struct {
    LabyrinthForm form;
    int height, entry, exit;
    DirectionSet passages[LABYRINTH_MOST_CELLS];
    bool chests[LABYRINTH_MOST_CELLS];
} Labyrinth;

// A maze with one way between any two cells. Travelling `onward` (n, s, e or w), one meets the
// entry on the near edge and the exit on the far one.
Labyrinth labyrinth_make(LabyrinthForm form, Direction onward, GRand *random);
// The cell next to this one, through a wall or not; NO_CELL off the edge.
int labyrinth_neighbour(const Labyrinth *maze, int cell, Direction direction);
// Appends rows that end in CRLF. `you` may be NO_CELL; only the box form can show it.
void labyrinth_draw(const Labyrinth *maze, int you, GString *out);
