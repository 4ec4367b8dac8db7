// The stored format. docs/map-files.md explains it; a change to it needs a new version
// and a migration.
#pragma once

enum {
    SCHEMA_APPLICATION_ID = 0x77656e64, // "wend"
    SCHEMA_VERSION = 1,
};

extern const char SCHEMA_TABLES[];
// As `migrate` takes them: one for each version after the first.
extern const char *const SCHEMA_MIGRATIONS[SCHEMA_VERSION];
