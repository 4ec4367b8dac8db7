// Where a world's password comes from: `#password file` and `#password env`.
#pragma once

#include "wend/session/session.h"

// Blanks the variables named WEND_PASSWORD*, before any script can start a process.
void passwords_take_environment(void);
void password_commands_add(Session *session);
