// What `wend map` can do. Errors name the file that is to blame.
#pragma once

#include "wend/map/formats.h"

typedef struct {
    char **files;       // as many as the action takes
    char *charset_name; // NULL, like the next two, unless given
    char *ids;          // "yes" or "no"
    char *area;
    gboolean replace;
    MapCharset charset; // of an export
} MapArguments;

bool action_import(const MapArguments *arguments, GError **error);
bool action_export(const MapArguments *arguments, GError **error);
bool action_info(const MapArguments *arguments, GError **error);
bool action_check(const MapArguments *arguments, GError **error);
bool action_query(const MapArguments *arguments, GError **error);

// Gives `map`, which the action need not free: the system takes a large one back far sooner.
Map *until_exit(Map *map);

bool is_picture_name(const char *path);

// Prints one line, made safe for a terminal.
void print_line(const char *format, ...) G_GNUC_PRINTF(1, 2);
// "TITLE: COUNT.ADVICE", unless the count is 0.
void print_count(const char *title, uint32_t count, const char *advice);
// "4324 rooms, 1 marker". The caller frees it.
char *describe_contents(const Map *map);
// Fails if anything printed so far could not be written.
bool flush_output(GError **error);
