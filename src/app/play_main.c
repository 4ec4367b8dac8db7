// `wend`, `wend HOST PORT` and `wend WORLD`.
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "client.h"
#include "wend/app/report.h"
#include "wend/app/subcommands.h"
#include "wend/session/command.h"
#include "wend/text/print.h"

static const char summary[] =
    "A MUD client with a mapper.\n"
    "\n"
    "  wend HOST PORT       play a game; it is remembered, with its own map\n"
    "  wend WORLD...        play remembered worlds\n"
    "  wend                 choose from the remembered worlds\n"
    "  wend demo            play the practice world\n"
    "  wend replay FILE     run a recording through the client\n"
    "  wend map ...         import, export, check and query maps\n"
    "  wend maze [FILE]     solve a maze diagram\n"
    "  wend grid route ...  find a route across a grid\n"
    "  wend help [COMMAND]  show this help, or that of a subcommand\n"
    "  wend --version       show the version\n"
    "\n"
    "While playing, type #help.";

static void list_worlds(const GPtrArray *worlds, bool numbered) {
    puts(worlds->len ? "Your worlds:" : "No world is remembered yet.");
    for (guint i = 0; i < worlds->len; i++) {
        g_autofree char *row = remembered_describe(worlds->pdata[i]);
        g_autofree char *shown = text_printable(row);
        if (numbered)
            printf("%3u  %s\n", i + 1, shown);
        else
            printf("  wend %s\n", shown);
    }
    if (numbered)
        printf("%3u  the practice world (wend demo)\n\nFor a new game, run 'wend HOST PORT'.\n",
               0U);
    else
        puts("\nPlay the practice world with 'wend demo', or a new game with 'wend HOST PORT'.");
}

// False if the player wants none.
static bool ask_number(int most, int *number) {
    g_autofree char *answer = NULL;
    size_t size = 0;
    for (;;) {
        fputs("Type a number to play, or Enter to leave: ", stdout);
        fflush(stdout);
        if (getline(&answer, &size, stdin) < 0 || !*g_strstrip(answer))
            return false;
        if (parse_integer(answer, 0, most, number, NULL))
            return true;
    }
}

static int play_named(int argc, char **argv);

static int offer_worlds(void) {
    g_autoptr(GPtrArray) worlds = remembered_all();
    const bool can_ask = isatty(STDIN_FILENO) && isatty(STDOUT_FILENO);
    list_worlds(worlds, can_ask);
    int number;
    if (!can_ask || !ask_number((int)worlds->len, &number))
        return STATUS_DONE;
    if (number == 0)
        return demo_main(1, (char *[]){(char[]){"demo"}, NULL});
    return play_named(
        2, (char *[]){(char[]){"wend"}, ((Remembered *)worlds->pdata[number - 1])->name, NULL});
}

static bool is_number(const char *word) {
    return word && *word && !word[strspn(word, "0123456789")];
}

// A word that a number follows is a host, and any other a world's name. Returns an exit status.
static int find_places(char **words, const char *name, GPtrArray *places) {
    const bool is_alone = !words[1];
    for (; *words; words++) {
        g_autoptr(GError) error = NULL;
        uint16_t port = 0;
        if (is_number(words[1]) && !parse_port(words[1], &port, &error))
            return report_usage("%s", error->message);
        if (name && (!port || words[2]))
            return report_usage("--name goes with one host and port");
        Remembered *place =
            port ? remembered_at(*words, port, name, &error) : remembered_named(*words, &error);
        if (!place)
            return (port || is_alone ? report_failure : report_usage)("%s", error->message);
        g_ptr_array_add(places, place);
        words += port != 0;
    }
    return STATUS_DONE;
}

static int play_named(int argc, char **argv) {
    g_autofree char *name = NULL;
    const GOptionEntry own[] = {
        {"name", 0, 0, G_OPTION_ARG_FILENAME, &name, "Remember the world under this name", "WORLD"},
        {0},
    };
    g_auto(PlayOptions) options = {0};
    if (!play_options_parse(&options, "HOST PORT | WORLD...", summary, own, &argc, &argv))
        return STATUS_USAGE;
    if (argc < 2 || !*argv[1])
        return report_usage("give a host and a port, or the name of a world");
    g_autoptr(GPtrArray) places = g_ptr_array_new_with_free_func((GDestroyNotify)remembered_free);
    const int status = find_places(argv + 1, name, places);
    if (status != STATUS_DONE)
        return status;
    if (places->len > 1 && (options.record || options.pin))
        return report_usage("--record and --pin go with one world");
    return play_remembered(places, &options);
}

int play_main(int argc, char **argv) {
    return argc == 1 ? offer_worlds() : play_named(argc, argv);
}
