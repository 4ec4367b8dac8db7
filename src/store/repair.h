// Getting what can be had from a damaged map. Errors do not name the file.
#pragma once

#include "whole.h"

// All that can still be read. The file is not changed.
Map *salvage_map(const char *path, GError **error);
// Puts a sound file with all that can still be read at `path`, which has no links in it. *report
// tells the user so, and is left alone if it turns out that another process has done the job.
bool repair(const char *path, const GError *damage, char **report, GError **error);
