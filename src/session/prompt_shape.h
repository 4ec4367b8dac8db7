// Knowing a prompt that has neither a mark nor a pattern, as players set their own.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Whether an unfinished line may be a prompt, if nothing follows it for a while.
bool ends_like_prompt(const char *text, size_t length);
// Whether it is hardly anything else: figures, a prompt's last sign, and a space.
bool is_status_prompt(const char *text, size_t length);
// The length of the start of `text` that is `sample` but for its figures, or 0.
size_t prompt_shape_length(const char *sample, const char *text);
