// A bar on stderr, if that is a terminal and the work lasts long enough to be waited for.
#pragma once

#include <glib.h>

typedef struct Progress Progress;

Progress *progress_new(void);
// The bar shows `*done` of `total`, and swings to and fro if `done` is NULL. Another thread loads
// it atomically until the next stage.
void progress_stage(Progress *progress, const char *label, const size_t *done, size_t total);
// Wipes the bar.
void progress_free(Progress *progress);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Progress, progress_free)
