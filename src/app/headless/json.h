// Events as the JSON Lines of --json.
#pragma once

#include "wend/session/event.h"

// Appends one line, or nothing for an event that only a screen needs.
void event_append_json(const Event *event, const Map *map, GString *out);
