// Records a session's traffic, on its clock and without its passwords.
#pragma once

#include "wend/session/session.h"

typedef struct Tape Tape;

// The session is borrowed.
Tape *tape_open(Session *session, const char *path, GError **error);
void tape_free(Tape *tape);

// Call from SessionHost.write.
void tape_sent(Tape *tape, const char *bytes, size_t length);
// Call from SessionHost.heard.
void tape_heard(Tape *tape, const char *bytes, size_t length, bool inflated);
// Call in place of session_receive.
void tape_receive(Tape *tape, const char *bytes, size_t length);
void tape_reconnected(Tape *tape);
// Tells the session, once, of a write that has failed. Not for use within a session's call.
void tape_report(Tape *tape);
