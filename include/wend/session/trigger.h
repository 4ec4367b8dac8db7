// Triggers that call a function. They share the index and the order of `#action`, and its patterns.
#pragma once

#include "wend/match/pattern.h"
#include "wend/session/session.h"

#define DEFAULT_PRIORITY 5.0

typedef struct Rule Trigger;

// Both are borrowed. It may add and remove triggers, its own included, and may type and send.
typedef void (*TriggerFunction)(const Match *match, const Line *line, void *data);

// Any number may share a pattern. They are in no class and no listing. NULL for a bad pattern.
Trigger *trigger_add(Session *session, const char *pattern, double priority,
                     TriggerFunction function, void *data, GError **error);
// Those that are left go with the session.
void trigger_remove(Trigger *trigger);
// While `*on` is false it does not fire. `on` outlives the trigger.
void trigger_follow(Trigger *trigger, const bool *on);
