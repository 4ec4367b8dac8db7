// The two ways of drawing a maze. In both, rows of cells alternate with the rows between them.
#pragma once

#include "legend.h"

enum {
    NO_LABEL = -1
};

// A diagram that has been read in part.
typedef struct {
    Maze *maze;       // NULL when none is being read
    int left;         // the column where its rows start
    bool wants_cells; // whether a row of cells comes next
    int label;        // node form: the number of the last row of cells, or NO_LABEL
    int room_columns; // node form: how wide a room's glyph is
} Diagram;

typedef enum {
    ROW_TAKEN,
    ROW_FOREIGN,  // no part of this diagram
    ROW_SPOILS,   // of this diagram's kind, and does not fit it
    ROW_FINISHES, // the diagram is whole
} RowVerdict;

// The _begin functions return false unless the row can be a diagram's first.

// Box form: lines are walls.
bool box_begin(Diagram *diagram, const Columns *row);
RowVerdict box_continue(Diagram *diagram, const Columns *row, const Legend *legend);

// Node form: lines are passages.
bool node_begin(Diagram *diagram, const Columns *row, const Legend *legend);
RowVerdict node_continue(Diagram *diagram, const Columns *row, const Legend *legend);
// There is no closing line, so this judges whether the rows so far are all of a diagram.
bool node_is_whole(const Diagram *diagram);
bool node_may_start_row(const Diagram *diagram, gunichar glyph, const Legend *legend);
bool node_is_passage_row(const Columns *row);
