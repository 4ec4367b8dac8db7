// The file that holds what was defined at one world's prompt.
#pragma once

#include "wend/session/session.h"

typedef struct KeptStore KeptStore;

// Runs the file, if it exists, and saves each later change soon after it is made. `reported` is
// called after a failure has been emitted as an event, outside any input.
KeptStore *kept_store_open(Session *session, const char *path, void (*reported)(void *data),
                           void *data, GError **error);
// Nothing is written before this.
void kept_store_allow_writing(KeptStore *store);
// Saves now what has not been saved. Emits no event.
bool kept_store_save(KeptStore *store, GError **error);
// Only with its session, which must run no more commands.
void kept_store_free(KeptStore *store);
