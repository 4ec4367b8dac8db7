// Reads the bodies of GMCP, MSDP and MSSP messages, once they are decoded to valid UTF-8.
#pragma once

#include <jansson.h>
#include <stddef.h>

// Returns the package name, for g_free. *value is a new reference: NULL if there is no data, and a
// string if the data is not JSON.
char *gmcp_parse(const char *text, size_t length, json_t **value);

// Tables and arrays nested deeper than this end the message.
enum {
    MSDP_DEPTH_LIMIT = 32
};

// A new object of the variables in an MSDP or MSSP message, in order. Values are strings, objects
// and arrays; a variable with several values is an array.
json_t *msdp_parse(const char *text, size_t length);
