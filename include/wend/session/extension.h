// A part of the session that has commands and state of its own, such as the mapper.
#pragma once

#include "wend/session/command.h"
#include "wend/session/setting.h"

// Any member may be NULL. What `create` returns is the `state` here, Call.data in the commands and
// `data` in the settings.
typedef struct {
    const Command *commands;
    const Setting *settings;
    void *(*create)(Session *session); // the context and the Nav exist by then
    void (*destroy)(void *state);
    // After the triggers of a complete line, gagged or not, and before nav_line_end.
    void (*line_end)(const Line *line, void *state);
    // After the triggers of a prompt, and before nav_prompt.
    void (*prompt)(const Line *line, bool marked, void *state);
    // Before nav_read_end.
    void (*read_end)(void *state);
    // As in NavListener. The first extension that handles an exit takes it.
    bool (*handles_exit)(const char *command, void *state);
    void (*take_exit)(const char *command, RoomId from, RoomId to, void *state);
} Extension;

// Every session has these. The list ends with NULL.
extern const Extension *const session_extensions[];

// The state of one of session_extensions; NULL until it has been created.
void *session_extension_state(const Session *session, const Extension *extension);
