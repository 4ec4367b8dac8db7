// A session on the main loop, with its clock and its link: a connection, or a recording.
#pragma once

#include "recording.h"
#include "wend/net/connection.h"
#include "wend/session/session.h"

typedef struct World World;

typedef struct {
    void (*connected)(World *world, void *data);
    // The session has dealt with some input or timer, and may have emitted events.
    void (*settled)(World *world, void *data);
    // The link has ended. `failure` is NULL, or says why it could not be made or replayed.
    void (*closed)(World *world, const char *failure, void *data);
    void *data;
} WorldListener;

// The map is borrowed. With `playback`, which it takes, the world runs on the recording's clock.
World *world_new(Map *map, Playback *playback, const WorldListener *listener);
void world_free(World *world);
Session *world_session(const World *world);
// Whether the player has given #quit.
bool world_has_quit(const World *world);

bool world_record(World *world, const char *path, GError **error);
// Connects, or starts the replay; then `endpoint` is not used.
void world_start(World *world, const Endpoint *endpoint);
void world_type(World *world, const char *line);
// While paused the world neither reads nor runs its timers.
void world_pause(World *world, bool paused);
