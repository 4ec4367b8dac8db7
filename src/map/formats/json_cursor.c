#include "json_cursor.h"

#include "wend/base/error.h"

// `line` counts from the cursor's own, which is 1.
static bool refuse(const JsonCursor *cursor, int line, const char *cause, GError **error) {
    for (const char *at = cursor->start; at < cursor->at; at++)
        line += *at == '\n';
    return fail(error, "line %d: this is not JSON in UTF-8: %s", line, cause);
}

static bool has_more(JsonCursor *cursor) {
    while (cursor->at < cursor->end && g_ascii_isspace(*cursor->at))
        cursor->at++;
    return cursor->at < cursor->end;
}

bool json_cursor_is_at(JsonCursor *cursor, char opening) {
    return has_more(cursor) && *cursor->at == opening;
}

static bool skip(JsonCursor *cursor, char mark) {
    const bool found = json_cursor_is_at(cursor, mark);
    cursor->at += found;
    return found;
}

static bool expect(JsonCursor *cursor, char mark, GError **error) {
    if (skip(cursor, mark))
        return true;
    g_autofree char *cause =
        g_strdup_printf("'%c' expected%s", mark, has_more(cursor) ? "" : " near end of file");
    return refuse(cursor, 1, cause, error);
}

json_t *json_cursor_value(JsonCursor *cursor, GError **error) {
    json_error_t problem;
    json_t *value = json_loadb(cursor->at, (size_t)(cursor->end - cursor->at),
                               JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK, &problem);
    if (value)
        cursor->at += problem.position;
    else
        refuse(cursor, problem.line, problem.text, error);
    return value;
}

bool json_cursor_items(JsonCursor *cursor, JsonItemTaker take, void *data, GError **error) {
    skip(cursor, '[');
    if (skip(cursor, ']'))
        return true;
    do {
        if (!take(cursor, data, error))
            return false;
    } while (skip(cursor, ','));
    return expect(cursor, ']', error);
}

bool json_cursor_fields(JsonCursor *cursor, JsonFieldTaker take, void *data, GError **error) {
    if (!skip(cursor, '{')) {
        json_auto_t *other = json_cursor_value(cursor, error);
        return other != NULL;
    }
    if (skip(cursor, '}'))
        return true;
    do {
        if (!json_cursor_is_at(cursor, '"'))
            return expect(cursor, '"', error);
        json_auto_t *name = json_cursor_value(cursor, error);
        if (!name || !expect(cursor, ':', error) ||
            !take(cursor, json_string_value(name), data, error))
            return false;
    } while (skip(cursor, ','));
    return expect(cursor, '}', error);
}

bool json_cursor_end(JsonCursor *cursor, GError **error) {
    return !has_more(cursor) || refuse(cursor, 1, "end of file expected", error);
}
