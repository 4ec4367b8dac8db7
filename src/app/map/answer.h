// Writes the answers of `wend map query` as JSON. Building them as jansson values would take
// several times as long as finding the route.
#pragma once

#include "wend/map/plan.h"

void answer_route(GString *out, Context *context, const Route *route, const PlanOptions *options);
void answer_rooms(GString *out, const Map *map, const GArray *ids);
void answer_error(GString *out, const char *message);
