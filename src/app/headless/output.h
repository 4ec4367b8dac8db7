// Standard output, written without ever blocking the main loop.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct Output Output;

// As in HeadlessHost.
typedef struct {
    void (*stalled)(bool stalled, void *data);
    void (*closed)(const char *failure, void *data);
    void *data;
} OutputListener;

Output *output_new(const OutputListener *listener);
// Writes what is left, giving up once the reader has taken nothing for a second.
void output_free(Output *output);

// Append to this, and then flush.
GString *output_buffer(const Output *output);
// Writes what the reader will take now, and the rest from the main loop.
void output_flush(Output *output);
bool output_is_drained(const Output *output);
