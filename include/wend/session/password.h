// The password of a login script. It goes to the game and nowhere else, and cannot be read back.
#pragma once

#include "wend/session/session.h"

// Copies the text.
void session_set_password(Session *session, const char *password);

// Whether the password was sent so lately that the game may yet repeat it.
bool session_may_hear_password(const Session *session);
// Stars out the password in bytes from the game. Returns how many may be passed on: the others
// could be its start, and belong in front of the next bytes.
size_t session_mask_password(const Session *session, GString *bytes);

// Whether a command is a MUSH's `connect NAME PASSWORD` or `create NAME PASSWORD`, which players
// type with the echo on.
bool is_login_line(const char *command);
