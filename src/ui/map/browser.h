// The full-screen map: a cursor on a room, panning, zoom and a search.
#pragma once

#include "watch.h"

FullView *map_browser_new(MapWatch *watch, Session *session);
