// The status line.
#pragma once

#include "canvas.h"
#include "wend/session/gauge.h"

typedef enum {
    WORLD_CONNECTED,
    WORLD_CONNECTING,
    WORLD_CLOSED
} WorldState;

// What has come since a world was last in view.
typedef enum {
    NEWS_NONE,
    NEWS_TEXT,
    NEWS_CHAT
} News;

typedef struct {
    const char *name;
    WorldState state;
    News news;
} StatusWorld;

// The strings are untrusted, and all but a world's name may be NULL.
typedef struct {
    const StatusWorld *worlds;
    unsigned world_count, in_view;
    bool secret;
    const char *room;
    const char *walk_target;
    const char *question; // takes the place of all but the worlds
    GaugeReading gauges[MOST_GAUGES];
    unsigned gauge_count;
} Status;

void status_draw(const Status *status, Canvas canvas);
