// Map files of every format that wend exchanges, as bytes. docs/map-files.md and docs/importing.md
// describe them.
#pragma once

#include "wend/map/map.h"

// The most bytes in a map file, and in what an archive unpacks to.
#define MAP_FILE_LIMIT ((size_t)256 << 20)

// Where the game's ids of another client's rooms were found.
typedef enum {
    IDS_NONE,
    IDS_STATED,  // in a field of their own
    IDS_NUMBERS, // the rooms' numbers, which are their keys, were taken for them
} IdSource;

// What a file held that is not in the map as it stood. A reader only writes to it.
typedef struct {
    uint32_t skipped;            // unknown records and fields
    uint32_t first_skipped_line; // 0 if the format has no lines
    uint32_t scripts;            // exits that became scripted ones
    uint32_t verbatim;           // the same, for text that wend's notation would change
    uint32_t locked;             // exits that routes leave out
    uint32_t outside;            // exits to rooms that the file lacks
    uint32_t voids, lost_in_voids;
    uint32_t repeated;  // rooms whose number came again; the last one counts
    uint32_t step_cost; // of an ordinary step
    IdSource ids;
    size_t position; // bytes read so far, which another thread may load atomically
} ReadReport;

typedef enum {
    MAP_CHARSET_UTF8,
    MAP_CHARSET_GB18030,
} MapCharset;

typedef struct {
    const char *extension; // with its dot
    // A new map, or NULL if any part of the file is bad. `report` may be NULL.
    Map *(*read)(const char *bytes, size_t size, ReadReport *report, GError **error);
    // Equal maps give equal bytes, in whatever order they were built. NULL if it is only read.
    GBytes *(*write)(const Map *map, MapCharset charset, GError **error);
    const char *opening; // what its files begin with
    bool numbered;       // its keys are another client's numbers, which mean nothing in other files
} MapFormat;

// Chosen by the extension, in any letter case. The error lists the known ones.
const MapFormat *map_format_of(const char *file_name, GError **error);
// The same, but the content decides where the extension says nothing.
const MapFormat *map_format_of_file(const char *file_name, const char *bytes, size_t size,
                                    GError **error);
