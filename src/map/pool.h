// One lasting copy of each string, list of tags and way, so that they compare by address.
#pragma once

#include <glib.h>

#include "wend/map/room.h"

typedef struct {
    GStringChunk *text;
    GHashTable *strings, *tag_lists, *way_set;
    GPtrArray *ways; // by Way.index
} Pool;

void pool_init(Pool *pool);
void pool_clear(Pool *pool);

// NULL counts as "".
const char *pool_string(Pool *pool, const char *text);
Tags pool_tags(Pool *pool, Tags draft);
const Way *pool_way(Pool *pool, const Way *draft);
