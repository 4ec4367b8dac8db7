#include "internal.h"

typedef struct {
    const Setting *setting;
    void *data;
    char *value;
    bool is_users; // a pack leaves it alone
} SettingValue;

static void value_free(void *item) {
    g_free(((SettingValue *)item)->value);
    g_free(item);
}

static int compare_without_case(const void *a, const void *b, G_GNUC_UNUSED void *unused) {
    return g_ascii_strcasecmp(a, b);
}

GTree *settings_new(void) {
    return g_tree_new_full(compare_without_case, NULL, NULL, value_free);
}

const Setting *settings_declaration(GTreeNode *node) {
    return ((const SettingValue *)g_tree_node_value(node))->setting;
}

void session_add_settings(Session *session, const Setting *settings, void *data) {
    for (; settings->name; settings++) {
        const SettingValue value = {.setting = settings, .data = data};
        g_tree_replace(session->settings, (char *)settings->name, g_memdup2(&value, sizeof value));
        GError *error = NULL;
        if (!session_set(session, settings->name, settings->initial, &error))
            g_error("bad default: %s", error->message);
        ((SettingValue *)g_tree_lookup(session->settings, settings->name))->is_users = false;
    }
}

bool session_set(Session *session, const char *name, const char *value, GError **error) {
    SettingValue *current = g_tree_lookup(session->settings, name);
    if (!current)
        return fail_unknown(error, "setting", name, session->settings);
    if (!current->setting->parse(value, current->data, error)) {
        g_prefix_error(error, "%s: ", current->setting->name);
        return false;
    }
    char *copy = g_strdup(value);
    g_free(current->value);
    current->value = copy;
    current->is_users = true;
    return true;
}

const char *session_setting(const Session *session, const char *name) {
    const SettingValue *current = g_tree_lookup(session->settings, name);
    return current ? current->value : NULL;
}

static gboolean append_setting(G_GNUC_UNUSED void *name, void *item, void *listing) {
    const SettingValue *current = item;
    g_string_append_printf(listing, "%-16s %-8s %s (default %s)\n", current->setting->name,
                           current->value, current->setting->help, current->setting->initial);
    return false;
}

// What a pack sets is a default for its game, which the user's own choice outranks.
static bool change(const Call *call, SettingValue *current, GError **error) {
    if (call->origin && !call->line && current->is_users)
        return true;
    const bool changed = session_set(call->session, call->words[0], call->words[1], error);
    current->is_users &= !(changed && call->origin);
    return changed;
}

static bool run_set(const Call *call, GError **error) {
    GTree *settings = call->session->settings;
    SettingValue *one = call->count ? g_tree_lookup(settings, call->words[0]) : NULL;
    if (call->count && !one)
        return fail_unknown(error, "setting", call->words[0], settings);
    if (call->count == 2)
        return change(call, one, error);
    GString *listing = g_string_new(NULL);
    if (one)
        append_setting(NULL, one, listing);
    else
        g_tree_foreach(settings, append_setting, listing);
    session_show_listing(call->session, listing, "");
    return true;
}

const Command setting_commands[] = {
    {.name = "set",
     .usage = "[NAME [VALUE]]",
     .summary = "Change a setting, or list them",
     .example = "#set rate 10",
     .most = 2,
     .takes_rest = true,
     .keep = KEEP_BY_NAME_ANY_CASE,
     .run = run_set},
    {0},
};

bool check_switch(const char *value, G_GNUC_UNUSED void *data, GError **error) {
    return parse_switch(value, &(bool){false}, error);
}
