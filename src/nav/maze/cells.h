// A maze as a grid of cells, which the readers fill a row at a time.
#pragma once

#include "wend/nav/maze.h"

// Bit N set: the cell fits the legend's Nth rule.
typedef uint64_t RuleSet;

typedef struct {
    RuleSet rules;
    bool east, south; // passages; the readers never open one that leaves the grid
} Cell;

typedef enum {
    PLACE_YOU,
    PLACE_ENTRY,
    PLACE_EXIT,
    PLACE_COUNT
} Place;

enum {
    NO_CELL = -1
};

struct Maze {
    int width;
    GArray *cells;               // of Cell, row by row
    int places[PLACE_COUNT];     // an index into cells, or NO_CELL
    char *tags[MAZE_RULE_LIMIT]; // the tag that each rule gives, or NULL
};

extern const char *const place_names[PLACE_COUNT];

Maze *maze_new(int width);
// Adds a row of walled-in cells and returns its first.
Cell *maze_add_row(Maze *maze);
Cell *maze_last_row(const Maze *maze);
