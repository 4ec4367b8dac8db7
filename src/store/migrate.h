// Brings a map of an older format up to date.
#pragma once

#include "database.h"

// `steps` is a NULL-terminated list of SQL, of which the first turns format 1 into format 2. Copies
// the file to PATH.format-N, then runs the steps that it lacks in one transaction.
bool migrate(sqlite3 *db, const char *const *steps, GError **error);
