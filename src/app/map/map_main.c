#include <stdio.h>
#include <string.h>

#include "actions.h"
#include "wend/app/report.h"
#include "wend/app/subcommands.h"
#include "wend/base/suggest.h"

typedef struct {
    const char *name, *operands, *help;
    guint file_count;
    bool (*run)(const MapArguments *arguments, GError **error);
} Action;

static const Action ACTIONS[] = {
    {"import", "FILE DB", "add a map file to DB, which is created if absent", 2, action_import},
    {"export", "DB FILE", "write DB in the format of FILE's extension", 2, action_export},
    {"info", "DB", "tell what DB holds", 1, action_info},
    {"check", "DB", "look for damage, dangling exits and unreachable parts", 1, action_check},
    {"query", "DB", "answer route requests: JSON lines on stdin and stdout", 1, action_query},
};

Map *until_exit(Map *map) {
    // Where a leak checker finds it.
    static Map *volatile kept;
    kept = map;
    return kept;
}

static int print_help(void) {
    puts("Usage: wend map ACTION FILE...\n");
    for (size_t i = 0; i < G_N_ELEMENTS(ACTIONS); i++)
        printf("  %-6s %-8s %s\n", ACTIONS[i].name, ACTIONS[i].operands, ACTIONS[i].help);
    puts("\nOptions:\n"
         "  --charset NAME  of a TinTin++ map to import; of an export, utf-8 or gb18030\n"
         "  --ids yes|no    whether imported room numbers are the game's own ids\n"
         "  --replace       let imported rooms overwrite those with their keys\n"
         "  --area NAME     the area to draw in an .svg\n"
         "  -h, --help      show this help\n\n"
         "DB is wend's own SQLite map. FILE is a map of HellMapManager (.hmm, .hmz) or\n"
         "TinTin++ (.map, .tin). Import also reads Mudlet's JSON export and MMP XML, and\n"
         "export also draws a picture (.svg).");
    return STATUS_DONE;
}

static bool parse_charset(const char *name, MapCharset *charset) {
    bool gb18030 = g_ascii_strcasecmp(name, "gb18030") == 0;
    *charset = gb18030 ? MAP_CHARSET_GB18030 : MAP_CHARSET_UTF8;
    return gb18030 || !g_ascii_strcasecmp(name, "utf-8") || !g_ascii_strcasecmp(name, "utf8");
}

static int run(const Action *action, MapArguments arguments) {
    const char *charset = arguments.charset_name;
    const bool imports = action->run == action_import, exports = action->run == action_export;
    if (g_strv_length(arguments.files) != action->file_count)
        return report_usage("usage: wend map %s %s", action->name, action->operands);
    const bool draws = exports && is_picture_name(arguments.files[1]);
    if (charset && (draws || !(imports || exports)))
        return report_usage("--charset is for importing and exporting maps");
    if (charset && exports && !parse_charset(charset, &arguments.charset))
        return report_usage("--charset takes utf-8 or gb18030, not %s", charset);
    if ((arguments.ids || arguments.replace) && !imports)
        return report_usage("--ids and --replace are for import only");
    if (arguments.ids && strcmp(arguments.ids, "yes") != 0 && strcmp(arguments.ids, "no") != 0)
        return report_usage("--ids takes yes or no, not %s", arguments.ids);
    if (arguments.area && !draws)
        return report_usage("--area is for export to an .svg file");
    g_autoptr(GError) error = NULL;
    if (!action->run(&arguments, &error) || !flush_output(&error))
        return report_failure("%s", error->message);
    return STATUS_DONE;
}

int map_main(int argc, char **argv) {
    g_autofree char *charset = NULL, *ids = NULL, *area = NULL;
    g_auto(GStrv) words = NULL;
    gboolean help = false, replace = false;
    const GOptionEntry entries[] = {
        {"charset", 0, 0, G_OPTION_ARG_FILENAME, &charset},
        {"ids", 0, 0, G_OPTION_ARG_FILENAME, &ids},
        {"area", 0, 0, G_OPTION_ARG_FILENAME, &area},
        {"replace", 0, 0, G_OPTION_ARG_NONE, &replace},
        {"help", 'h', 0, G_OPTION_ARG_NONE, &help},
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &words},
        {0},
    };
    g_autoptr(GOptionContext) options = g_option_context_new(NULL);
    g_option_context_set_help_enabled(options, false);
    g_option_context_add_main_entries(options, entries, NULL);
    g_autoptr(GError) error = NULL;
    if (!g_option_context_parse(options, &argc, &argv, &error))
        return report_usage("%s", error->message);
    if (help)
        return print_help();
    if (!words)
        return report_usage("wend map needs an action: import, export, info, check or query");
    Suggestion suggestion = {.typed = words[0]};
    for (size_t i = 0; i < G_N_ELEMENTS(ACTIONS); i++) {
        if (strcmp(words[0], ACTIONS[i].name) == 0)
            return run(&ACTIONS[i], (MapArguments){words + 1, charset, ids, area, replace});
        suggestion_offer(&suggestion, ACTIONS[i].name);
    }
    if (suggestion.best)
        return report_usage("wend map has no action %s; did you mean %s?", words[0],
                            suggestion.best);
    return report_usage("wend map has no action %s", words[0]);
}
