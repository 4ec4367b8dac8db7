// Reads the parts of a `wend map query` request. A null field counts as absent.
#pragma once

#include <jansson.h>

#include "wend/map/plan.h"

// Reading goes on after a mistake, with harmless values; the first mistake is kept.
typedef struct {
    Map *map;
    GError *error;
} Request;

const char *request_text(Request *request, const json_t *object, const char *name);
// From 0 to `most`, or `absent`.
int64_t request_amount(Request *request, const json_t *object, const char *name, int64_t most,
                       int64_t absent);
// NO_ROOM if absent or empty.
RoomId request_optional_room(Request *request, const json_t *object, const char *name);
// A list that must be there. The result lives in `ids`.
RoomList request_rooms(Request *request, const json_t *object, const char *name, GArray *ids);
// NULL if absent.
json_t *request_object(Request *request, const json_t *object, const char *name);

// Adds the entries of an `Environment` to the context.
void request_environment(Request *request, const json_t *environment, Context *context);
// The allowed commands live in `commands` and in `options`.
PlanOptions request_options(Request *request, const json_t *options, GPtrArray *commands);
