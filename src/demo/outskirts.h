// The wilderness and the tower. The server keeps them as plain rooms, so that it shares none of the
// client's ideas about computed ones.
#pragma once

#include "feature.h"

// Gives the chart the grid in this file, and the world's map a room for each of its open cells.
bool world_add_wilderness(World *world, const Feature *wilderness, const char *path,
                          GError **error);
// Adds the one room that stands for every floor above the ground.
void world_add_tower(World *world, const Feature *tower);
// The title with `place` for its `{}`. The caller frees it.
char *title_at(const char *title, const char *place);
