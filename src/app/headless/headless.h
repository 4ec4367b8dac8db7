// The front end without a screen: lines of stdin are typed, and text or events go to stdout.
#pragma once

#include "wend/session/session.h"

typedef struct Headless Headless;

typedef struct {
    void (*type)(const char *line, void *data);
    // The reader of stdout has fallen behind, or caught up. No events should be made meanwhile.
    void (*stalled)(bool stalled, void *data);
    // Nothing more can be written. `failure` is NULL if the reader has simply gone.
    void (*closed)(const char *failure, void *data);
    void *data;
} HeadlessHost;

Headless *headless_new(bool json, const HeadlessHost *host);
// Gives a slow reader a last moment to take what is left.
void headless_free(Headless *headless);

// The session is borrowed until it is forgotten, or headless_stop; it must emit nothing after that.
void headless_watch(Headless *headless, Session *session, const char *name);
void headless_forget(Headless *headless, Session *session);
// From now on the output says which world it comes from, as it does once a second is watched.
void headless_name_worlds(Headless *headless);
// The world whose passwords are hidden as they are typed.
void headless_type_to(Headless *headless, Session *session);
void headless_start_input(Headless *headless);
// Call when the session has gone quiet: events are gathered until then.
void headless_flush(Headless *headless);
// Reads no more. What has been gathered goes on being written from the main loop.
void headless_stop(Headless *headless);
bool headless_is_drained(const Headless *headless);
