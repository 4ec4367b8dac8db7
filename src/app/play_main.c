// `wend`, `wend HOST PORT` and `wend WORLD`.
#include <stdio.h>

#include "remembered.h"
#include "wend/app/play.h"
#include "wend/app/report.h"
#include "wend/app/subcommands.h"
#include "wend/text/print.h"

static const char summary[] =
    "A MUD client with a mapper.\n"
    "\n"
    "  wend HOST PORT       play a game; it is remembered, with its own map\n"
    "  wend WORLD           play a remembered world\n"
    "  wend                 list the remembered worlds\n"
    "  wend demo            play the practice world\n"
    "  wend replay FILE     run a recording through the client\n"
    "  wend map ...         import, export, check and query maps\n"
    "  wend maze [FILE]     solve a maze diagram\n"
    "  wend --version\n"
    "\n"
    "Each subcommand has its own --help. While playing, type #help.";

static int list_worlds(void) {
    g_autoptr(GPtrArray) worlds = remembered_all();
    for (guint i = 0; i < worlds->len; i++) {
        const Remembered *world = worlds->pdata[i];
        g_autofree char *row =
            g_strdup_printf("  wend %-28s %s %u %s%s", world->name, world->host, world->port,
                            world->charset ? world->charset : "UTF-8", world->tls ? " TLS" : "");
        g_autofree char *shown = text_printable(row);
        printf("%s%s\n", i == 0 ? "Your worlds:\n" : "", shown);
    }
    puts(worlds->len ? "" : "No world is remembered yet.");
    puts("Play the practice world with 'wend demo', or a new game with 'wend HOST PORT'.");
    return STATUS_DONE;
}

static bool remember(void *world, GError **error) {
    return remembered_save(world, error);
}

static int play_remembered(Remembered *world, PlayOptions *options) {
    world->screen_reader =
        (world->screen_reader || options->screen_reader) && !options->no_screen_reader;
    options->screen_reader |= world->screen_reader && !options->headless;
    world->tls |= options->tls;
    if (options->charset) {
        g_free(world->charset);
        world->charset = g_strdup(options->charset);
    }
    const Destination destination = {.name = world->name,
                                     .host = world->host,
                                     .port = world->port,
                                     .charset = world->charset,
                                     .tls = world->tls,
                                     .map_file = world->map,
                                     .remember = remember,
                                     .data = world};
    return play(&destination, options);
}

int play_main(int argc, char **argv) {
    if (argc == 1)
        return list_worlds();
    g_autofree char *name = NULL;
    const GOptionEntry own[] = {
        {"name", 0, 0, G_OPTION_ARG_FILENAME, &name, "Remember the world under this name", "WORLD"},
        {0},
    };
    g_auto(PlayOptions) options = {0};
    if (!play_options_parse(&options, "HOST PORT | WORLD", summary, own, &argc, &argv))
        return STATUS_USAGE;
    if (argc < 2 || argc > 3 || !*argv[1])
        return report_usage("give a host and a port, or the name of a world");
    if (name && argc != 3)
        return report_usage("--name goes with a host and a port");
    guint64 port = 0;
    if (argc == 3 && !g_ascii_string_to_unsigned(argv[2], 10, 1, UINT16_MAX, &port, NULL))
        return report_usage("the port must be a number from 1 to 65535, not '%s'", argv[2]);

    g_autoptr(GError) error = NULL;
    g_autoptr(Remembered) world = argc == 3 ? remembered_at(argv[1], (uint16_t)port, name, &error)
                                            : remembered_named(argv[1], &error);
    return world ? play_remembered(world, &options) : report_failure("%s", error->message);
}
