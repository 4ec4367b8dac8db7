// The lines entered in one world, and the file that keeps them between runs.
#pragma once

#include <glib.h>
#include <stdbool.h>

enum {
    HISTORY_LINES = 5000,
    HISTORY_FILE_BYTES = 256 << 10, // past this the older half goes
    HISTORY_LINE_BYTES = 4096,      // a longer line is not stored
};

typedef struct History History;

History *history_new(void);
void history_free(History *history);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(History, history_free)

// Reads the file, which need not exist, and adds to it from now on. Other processes may share it.
// After an error here or in history_add, the history goes on without its file.
bool history_open(History *history, const char *path, GError **error);
// Leaves out repeats, and lines that start with a blank. Several lines at once, which may be a
// pasted login, stay out of the file.
bool history_add(History *history, const char *line, GError **error);

int history_count(const History *history);
// The oldest is 0.
const char *history_line(const History *history, int index);
