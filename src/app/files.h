// The files that users write: command files, packs and the like.
#pragma once

#include "wend/base/error.h"
#include "wend/map/map.h"

// UTF-8 text without its byte order mark. The caller frees it.
char *text_file_read(const char *path, GError **error);
// An ordinary file within MAP_FILE_LIMIT, whole. The caller frees *bytes.
bool map_file_read(const char *path, char **bytes, size_t *size, GError **error);
// A file that is there keeps its permissions and the links to it; a new one is private.
bool file_replace(const char *path, GBytes *bytes, GError **error);
// The same for settings, which are written during play and so do not wait for the disk as long.
bool text_file_replace(const char *path, const char *text, GError **error);
// Adds to `paths` the files in `folder` that end in `extension` (in any letter case), keyed by the
// rest of their names. A name already there is replaced.
void folder_list(const char *folder, const char *extension, GTree *paths);
GTree *folder_list_new(void);

// What a start has created, to be taken back if the start fails.
typedef struct {
    char *path;
    char
        *top; // the outermost of the path and its folders that was absent; NULL if the file existed
} NewFile;

// Call before the file is created.
void new_file_note(NewFile *file, const char *path);
// With `take_back`, deletes what did not exist before. Folders that hold anything stay.
void new_file_settle(NewFile *file, bool take_back);

// For a SessionHost.
char *host_read_file(const char *path, GError **error, void *data);
char *host_read_pack(const char *name, GError **error, void *data);
Map *host_read_map(const char *name, GError **error, void *data);
char *host_write_pack(const char *name, const char *text, GError **error, void *data);
// The name of the pack that `#map teach` writes for a world. The caller frees it.
char *taught_pack_name(const char *world);
// The names of the shipped game packs and of the user's own, as a NULL-terminated array. Of the
// taught packs it holds only `taught`, last.
char **default_packs(const char *taught);
