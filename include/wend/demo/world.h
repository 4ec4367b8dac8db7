// A world to serve: a map, and what it says and does in one language. docs/practice-world.md
// describes the files.
#pragma once

#include "wend/base/time.h"
#include "wend/map/map.h"

typedef enum {
    LANGUAGE_ENGLISH, // in the manner of a Diku game
    LANGUAGE_CHINESE, // in the manner of an LPC game
} Language;

typedef struct World World;

// Reads the map at `path`, and the .ini file of the same name if there is one.
World *world_load(const char *path, Language language, GError **error);
// A world that is its map and no more. It takes the map, even if it fails.
World *world_of_map(Map *map, Language language, GError **error);
void world_free(World *world);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(World, world_free)

typedef enum {
    HAZARD_BLOCKER, // bars one link until killed
    HAZARD_BUSY,    // every step is refused
    HAZARD_LAG,     // the answer, and all after it, is held back
    HAZARD_COUNT,
} HazardKind;

typedef struct {
    double chance; // from 0 to 1: on each step, or for lag on each command
    Micros lasts;
} Hazard;

// These three come before the world is served.
void world_set_hazard(World *world, HazardKind kind, Hazard hazard);
// `place` is a key, a marker or a name that one room has.
bool world_set_start(World *world, const char *place, GError **error);
// Every player begins with it.
void world_grant_tag(World *world, const char *key, int64_t value);

// The map alone, as a player might own it: in the world's language, with no mazes, houses,
// unmapped rooms or obstacles. Owned by the world.
const Map *world_chart(const World *world);
