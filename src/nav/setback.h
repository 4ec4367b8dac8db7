// What the walker does about each way that a step can fail.
#pragma once

#include "walker.h"

// Notes the first failure of a step.
void setback_note(Walker *walker, RoomId from, Step step, const Verdict *verdict, bool surprised);
// Acts on it, once nothing is on its way. The walk may end.
void setback_react(Walker *walker);
// Queues the first remedy not yet tried against a refusal of this move. False if none is left.
bool setback_try_remedy(Walker *walker, const Verdict *verdict, const char *move);
// A step has worked: forgets the attempts, and remembers a door's opener.
void setback_overcome(Walker *walker, RoomId from, Step step);
// A hold has run out with nothing happening. The walk may end.
void setback_hold_expired(Walker *walker);
// Whether to wait rather than fail when the planner finds no way.
bool setback_waits_for_way(Walker *walker);
