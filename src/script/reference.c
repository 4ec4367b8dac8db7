#include "wend/script/reference.h"

#include "api.h"

#include <string.h>

typedef struct {
    char *name, *type;
} Item;

static void item_clear(void *item) {
    g_free(((Item *)item)->name);
}

// Splits "a: fun(x: T, y: T), b: T" at the commas outside brackets.
static GArray *items_of(const char *list) {
    GArray *items = g_array_new(false, false, sizeof(Item));
    g_array_set_clear_func(items, item_clear);
    while (list && *list) {
        const char *end = list;
        for (int depth = 0; *end && (depth > 0 || *end != ','); end++)
            depth += (strchr("({[<", *end) != NULL) - (strchr(")}]>", *end) != NULL);
        Item item = {.name = g_strstrip(g_strndup(list, end - list))};
        char *colon = strchr(item.name, ':');
        if (!colon)
            g_error("the Lua declaration \"%s\" needs a name and a type", item.name);
        *colon = '\0';
        item.type = g_strchug(colon + 1);
        g_array_append_val(items, item);
        list = end + (*end == ',');
    }
    return items;
}

// `format` takes the name as %1$s and the type as %2$s.
static void append_items(GString *out, const char *list, const char *format) {
    g_autoptr(GArray) items = items_of(list);
    for (guint i = 0; i < items->len; i++) {
        const Item *item = &g_array_index(items, Item, i);
        g_string_append_printf(out, format, item->name, item->type);
    }
}

static void annotate_function(GString *out, const ApiFunction *function, GHashTable *tables) {
    for (const char *dot = function->name; (dot = strchr(dot, '.')); dot++) {
        char *table = g_strndup(function->name, dot - function->name);
        if (g_hash_table_add(tables, table))
            g_string_append_printf(out, "\nwend.%s = {}\n", table);
    }
    g_string_append_printf(out, "\n---%s\n", function->help);
    append_items(out, function->parameters, "---@param %1$s %2$s\n");
    append_items(out, function->results, "---@return %2$s %1$s\n");
    g_string_append_printf(out, "function wend.%s(", function->name);
    g_autoptr(GArray) parameters = items_of(function->parameters);
    for (guint i = 0; i < parameters->len; i++) {
        const char *name = g_array_index(parameters, Item, i).name;
        g_string_append_printf(out, "%s%.*s", i ? ", " : "", (int)strcspn(name, "?"), name);
    }
    g_string_append(out, ") end\n");
}

char *lua_annotations(void) {
    GString *out = g_string_new("---@meta\n-- Generated from the tables in src/script.\n\n"
                                "---@class wend\nwend = {}\n");
    g_autoptr(GHashTable) tables = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (const ApiModule *const *module = api_modules; *module; module++) {
        for (const ApiType *type = (*module)->types; type && type->name; type++) {
            g_string_append_printf(out, "\n---%s\n---@class %s\n", type->help, type->name);
            append_items(out, type->fields, "---@field %1$s %2$s\n");
        }
        for (const ApiFunction *function = (*module)->functions; function->name; function++)
            annotate_function(out, function, tables);
    }
    return g_string_free(out, false);
}

char *lua_reference_page(void) {
    GString *out = g_string_new("# Lua reference\n\n<!-- Generated from the tables in src/script. "
                                "-->\n\n[Bots in Lua](lua.md) shows how these fit together.\n");
    for (const ApiModule *const *module = api_modules; *module; module++) {
        g_string_append_printf(out, "\n## %s\n\n", (*module)->title);
        for (const ApiFunction *function = (*module)->functions; function->name; function++) {
            g_string_append_printf(out, "- `wend.%s(%s)`", function->name,
                                   function->parameters ? function->parameters : "");
            if (function->results)
                g_string_append_printf(out, " → `%s`", function->results);
            g_string_append_printf(out, "\\\n  %s\n", function->help);
        }
        for (const ApiType *type = (*module)->types; type && type->name; type++)
            g_string_append_printf(out, "- `%s` is `{%s}`\\\n  %s\n", type->name, type->fields,
                                   type->help);
    }
    return g_string_free(out, false);
}
