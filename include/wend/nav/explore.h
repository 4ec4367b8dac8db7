// The explorer, which maps the unknown by itself, and what triggers tell it of monsters and loot.
#pragma once

#include "wend/nav/nav.h"

// Points, but for `margin`.
typedef struct {
    int step, exit, monster, boss, loot, left;
    int margin; // a monster more than this many levels above the player is feared
} ExploreWeights;

// 0 and NULL mean no limit.
typedef struct {
    const char *area; // a group of rooms
    int radius, steps;
} ExploreLimits;

typedef struct {
    RoomId room;
    int distance; // in steps
    int total;    // of the terms below
    int steps, exits, monsters, loot, left;
} RoomScore;

ExploreWeights *nav_explore_weights(Nav *nav);

// Ends with one walk_ended, whose reason and unvisited rooms say what is left, if anything is.
void nav_explore(Nav *nav, ExploreLimits limits);
// Sets `scores` (of RoomScore) to the best `most` rooms that are worth going to, best first.
void nav_explore_scores(Nav *nav, guint most, GArray *scores);

void nav_sense_level(Nav *nav, int level);
// With NO_ROOM these speak of the room being shown, or else the player's. What was sensed in a room
// is forgotten when it is next shown.
void nav_sense_monster(Nav *nav, RoomId room, int level, bool is_boss);
void nav_sense_loot(Nav *nav, RoomId room, int value);
void nav_sense_nothing(Nav *nav, RoomId room);
