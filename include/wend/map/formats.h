// Map files of every format that wend exchanges, as bytes. docs/map-files.md describes them.
#pragma once

#include "wend/map/map.h"

// The most bytes in a map file, and in what an archive unpacks to.
#define MAP_FILE_LIMIT ((size_t)256 << 20)

// What a file held that is not in the map.
typedef struct {
    uint32_t skipped;
    uint32_t first_skipped_line;
} ReadReport;

typedef enum {
    MAP_CHARSET_UTF8,
    MAP_CHARSET_GB18030,
} MapCharset;

typedef struct {
    const char *extension; // with its dot
    // A new map, or NULL if any part of the file is bad. `report` may be NULL.
    Map *(*read)(const char *bytes, size_t size, ReadReport *report, GError **error);
    // Equal maps give equal bytes, in whatever order they were built.
    GBytes *(*write)(const Map *map, MapCharset charset, GError **error);
} MapFormat;

// Chosen by the extension, in any letter case. The error lists the known ones.
const MapFormat *map_format_of(const char *file_name, GError **error);
