// HellMapManager's map files: .hmm is text, and .hmz is a zip that holds it. MapFormat says what
// these functions promise.
#pragma once

#include "wend/map/formats.h"

// An error begins with "line N: " where a line is to blame.
Map *hmm_read(const char *bytes, size_t size, ReadReport *report, GError **error);
GBytes *hmm_write(const Map *map, MapCharset charset, GError **error);

Map *hmz_read(const char *bytes, size_t size, ReadReport *report, GError **error);
GBytes *hmz_write(const Map *map, MapCharset charset, GError **error);
