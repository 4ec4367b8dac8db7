// A world to serve: a map, and what it says and does in one language. docs/practice-world.md
// describes the files.
#pragma once

#include "wend/map/map.h"

typedef enum {
    LANGUAGE_ENGLISH, // in the manner of a Diku game
    LANGUAGE_CHINESE, // in the manner of an LPC game
} Language;

typedef struct World World;

// Reads the map at `path`, and the .ini file of the same name if there is one.
World *world_load(const char *path, Language language, GError **error);
void world_free(World *world);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(World, world_free)

// The map alone, as a player might own it: in the world's language, with no mazes, houses or
// obstacles. Owned by the world.
const Map *world_chart(const World *world);
