// `#event gmcp.Char.Vitals` and `#event msdp.HEALTH`: a message's fields become captures.
#include "rules.h"

#include "wend/text/print.h"

#include <stdlib.h>
#include <string.h>

bool is_message_name(const char *name) {
    return (g_str_has_prefix(name, "gmcp.") || g_str_has_prefix(name, "msdp.")) &&
           !g_str_has_suffix(name, ".") && !strpbrk(name, " \t\n");
}

// An array's items count from 1, like captures.
static const json_t *member(const json_t *value, const char *name) {
    guint64 number;
    if (json_is_array(value) && g_ascii_string_to_unsigned(name, 10, 1, G_MAXINT, &number, NULL))
        return json_array_get(value, number - 1);
    const char *key;
    json_t *item;
    json_object_foreach((json_t *)value, key, item) {
        if (g_ascii_strcasecmp(key, name) == 0)
            return item;
    }
    return NULL;
}

static const json_t *follow(const json_t *value, const char *path) {
    g_auto(GStrv) steps = g_strsplit(path, ".", -1);
    for (char **step = steps; *step && value; step++)
        value = member(value, *step);
    return value;
}

static char *text_of(const json_t *value) {
    if (!value || json_is_null(value))
        return g_strdup("");
    if (json_is_string(value))
        return text_printable(json_string_value(value));
    char *json = json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    char *text = text_printable(json);
    free(json);
    return text;
}

// Whether a definition around the handler has a capture that `%{name}` names.
static bool is_outer_capture(const Rule *rule, Span mention) {
    g_autofree char *written = span_copy(mention);
    g_autofree char *filled = fill_in(rule->owner->session, rule->script->scope, mention, NULL);
    return g_strcmp0(written, filled) != 0;
}

// Only the fields that the commands mention are looked up, however large the message is.
static void queue_handler(Rule *rule, const char *name, const json_t *message,
                          const json_t *value) {
    g_autoptr(GPtrArray) strings = g_ptr_array_new_with_free_func(g_free);
    ScriptCapture captures[PATTERN_GROUP_LIMIT + 1];
    g_ptr_array_add(strings, text_printable(name));
    g_ptr_array_add(strings, text_of(value));
    captures[0] = (ScriptCapture){.text = strings->pdata[0]};
    captures[1] = (ScriptCapture){.text = strings->pdata[1]};
    unsigned count = 2;
    const char *open, *close = script_source(rule->script);
    while (count < G_N_ELEMENTS(captures) && (open = strstr(close, "%{")) &&
           (close = strchr(open, '}'))) {
        char *path = span_copy((Span){open + 2, close});
        g_ptr_array_add(strings, path);
        const json_t *field = follow(value, path);
        field = field ? field : follow(message, path);
        if (!field && is_outer_capture(rule, (Span){open, close + 1}))
            continue;
        char *text = text_of(field);
        g_ptr_array_add(strings, text);
        captures[count++] = (ScriptCapture){.text = text, .name = path};
    }
    script_run(rule->owner->session, rule->script, captures, count);
    rule_spend(rule);
}

// Whether a dotted name is `outer` or lies within it.
static bool is_within(const char *name, const char *outer) {
    const size_t length = strlen(outer);
    return g_ascii_strncasecmp(name, outer, length) == 0 && (!name[length] || name[length] == '.');
}

void rules_queue_message(Rules *rules, const char *protocol, const char *name,
                         const json_t *value) {
    if (rules->messages->len == 0)
        return;
    g_autofree char *full_name = g_strconcat(protocol, ".", name, NULL);
    // A copy, since a handler that has had its last turn leaves the list.
    g_autoptr(GPtrArray) handlers = g_ptr_array_copy(rules->messages, NULL, NULL);
    for (unsigned i = 0; i < handlers->len; i++) {
        Rule *rule = handlers->pdata[i];
        if (!rule->class->on)
            continue;
        if (is_within(full_name, rule->key)) {
            queue_handler(rule, name, value, value);
        } else if (is_within(rule->key, full_name)) {
            const json_t *field = follow(value, rule->key + strlen(full_name) + 1);
            if (field)
                queue_handler(rule, name, value, field);
        }
    }
}
