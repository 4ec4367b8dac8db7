// Mazes read from the diagrams that games print.
#pragma once

#include "wend/map/context.h"

typedef struct Maze Maze;

// The context set that holds the latest diagram's rooms and markers.
#define MAZE_SET "maze"

int maze_width(const Maze *maze);
int maze_height(const Maze *maze);

// Replaces the MAZE_SET with this maze: nameless rooms `maze:X,Y` in the group `maze`, and the
// markers `maze:you`, `maze:entry` and `maze:exit` where the diagram has them.
void maze_install(const Maze *maze, Context *context);
