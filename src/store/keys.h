// Numbers for new rooms. Processes that share a map draw them from one counter, which they map into
// memory from a file beside it, so that drawing one never waits for a lock or for the disk.
#pragma once

#include "wend/map/map.h"

typedef struct Keys Keys;

// Numbers start above those that `map` has as keys. The file is made when the first is drawn.
Keys *keys_new(const char *map_path);
// Call when `map` holds all of the file. Until then keys are random, so as to miss the stored ones.
void keys_follow(Keys *keys, const Map *map);
void keys_free(Keys *keys);
// A KeySource.
uint64_t keys_next(void *data);
