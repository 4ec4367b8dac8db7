// What the glyphs and colours of a diagram's cells mean.
#pragma once

#include "cells.h"
#include "columns.h"

typedef struct {
    char *mark;
    MazeLook look;
} Rule;

typedef struct {
    Rule rules[MAZE_RULE_LIMIT]; // oldest first
    int count;
} Legend;

bool legend_add(Legend *legend, const char *mark, MazeLook look, GError **error);
bool legend_remove(Legend *legend, const char *mark);
void legend_clear(Legend *legend);

bool legend_has_glyph(const Legend *legend, gunichar glyph);
// The rules that this column of a cell fits.
RuleSet legend_match(const Legend *legend, Column column);
// Turns the rules that the cells fit into the maze's places and tags.
void legend_apply(const Legend *legend, Maze *maze);
