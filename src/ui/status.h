// The status line.
#pragma once

#include "canvas.h"

// The strings are untrusted, and all but `world` may be NULL.
typedef struct {
    const char *world;
    bool connected, secret;
    const char *room;
    const char *walk_target;
    const char *question; // takes the place of all but the world
} Status;

void status_draw(const Status *status, Canvas canvas);
