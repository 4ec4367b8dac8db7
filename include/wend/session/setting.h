// What `#set NAME VALUE` can change. Any layer may add to the table.
#pragma once

#include "wend/session/session.h"

typedef struct {
    const char *name;
    const char *help;    // one line
    const char *initial; // the default, which is parsed when the setting is added
    // Checks the value and puts it into effect. `data` is as given to session_add_settings.
    bool (*parse)(const char *value, void *data, GError **error);
} Setting;

// `settings` ends with an entry that has no name, and outlives the session.
void session_add_settings(Session *session, const Setting *settings, void *data);
// A value that is refused changes nothing.
bool session_set(Session *session, const char *name, const char *value, GError **error);
// The value as it was given; NULL if there is no such setting.
const char *session_setting(const Session *session, const char *name);

// The `parse` of an on-or-off setting whose text is read where it is needed.
bool check_switch(const char *value, void *data, GError **error);
