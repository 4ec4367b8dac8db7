// The topics of `#help`.
#pragma once

// NULL past the last.
const char *help_topic_name(unsigned index);
