// Commands and settings for the screen. They live here so that a pack also loads without one.
#pragma once

#include "wend/base/error.h"
#include "wend/session/extension.h"

extern const Extension chat_extension, gauge_extension, display_extension;
