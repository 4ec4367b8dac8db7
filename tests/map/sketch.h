// Small maps for tests, in few words.
#pragma once

#include "../support/test.h"
#include "wend/map/changes.h"
#include "wend/map/plan.h"

#define ONE(id) ((RoomList){&(RoomId){id}, 1})
#define FOR_GOOD ((Lease){0})

Exit sketch_exit(Map *map, const char *command, const char *to, int32_t cost);
// `exits` is like "n>b e>c". Each costs 1.
RoomId sketch_room(Map *map, const char *key, const char *name, const char *exits);
GArray *new_ids(void);
RoomList list_of(const GArray *ids);

// Compare with words separated by spaces. assert_keys also empties `ids`.
void assert_keys(const Map *map, GArray *ids, const char *expected);
void assert_exits(const Context *context, const char *key, const char *expected);
