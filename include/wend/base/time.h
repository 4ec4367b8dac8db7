// The core has no clock: callers pass the time in, on any scale that does not go back.
#pragma once

#include <stdint.h>

typedef int64_t Micros;

#define MILLISECOND ((Micros)1000)
#define SECOND ((Micros)1000000)
#define NEVER ((Micros)INT64_MAX)
