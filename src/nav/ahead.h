// When a step may be sent before the ones ahead of it are answered.
#pragma once

#include "wend/map/plan.h"

// `steps` lead on from `from`; all but the last have been sent. True if, whichever of those fail,
// the last leaves the player where they are or takes them further along the route.
bool may_send_ahead(const Context *context, RoomId from, const Step *steps, guint count);
