#include "internal.h"

#include "wend/base/suggest.h"

#include <math.h>
#include <string.h>

enum {
    LONGEST_WAIT_SECONDS = 1000 * 1000 * 1000
};

bool parse_switch(const char *text, bool *on, GError **error) {
    static const char *const words[] = {"off", "on", "no", "yes", "false", "true"};
    for (unsigned i = 0; i < G_N_ELEMENTS(words); i++) {
        if (g_ascii_strcasecmp(text, words[i]) == 0) {
            *on = i % 2;
            return true;
        }
    }
    return fail(error, "\"%s\" is neither on nor off", text);
}

bool parse_integer(const char *text, int least, int most, int *number, GError **error) {
    gint64 value;
    if (!g_ascii_string_to_signed(text, 10, least, most, &value, NULL)) {
        fail(error, "\"%s\" is not a whole number from %d to %d", text, least, most);
        return false;
    }
    *number = (int)value;
    return true;
}

bool parse_seconds(const char *text, Micros *duration, GError **error) {
    char *end;
    const double seconds = g_ascii_strtod(text, &end);
    if (end == text || *end || !(seconds >= 0 && seconds <= LONGEST_WAIT_SECONDS))
        return fail(error, "\"%s\" is not a number of seconds from 0 to %d", text,
                    LONGEST_WAIT_SECONDS);
    *duration = (Micros)round(seconds * SECOND);
    return true;
}

int compare_keys(const void *a, const void *b, G_GNUC_UNUSED void *unused) {
    return strcmp(a, b);
}

bool fail_unknown(GError **error, const char *kind, const char *name, GTree *known) {
    Suggestion suggestion = {.typed = name};
    for (GTreeNode *node = g_tree_node_first(known); node; node = g_tree_node_next(node))
        suggestion_offer(&suggestion, g_tree_node_key(node));
    if (suggestion.best)
        return fail(error, "there is no %s {%s}; did you mean {%s}?", kind, name, suggestion.best);
    return fail(error, "there is no %s {%s}", kind, name);
}
