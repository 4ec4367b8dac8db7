#include <glib.h>
#include <locale.h>
#include <stdio.h>

#include "build_config.h"
#include "wend/app/report.h"
#include "wend/app/subcommands.h"
#include "wend/base/suggest.h"

typedef struct {
    const char *name;
    int (*run)(int argc, char **argv);
} Subcommand;

static const Subcommand subcommands[] = {
    {"demo", demo_main}, {"grid", grid_main},     {"map", map_main},
    {"maze", maze_main}, {"replay", replay_main},
};

static const Subcommand *subcommand_named(const char *word) {
    for (size_t i = 0; i < G_N_ELEMENTS(subcommands); i++)
        if (g_strcmp0(word, subcommands[i].name) == 0)
            return &subcommands[i];
    return NULL;
}

static int dispatch(int argc, char **argv) {
    const Subcommand *subcommand = subcommand_named(argv[1]);
    const char *first = argv[subcommand ? 2 : 1];
    if (g_strcmp0(first, "--version") == 0 || g_strcmp0(first, "-V") == 0) {
        puts("wend " WEND_VERSION);
        return STATUS_DONE;
    }
    g_autofree char *program = g_strjoin(" ", "wend", subcommand ? subcommand->name : NULL, NULL);
    g_set_prgname(program);
    return subcommand ? subcommand->run(argc - 1, argv + 1) : play_main(argc, argv);
}

// `wend help [SUBCOMMAND]`
static int help(char *program, char *topic) {
    char option[] = "--help";
    if (!topic)
        return dispatch(2, (char *[]){program, option, NULL});
    if (subcommand_named(topic))
        return dispatch(3, (char *[]){program, topic, option, NULL});
    g_set_prgname("wend");
    Suggestion nearest = {.typed = topic};
    for (size_t i = 0; i < G_N_ELEMENTS(subcommands); i++)
        suggestion_offer(&nearest, subcommands[i].name);
    if (nearest.best)
        return report_usage("there is no subcommand %s; did you mean %s?", topic, nearest.best);
    return report_usage("there is no subcommand %s; while playing, #help explains the #commands",
                        topic);
}

int main(int argc, char **argv) {
    // Arguments, files and output are UTF-8, whatever the locale is.
    if (!setlocale(LC_CTYPE, "") || !g_get_charset(NULL))
        setlocale(LC_CTYPE, "C.UTF-8");
    return g_strcmp0(argv[1], "help") == 0 ? help(argv[0], argv[2]) : dispatch(argc, argv);
}
