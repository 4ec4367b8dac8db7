// Game text as a screen reader should get it.
#pragma once

#include <glib.h>
#include <stdbool.h>

// Whether the line is part of a drawing, with no word or number in it.
bool speech_is_only_art(const char *text);
// Sets `out` to the text with each stretch of frames, rules and blanks made one space.
void speech_drop_art(const char *text, GString *out);
