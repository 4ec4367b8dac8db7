// What wend says of itself. All of it comes from the profile, and none from the user's environment.
#pragma once

#include "client_version.h"
#include "wend/wire/wire.h"

#include <glib.h>

#define CLIENT_NAME "wend"

// Appends the answer to the TTYPE request with this number, counting from 0.
void identity_append_terminal_type(const WireProfile *profile, unsigned number, GString *out);
// Appends the variables that a NEW-ENVIRON SEND asks for. `request` is what follows the SEND.
void identity_append_variables(const WireProfile *profile, const char *request, size_t length,
                               GString *out);
