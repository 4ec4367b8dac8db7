// Logging in on each connection.
#pragma once

#include "internal.h"

// login.c
Login *login_new(Session *session);
void login_free(Login *login);
void login_begin(Login *login);
void login_end(Login *login);
// While it is, only its own commands leave.
bool login_is_under_way(const Login *login);
// Whether a step is running, so that commands are its own.
bool login_is_speaking(const Login *login);
Micros login_deadline(const Login *login);
void login_run_due(Login *login);

// password.c
Secret *password_new(Session *session);
void password_free(Secret *password);
// A secret command is leaving for the game.
void password_note_sent(Session *session);
