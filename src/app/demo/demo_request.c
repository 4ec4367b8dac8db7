#include "demo_request.h"

#include <string.h>

#include "wend/app/report.h"

#define LONGEST_HAZARD 3600.0 // seconds

// An absent `text` leaves the number as it is.
static bool read_number(const char *option, const char *text, guint64 most, guint64 *number) {
    if (!text || g_ascii_string_to_unsigned(text, 10, 0, most, number, NULL))
        return true;
    report_usage("%s takes a number from 0 to %" G_GUINT64_FORMAT ", not `%s`", option, most, text);
    return false;
}

static bool read_language(const char *code, Language *language) {
    static const char *const codes[] = {[LANGUAGE_ENGLISH] = "en", [LANGUAGE_CHINESE] = "zh"};
    for (*language = 0; *language < G_N_ELEMENTS(codes); (*language)++)
        if (!code || g_ascii_strcasecmp(code, codes[*language]) == 0)
            return true;
    report_usage("--lang takes en or zh, not `%s`", code);
    return false;
}

// Reads PERCENT[,SECONDS], if it was given.
static bool read_hazard(const char *option, const char *text, double seconds, Hazard *hazard) {
    if (!text)
        return true;
    char *end;
    const double percent = g_ascii_strtod(text, &end);
    const bool has_percent = end > text;
    end += *end == '%';
    if (*end == ',')
        seconds = g_ascii_strtod(end + 1, &end);
    if (has_percent && !*end && percent >= 0 && percent <= 100 && seconds > 0 &&
        seconds <= LONGEST_HAZARD) {
        *hazard = (Hazard){percent / 100, MAX((Micros)(seconds * SECOND), 1)};
        return true;
    }
    report_usage("%s takes a percentage, and may take up to %g seconds after a comma; not `%s`",
                 option, LONGEST_HAZARD, text);
    return false;
}

// Cuts each NAME=VALUE down to its name.
static bool read_tags(DemoRequest *request) {
    const guint count = request->tags ? g_strv_length(request->tags) : 0;
    request->tag_values = g_new(int64_t, count);
    for (guint i = 0; i < count; i++) {
        char *sign = strchr(request->tags[i], '=');
        guint64 value = 1;
        if (!read_number("--tag NAME=", sign ? sign + 1 : NULL, INT32_MAX, &value))
            return false;
        if (sign)
            *sign = '\0';
        request->tag_values[i] = (int64_t)value;
    }
    return true;
}

bool demo_request_read(DemoRequest *request, PlayOptions *options, int argc, char **argv) {
    g_autofree char *language = NULL, *seed_text = NULL, *port_text = NULL;
    g_autofree char *blockers = NULL, *busy = NULL, *lag = NULL;
    const GOptionEntry own[] = {
        {"lang", 0, 0, G_OPTION_ARG_STRING, &language, "The game's language", "en|zh"},
        {"seed", 0, 0, G_OPTION_ARG_STRING, &seed_text, "Meet the same mazes and luck again", "N"},
        {"serve", 0, 0, G_OPTION_ARG_STRING, &port_text, "Run the server alone; 0 picks a port",
         "PORT"},
        {"world", 0, 0, G_OPTION_ARG_FILENAME, &request->world,
         "Serve this map file or database as the game", "FILE"},
        {"start", 0, 0, G_OPTION_ARG_FILENAME, &request->start, "Where players begin", "ROOM"},
        {"tag", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &request->tags,
         "Players begin with this tag; repeatable", "NAME[=VALUE]"},
        {"blockers", 0, 0, G_OPTION_ARG_STRING, &blockers, "How often a bandit bars a step",
         "PERCENT[,SECONDS]"},
        {"busy", 0, 0, G_OPTION_ARG_STRING, &busy, "How often a step starts a busy spell",
         "PERCENT[,SECONDS]"},
        {"lag", 0, 0, G_OPTION_ARG_STRING, &lag, "How often an answer comes late",
         "PERCENT[,SECONDS]"},
        {NULL},
    };
    guint64 seed = g_random_int(), port = 0;
    if (!play_options_parse(options, NULL, "Play the practice world, or rehearse on any map.", own,
                            &argc, &argv) ||
        !read_language(language, &request->language) ||
        !read_number("--seed", seed_text, UINT32_MAX, &seed) ||
        !read_number("--serve", port_text, UINT16_MAX, &port) || !read_tags(request) ||
        !read_hazard("--blockers", blockers, 30, &request->hazards[HAZARD_BLOCKER]) ||
        !read_hazard("--busy", busy, 1, &request->hazards[HAZARD_BUSY]) ||
        !read_hazard("--lag", lag, 0.5, &request->hazards[HAZARD_LAG]))
        return false;
    if (argc > 1) {
        report_usage("demo takes options only, not `%s`", argv[1]);
        return false;
    }
    if (options->tls) {
        report_usage("the practice world does not speak TLS");
        return false;
    }
    request->server = (ServerOptions){(uint16_t)port, (uint32_t)seed, options->charset};
    request->serve_only = port_text != NULL;
    return true;
}

void demo_request_clear(DemoRequest *request) {
    g_free(request->world);
    g_free(request->start);
    g_strfreev(request->tags);
    g_free(request->tag_values);
}
