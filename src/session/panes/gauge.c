// Gauges, whose numbers are read from variables and GMCP messages.
#include "wend/session/gauge.h"

#include <math.h>
#include <string.h>

#include "panes.h"

typedef struct {
    char *name;      // a number, a variable, or a GMCP package and fields joined by dots
    double reported; // by GMCP, or NAN
} Source;

typedef struct {
    char *label;
    Source value, maximum;
    unsigned tint;
} Gauge;

// Dark enough for white text. Gauges that name no colour take them in this order.
static const struct {
    const char *name;
    uint8_t index;
} tints[] = {{"red", 124},    {"blue", 26}, {"green", 28},  {"yellow", 136},
             {"magenta", 91}, {"cyan", 30}, {"orange", 166}};

static double number_in(const char *text) {
    char *end;
    double number = g_ascii_strtod(text, &end);
    return end > text && isfinite(number) && !end[strspn(end, " %")] ? number : NAN;
}

// What follows `step` and its dot at the start of a path; NULL if the path starts otherwise.
static const char *after_step(const char *path, const char *step) {
    size_t length = strlen(step);
    if (g_ascii_strncasecmp(path, step, length) != 0 || (path[length] && path[length] != '.'))
        return NULL;
    return path + length + (path[length] == '.');
}

static const json_t *step_into(const json_t *object, const char **path) {
    const char *key;
    json_t *member;
    json_object_foreach((json_t *)object, key, member) {
        const char *rest = after_step(*path, key);
        if (rest) {
            *path = rest;
            return member;
        }
    }
    return NULL;
}

// Games send only the fields that have changed, and often send numbers as strings.
static void take_message(Source *source, const char *package, const json_t *data) {
    const char *path = after_step(source->name, package);
    if (!path)
        return;
    while (data && *path)
        data = step_into(data, &path);
    if (json_is_number(data))
        source->reported = json_number_value(data);
    else if (json_is_string(data))
        source->reported = number_in(json_string_value(data));
}

static void on_event(const Event *event, void *data) {
    const GArray *gauges = data;
    for (guint i = 0; event->kind == EVENT_GMCP && i < gauges->len; i++) {
        Gauge *gauge = &g_array_index(gauges, Gauge, i);
        take_message(&gauge->value, event->gmcp.package, event->gmcp.data);
        take_message(&gauge->maximum, event->gmcp.package, event->gmcp.data);
    }
}

static double read_source(const Session *session, const Source *source) {
    if (!isnan(source->reported))
        return source->reported;
    const char *variable = session_variable(session, source->name);
    return number_in(variable ? variable : source->name);
}

unsigned session_read_gauges(const Session *session, GaugeReading readings[MOST_GAUGES]) {
    const GArray *gauges = session_extension_state(session, &gauge_extension);
    for (guint i = 0; i < gauges->len; i++) {
        const Gauge *gauge = &g_array_index(gauges, Gauge, i);
        readings[i] = (GaugeReading){gauge->label, read_source(session, &gauge->value),
                                     read_source(session, &gauge->maximum),
                                     COLOUR_INDEX(tints[gauge->tint].index)};
    }
    return gauges->len;
}

static void clear_gauge(void *data) {
    Gauge *gauge = data;
    g_free(gauge->label);
    g_free(gauge->value.name);
    g_free(gauge->maximum.name);
}

static void *create(Session *session) {
    GArray *gauges = g_array_new(false, true, sizeof(Gauge));
    g_array_set_clear_func(gauges, clear_gauge);
    session_listen(session, on_event, gauges);
    return gauges;
}

static void destroy(void *gauges) {
    g_array_unref(gauges);
}

// The number of gauges if there is none with this label.
static guint find_gauge(const GArray *gauges, const char *label) {
    guint i = 0;
    while (i < gauges->len && g_ascii_strcasecmp(g_array_index(gauges, Gauge, i).label, label) != 0)
        i++;
    return i;
}

static bool parse_tint(const char *name, unsigned *tint, GError **error) {
    g_autoptr(GString) known = g_string_new(NULL);
    for (*tint = 0; *tint < G_N_ELEMENTS(tints); ++*tint) {
        if (g_ascii_strcasecmp(name, tints[*tint].name) == 0)
            return true;
        g_string_append_printf(known, "%s%s", *tint ? ", " : "", tints[*tint].name);
    }
    return fail(error, "there is no colour {%s}; the colours are %s", name, known->str);
}

static void set_source(Source *source, const char *name) {
    if (g_strcmp0(source->name, name) == 0)
        return;
    g_free(source->name);
    *source = (Source){g_strdup(name), NAN};
}

static bool list_gauges(Session *session, const GArray *gauges) {
    for (guint i = 0; i < gauges->len; i++) {
        const Gauge *gauge = &g_array_index(gauges, Gauge, i);
        session_notice(session, "#gauge {%s} {%s} {%s} %s", gauge->label, gauge->value.name,
                       gauge->maximum.name, tints[gauge->tint].name);
    }
    if (gauges->len == 0)
        session_notice(session, "You have no #gauge.");
    return true;
}

static bool run_gauge(const Call *call, GError **error) {
    GArray *gauges = call->data;
    if (call->count == 0)
        return list_gauges(call->session, gauges);
    if (call->count == 1)
        return fail(error, "a gauge needs a value: a variable's name, a GMCP field or a number");
    guint place = find_gauge(gauges, call->words[0]);
    if (place == MOST_GAUGES)
        return fail(error, "there are %d gauges already; #ungauge removes one", MOST_GAUGES);
    unsigned tint = place % G_N_ELEMENTS(tints);
    if (call->count == 4 && !parse_tint(call->words[3], &tint, error))
        return false;
    if (place == gauges->len)
        g_array_append_vals(gauges, &(Gauge){.label = g_strdup(call->words[0])}, 1);
    Gauge *gauge = &g_array_index(gauges, Gauge, place);
    set_source(&gauge->value, call->words[1]);
    set_source(&gauge->maximum, call->count > 2 ? call->words[2] : "");
    gauge->tint = tint;
    return true;
}

static bool run_ungauge(const Call *call, GError **error) {
    GArray *gauges = call->data;
    guint place = find_gauge(gauges, call->words[0]);
    if (place == gauges->len)
        return fail(error, "there is no gauge {%s}", call->words[0]);
    g_array_remove_index(gauges, place);
    return true;
}

static const Command commands[] = {
    {.name = "gauge",
     .usage = "[LABEL VALUE [MAXIMUM [COLOUR]]]",
     .summary = "Show a bar in the status line, or list them",
     .help = "VALUE and MAXIMUM are each a GMCP field, a variable's name without its $, or a "
             "number. The bar follows them as they change.",
     .example = "#gauge HP Char.Vitals.hp Char.Vitals.maxhp red",
     .most = 4,
     .run = run_gauge},
    {.name = "ungauge",
     .usage = "LABEL",
     .summary = "Remove a gauge",
     .example = "#ungauge HP",
     .least = 1,
     .most = 1,
     .run = run_ungauge},
    {0},
};

const Extension gauge_extension = {.commands = commands, .create = create, .destroy = destroy};
