// What the player defines at the prompt, as the text of a command file. The session notes each
// change, and the host merges them into the file as it then stands, so that what a person or
// another process wrote there meanwhile stays.
#pragma once

#include "wend/session/session.h"

// From now on changes are noted, and `changed` is called after each.
void session_keep(Session *session, void (*changed)(void *data), void *data);
// Runs the text of a kept file. A command that fails is an error event, and the others still run.
// False, with nothing run, if the file is in a newer format.
bool session_restore(Session *session, const char *path, const char *text, GError **error);
// Notes that the kept definition of this command and name, if any, is to go.
void session_unkeep(Session *session, const char *command, const char *name);

// `text` ("" for no file) with the noted changes made. The caller frees it.
char *session_merge_kept(const Session *session, const char *path, const char *text,
                         GError **error);
// Forgets the noted changes, once they are safe in the file.
void session_kept_saved(Session *session);
