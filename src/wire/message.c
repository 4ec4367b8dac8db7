#include "wend/wire/message.h"

#include "msdp.h"

#include <glib.h>
#include <stdbool.h>

// Games put raw escapes and line ends in strings, which JSON forbids.
static GString *escape_controls(const char *at, const char *end) {
    GString *out = g_string_sized_new(end - at);
    bool in_string = false, escaped = false;
    for (; at < end; at++) {
        if (in_string && (unsigned char)*at < ' ')
            g_string_append_printf(out, "\\u%04x", *at);
        else
            g_string_append_c(out, *at);
        if (*at == '"' && !escaped)
            in_string = !in_string;
        escaped = *at == '\\' && !escaped;
    }
    return out;
}

static json_t *read_json(const char *at, const char *end) {
    g_autoptr(GString) json = escape_controls(at, end);
    const size_t flags = JSON_DECODE_ANY | JSON_ALLOW_NUL;
    json_error_t error;
    json_t *value = json_loadb(json->str, json->len, flags, &error);
    if (!value && json_error_code(&error) == json_error_numeric_overflow)
        value = json_loadb(json->str, json->len, flags | JSON_DECODE_INT_AS_REAL, NULL);
    return value ? value : json_stringn(at, end - at);
}

char *gmcp_parse(const char *text, size_t length, json_t **value) {
    const char *at = text, *end = text + length;
    while (at < end && g_ascii_isspace(*at))
        at++;
    const char *name = at;
    while (at < end && !g_ascii_isspace(*at) && *at != '{' && *at != '[' && *at != '"')
        at++;
    char *package = g_strndup(name, at - name);
    while (at < end && g_ascii_isspace(*at))
        at++;
    *value = at < end ? read_json(at, end) : NULL;
    return package;
}

typedef struct {
    const char *at, *end;
} Input;

static bool take(Input *input, char mark) {
    bool found = input->at < input->end && *input->at == mark;
    input->at += found;
    return found;
}

// Moves to the next mark, and returns the length of the text before it.
static size_t take_text(Input *input) {
    const char *start = input->at;
    while (input->at < input->end && (*input->at < MSDP_VARIABLE || *input->at > MSDP_ARRAY_CLOSE))
        input->at++;
    return input->at - start;
}

static json_t *read_table(Input *input, unsigned depth);
static json_t *read_values(Input *input, unsigned depth);

static json_t *read_value(Input *input, unsigned depth) {
    if (depth > MSDP_DEPTH_LIMIT)
        input->at = input->end;
    if (take(input, MSDP_TABLE_OPEN))
        return read_table(input, depth + 1);
    if (take(input, MSDP_ARRAY_OPEN)) {
        json_t *array = read_values(input, depth + 1);
        take(input, MSDP_ARRAY_CLOSE);
        return array;
    }
    const char *text = input->at;
    return json_stringn(text, take_text(input));
}

static json_t *read_values(Input *input, unsigned depth) {
    json_t *values = json_array();
    while (take(input, MSDP_VALUE))
        json_array_append_new(values, read_value(input, depth));
    return values;
}

static json_t *read_table(Input *input, unsigned depth) {
    json_t *table = json_object();
    while (input->at < input->end && !take(input, MSDP_TABLE_CLOSE)) {
        if (!take(input, MSDP_VARIABLE)) {
            input->at++;
            continue;
        }
        const char *start = input->at;
        g_autofree char *name = g_strndup(start, take_text(input));
        json_t *values = read_values(input, depth);
        if (json_array_size(values) == 0)
            json_object_set_new(table, name, json_string(""));
        else
            json_object_set(table, name,
                            json_array_size(values) == 1 ? json_array_get(values, 0) : values);
        json_decref(values);
    }
    return table;
}

json_t *msdp_parse(const char *text, size_t length) {
    return read_table(&(Input){text, text + length}, 0);
}
