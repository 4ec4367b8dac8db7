// The settings that bound every route.
#include "context_commands.h"

#include "wend/base/error.h"

// A walk under way heeds the change from its next step.
static PlanOptions *changing_limits(Nav *nav) {
    nav_replan(nav);
    return &nav_settings(nav)->limits;
}

static bool parse_limit(const char *value, int64_t *limit, GError **error) {
    int number;
    if (!parse_integer(value, 0, INT_MAX, &number, error))
        return false;
    *limit = number;
    return true;
}

static bool parse_step(const char *value, void *nav, GError **error) {
    return parse_limit(value, &changing_limits(nav)->max_step_cost, error);
}

static bool parse_total(const char *value, void *nav, GError **error) {
    return parse_limit(value, &changing_limits(nav)->max_total_cost, error);
}

static bool parse_shortcuts(const char *value, void *nav, GError **error) {
    bool on;
    if (!parse_switch(value, &on, error))
        return false;
    changing_limits(nav)->no_shortcuts = !on;
    return true;
}

static bool parse_commands(const char *value, void *nav, GError **error) {
    g_auto(GStrv) pieces = g_strsplit(value, ",", 0);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (char **piece = pieces; *piece; piece++)
        if (*g_strstrip(*piece))
            g_strv_builder_add(builder, *piece);
    g_auto(GStrv) commands = g_strv_builder_end(builder);
    if (!*commands)
        return fail(error, "give commands with commas between them, or all");
    PlanOptions *limits = changing_limits(nav);
    g_strfreev((char **)limits->allowed_commands);
    limits->allowed_commands = g_ascii_strcasecmp(value, "all") == 0
                                   ? NULL
                                   : (const char *const *)g_steal_pointer(&commands);
    return true;
}

const Setting route_limit_settings[] = {
    {"max-step", "the most that one step of a route may cost; 0 for no limit", "0", parse_step},
    {"max-total", "the most that a route may cost; 0 for no limit", "0", parse_total},
    {"shortcuts", "whether routes use shortcuts", "on", parse_shortcuts},
    {"route-commands", "the only commands that routes use, with commas between them", "all",
     parse_commands},
    {0},
};
