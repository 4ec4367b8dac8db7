// The grid editor.
#pragma once

#include "../map/watch.h"

// Opens the grid of this name, or offers to make it. NULL means the player's, else the map's first.
FullView *grid_editor_new(MapWatch *watch, Session *session, const char *name);
