// What `#gauge` has declared, for whoever shows it.
#pragma once

#include "wend/session/session.h"

enum {
    MOST_GAUGES = 8
};

typedef struct {
    const char *label;     // untrusted; valid until the session next runs
    double value, maximum; // NAN while unknown
    Colour colour;
} GaugeReading;

// Returns how many there are, in the order of their making.
unsigned session_read_gauges(const Session *session, GaugeReading readings[MOST_GAUGES]);
