// Recordings: JSON Lines of {"t": seconds, "dir": "recv" or "send", "b64": wire bytes}. An
// empty read with "closed": true separates one connection from the next.
#pragma once

#include "wend/base/error.h"
#include "wend/base/time.h"

#include <stdio.h>

typedef struct {
    Micros time; // since the start
    bool sent;
    const char *bytes;
    size_t length;
    bool closed;
    bool inflated; // a read with MCCP undone
} Record;

typedef struct Recorder Recorder;

// An earlier recording at `path` is left as it is until the first write. Any other file that holds
// something is refused.
Recorder *recorder_open(const char *path, GError **error);
// A new file that was never written to is removed.
void recorder_free(Recorder *recorder);
bool recorder_write(Recorder *recorder, const Record *record, GError **error);

typedef struct Playback Playback;

// Takes the stream. `path` is for errors.
Playback *playback_new(FILE *file, const char *path);
Playback *playback_open(const char *path, GError **error);
void playback_free(Playback *playback);
// The next record, valid until the next call. NULL at the end, and with an error.
const Record *playback_next(Playback *playback, GError **error);
