// Rooms and exits, as plain values. Unset strings read as "" in what a map or context hands out,
// and may be NULL in a draft handed to one.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "wend/map/direction.h"

// Stands for a key within one Map, for that map's life, whether or not a room has the key. The ids
// of computed rooms are the exception: see loan.h.
typedef uint32_t RoomId;
#define NO_ROOM ((RoomId)0)

typedef struct {
    const RoomId *ids;
    uint32_t count;
} RoomList;

// As a condition, holds when the tag `key` (0 if absent) is at least `value`, unless negated.
typedef struct {
    const char *key;
    int64_t value;
    bool negated;
} Tag;

typedef struct {
    const Tag *items;
    uint32_t count;
} Tags;

// Whether all the conditions hold for these tags. Of tags with one key, the last counts.
bool conditions_hold(Tags conditions, Tags tags);

typedef enum {
    WAY_GUESSED = 1 << 0, // inferred and not yet walked
    WAY_DOOR = 1 << 1,
    WAY_HIDDEN = 1 << 2,  // the game does not list it
    WAY_BY_HAND = 1 << 3, // made by the player, so the mapper leaves it alone
    WAY_STALE = 1 << 4,   // the game no longer has it: kept, never routed
} WayFlag;

// All of an exit but its target. A map keeps one copy of each (see map_way), so the planner judges
// a few hundred ways when the context changes, not every exit.
typedef struct {
    const char *command; // as stored, marks and all
    const char *opener;  // the command that opens its door
    Tags conditions;
    int32_t cost;
    uint32_t flags; // WayFlag

    // Worked out by map_way from `command`.
    const char *const *parts; // what is sent: split at `&` and `、`, without marks
    uint32_t part_count;
    Direction direction; // of the first part that is a direction
    bool alone;          // it bears a mark: nothing is sent ahead of or behind it
    bool scripted;       // a part starts with `#`: a script must take the step
    uint32_t index;
} Way;

// Whether two ways of one map send the same commands, `n` being the same as `north`.
bool ways_send_same(const Way *a, const Way *b);

// `to` is NO_ROOM for an exit that was seen and not mapped. Packed, as a map may hold millions.
typedef struct __attribute__((packed, aligned(4))) {
    const Way *way;
    RoomId to;
} Exit;

typedef struct {
    const char *key, *value;
} Datum;

// The key of the datum on a room that may turn out to be one that the map already has.
#define TWIN_DATUM "twin"

// What most rooms of a large map lack, kept aside so that they do not pay for it.
typedef struct {
    const char *description, *note;
    const char *game_id; // the game's own id, from GMCP or MSDP
    const Datum *data;
    uint32_t data_count;
    bool placed; // whether x, y and z were given by the map's author or the game
    int32_t x, y, z;
} RoomDetails;

typedef struct {
    const char *key, *name, *group;
    const Exit *exits;
    uint32_t exit_count;
    RoomId id; // ignored in a draft
    Tags tags;
    const RoomDetails *details; // never NULL, except in a draft
} Room;
