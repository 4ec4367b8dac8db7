// Runs one world: a session on the main loop, with its clock and its connection or recording.
#pragma once

#include "recording.h"
#include "wend/net/connection.h"
#include "wend/session/session.h"

typedef struct Runner Runner;

typedef struct {
    void (*connected)(Runner *runner, void *data);
    // The session has dealt with some input or timer, and may have emitted events.
    void (*settled)(Runner *runner, void *data);
    // A connection or the recording has ended. `failure` is NULL, or says why the first connection
    // could not be made or the recording not replayed. `settled` follows.
    void (*closed)(Runner *runner, const char *failure, void *data);
    void *data;
} RunnerListener;

// The map is borrowed. With `playback`, which it takes, the world runs on the recording's clock.
Runner *runner_new(Map *map, Playback *playback, const RunnerListener *listener);
void runner_free(Runner *runner);
Session *runner_session(const Runner *runner);
// Whether the player has given #quit.
bool runner_has_quit(const Runner *runner);
// Whether it has no connection, and none is being made or waited for.
bool runner_is_idle(const Runner *runner);

bool runner_record(Runner *runner, const char *path, GError **error);
// Connects, or starts the replay; then `endpoint` is not used. Its strings are borrowed.
void runner_start(Runner *runner, const Endpoint *endpoint);
void runner_type(Runner *runner, const char *line);
// Call after handing the session commands from outside.
void runner_wake(Runner *runner);
// These two run what has been handed over first, and are not for use within a session's call.
// Closes, and does not reconnect unless told to by #reconnect.
void runner_hang_up(Runner *runner);
// As `#quit`.
void runner_quit(Runner *runner);
// While paused the world does not read, and its clock stands still.
void runner_pause(Runner *runner, bool paused);
