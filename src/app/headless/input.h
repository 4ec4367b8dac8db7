// The lines of standard input, be it a pipe, a file or a terminal. Its end ends nothing else.
#pragma once

#include <stdbool.h>

typedef struct Input Input;

typedef struct {
    void (*line)(const char *line, void *data); // valid UTF-8, without its line end
    void (*refused)(const char *reason, void *data);
    void *data;
} InputListener;

Input *input_new(const InputListener *listener);
void input_free(Input *input);
void input_pause(Input *input, bool paused);
// Stops a terminal from showing what is typed, for a password.
void input_hide(Input *input, bool hidden);
