// Where the player is: a set of candidates, which each room shown and each move narrows.
#pragma once

#include "cells.h"
#include "wend/map/context.h"

// What brought a room to the screen. All zero: it came unasked.
typedef struct {
    const char *command;
    const Way *way; // when the walker took it, with all its commands
    bool links;     // the command may be stored as an exit
    bool is_look;
} Move;

typedef struct {
    RoomId from, to;
} Link;

typedef struct {
    Context *context;
    GArray *candidates; // of RoomId
    GArray *next, *exits, *shortcuts;
    char *title;         // the last one shown, or NULL
    RoomId awaited;      // a room that a slow or scripted step should end in
    Link last_detour;    // the last walked link that led somewhere else, and where
    GPtrArray *titles;   // of SpaceTitle
    DirectionSet listed; // by the last room shown; all of them if it did not say
    bool learns;
} Locator;

void locator_init(Locator *locator, Context *context);
void locator_destroy(Locator *locator);

// NO_ROOM unless there is exactly one candidate.
RoomId locator_position(const Locator *locator);
RoomList locator_candidates(const Locator *locator);
// NO_ROOM leaves no candidate.
void locator_place(Locator *locator, RoomId room);
// Adds every room that `seen` could be: the position may be wrong.
void locator_doubt(Locator *locator, const Sighting *seen);
void locator_observe(Locator *locator, Move move, const Sighting *seen);

// The game refused a move from a computed room; `for_good` if it said that there is no such exit.
void locator_note_wall(Locator *locator, Direction direction, bool for_good);

// Whether `seen` is a room that the move is known to lead to.
bool locator_expects(Locator *locator, Move move, const Sighting *seen);
bool locator_expects_name(Locator *locator, Move move, const char *name);
// Whether some candidate has an exit that the move takes; *all_mapped whether each leads somewhere.
bool locator_knows_move(Locator *locator, Move move, bool *all_mapped);
