// One `[KIND NAME]` entry of a world's .ini file, and the world that holds them.
#pragma once

#include "wend/demo/world.h"

typedef enum {
    FEATURE_START,
    FEATURE_ROOM,
    FEATURE_HINT,
    FEATURE_HELP,
    FEATURE_GUARD,
    FEATURE_BUSY,
    FEATURE_DOOR,
    FEATURE_FERRY,
    FEATURE_BOX_MAZE,
    FEATURE_NODE_MAZE,
    FEATURE_SCENE,
    FEATURE_TAG,
    FEATURE_DEED,
    FEATURE_HOUSE,
    FEATURE_ERRAND,
    FEATURE_NPC,
    FEATURE_CHAT,
    FEATURE_CHEST,
    FEATURE_UNMAPPED,
    FEATURE_WILDERNESS,
    FEATURE_TOWER,
    FEATURE_KIND_COUNT,
} FeatureKind;

// Strings are printable, in the world's language, and "" where the entry has none.
typedef struct {
    FeatureKind kind;
    char *id; // the NAME in its heading
    char *name, *text, *command, *tag, *map;
    char **words;
    GArray *at, *to; // of RoomId
    int amount, limit;
} Feature;

struct World {
    Language language;
    Map *chart;
    Map *map;                                // the chart and the houses; may be the chart itself
    GPtrArray *features[FEATURE_KIND_COUNT]; // in the file's order
    RoomId start;
    Hazard hazards[HAZARD_COUNT];
    GArray *tags; // of Tag, owning their keys
};

// The rooms that it names are entered in `map`, and may not exist.
Feature *feature_read(GKeyFile *file, const char *group, Language language, Map *map,
                      GError **error);
void feature_free(Feature *feature);

bool rooms_include(const GArray *rooms, RoomId room);

// NULL past the last of its kind.
const Feature *world_feature(const World *world, FeatureKind kind, unsigned index);
// These give the first that fits, or NULL.
const Feature *world_feature_named(const World *world, FeatureKind kind, const char *id);
const Feature *world_feature_at(const World *world, FeatureKind kind, RoomId room);
const Feature *world_feature_between(const World *world, FeatureKind kind, RoomId from, RoomId to);
