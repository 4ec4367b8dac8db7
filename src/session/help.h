// The topics of `#help`.
#pragma once

#include "wend/session/command.h"

// NULL past the last.
const char *help_topic_name(unsigned index);
const char *help_topic_title(unsigned index);
// The index of the topic that lists this command.
unsigned help_topic_of(const Command *command);
