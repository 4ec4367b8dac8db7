// What rooms, records and grids were before each recent group of changes.
#pragma once

#include "wend/map/grid.h"
#include "wend/map/record.h"

typedef struct {
    GQueue groups; // oldest first
    size_t length; // of all groups together
    bool open;     // whether changes join the newest group
    bool undoing;
    char *next_label; // of a group that has been begun and has no change yet
    char *undone_label;
} Journal;

void journal_clear(Journal *journal);
// These take over what they are given.
void journal_room(Map *map, Room before);
// If the record did not exist, `before` gives its identity.
void journal_record(Map *map, Record *before, bool existed);
// `name` is the pool's. `before` is NULL if there was no such grid; keeping it takes `bytes`.
void journal_grid(Map *map, const char *name, Grid *before, size_t bytes);
