// What `wend map` can do. Errors name the file that is to blame.
#pragma once

#include "wend/map/formats.h"

typedef struct {
    char **files; // as many as the action takes
    MapCharset charset;
} MapArguments;

bool action_import(const MapArguments *arguments, GError **error);
bool action_export(const MapArguments *arguments, GError **error);
bool action_info(const MapArguments *arguments, GError **error);
bool action_check(const MapArguments *arguments, GError **error);
bool action_query(const MapArguments *arguments, GError **error);

// Prints one line, made safe for a terminal.
void print_line(const char *format, ...) G_GNUC_PRINTF(1, 2);
// "4324 rooms, 1 marker". The caller frees it.
char *describe_contents(const Map *map);
// Fails if anything printed so far could not be written.
bool flush_output(GError **error);
