// A random town that knows the truth about itself: a grid of rooms, many of them twins.
#pragma once

#include "wend/map/map.h"

enum {
    TOWN_WIDTH = 8,
    TOWN_HEIGHT = 7,
    TOWN_ROOMS = TOWN_WIDTH * TOWN_HEIGHT,
    WAYS = 4,
    NOWHERE = -1
};

typedef enum {
    OPEN,
    GUARDED,
    GUARDED_STRANGELY,
    DOOR,
    TRAP,
    FERRY
} Hazard;

typedef struct {
    int to;
    Hazard hazard;
    int landing; // of a trap, which works once
} Passage;

typedef struct {
    int name; // rooms with one name have one description
    Passage ways[WAYS];
} TownRoom;

typedef struct {
    TownRoom rooms[TOWN_ROOMS];
} Town;

extern const Direction TOWN_DIRECTIONS[WAYS];

// `twins` is the share of rooms that bear one of two common names.
void town_build(Town *town, GRand *random, double twins);
// Opens ways between neighbours until the town has this many.
void town_add_links(Town *town, GRand *random, int links);
int town_count_links(const Town *town);
// The caller frees it.
char *town_room_name(const Town *town, int room, bool chinese);
// Keys are the rooms' numbers. The map knows of no hazard.
void town_to_map(const Town *town, Map *map, bool chinese);
// Steps from each room to `target` past no guard in `closed` (a bit per way); NOWHERE if none.
void town_distances(const Town *town, int target, const unsigned *closed, int *distances);
