#include <glib.h>
#include <locale.h>
#include <stdio.h>

#include "build_config.h"
#include "wend/app/subcommands.h"

static const struct {
    const char *name;
    int (*run)(int argc, char **argv);
} subcommands[] = {
    {"demo", demo_main},
    {"map", map_main},
    {"maze", maze_main},
    {"replay", replay_main},
};

int main(int argc, char **argv) {
    // Arguments, files and output are UTF-8, whatever the locale is.
    if (!setlocale(LC_CTYPE, "") || !g_get_charset(NULL))
        setlocale(LC_CTYPE, "C.UTF-8");
    const char *first = argc > 1 ? argv[1] : "";
    if (g_str_equal(first, "--version")) {
        puts("wend " WEND_VERSION);
        return STATUS_DONE;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(subcommands); i++) {
        if (g_str_equal(first, subcommands[i].name)) {
            g_autofree char *program = g_strconcat("wend ", first, NULL);
            g_set_prgname(program);
            return subcommands[i].run(argc - 1, argv + 1);
        }
    }
    g_set_prgname("wend");
    return play_main(argc, argv);
}
