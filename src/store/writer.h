// The thread that talks to SQLite while the game goes on, one exchange at a time.
#pragma once

#include "tables.h"

// One transaction: reads what other processes have changed, then writes ours. It belongs to the
// thread from writer_start until writer_finish.
typedef struct {
    GHashTable *outgoing; // a row set, which the thread only reads
    GPtrArray *incoming;  // of Row; the thread appends, and leaves it empty on failure
    GError *error;
    char *repaired;       // what to tell the user if a damaged file was replaced
    GMainContext *waiter; // woken when it is done; may be NULL
} Exchange;

typedef struct Writer Writer;

// One thread, which runs what is pushed to it in order.
GThreadPool *writer_thread_new(GFunc run, void *data);

enum {
    NOTHING_SEEN = -1
};

// Takes over `tables`, from which the map was loaded up to the change numbered `seen`. With NULL
// and NOTHING_SEEN, the first exchange that can make or open the file reads all of it.
Writer *writer_new(const char *path, Tables *tables, int64_t seen);
// No exchange may be under way.
void writer_free(Writer *writer);

void writer_start(Writer *writer, Exchange *exchange);
bool writer_is_done(Writer *writer);
// Waits for the exchange to be done.
void writer_finish(Writer *writer);
