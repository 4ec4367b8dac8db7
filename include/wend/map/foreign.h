// The maps of other clients. MapFormat says what these functions promise, and docs/importing.md
// what becomes of each thing in a file.
#pragma once

#include "wend/map/formats.h"

// A locked exit needs this tag, and a locked room bears the other.
#define UNLOCK_TAG "unlock"
#define LOCKED_TAG "locked"
// Begins a scripted exit whose lines are to be sent just as they are.
#define VERBATIM_PREFIX "#verbatim "

Map *tintin_read(const char *bytes, size_t size, ReadReport *report, GError **error);
GBytes *tintin_write(const Map *map, MapCharset charset, GError **error);
// How many exits and shortcuts tintin_write leaves out.
uint32_t tintin_left_out(const Map *map);

Map *mudlet_read(const char *bytes, size_t size, ReadReport *report, GError **error);
Map *mmp_read(const char *bytes, size_t size, ReadReport *report, GError **error);
