// The ordinary client, for every subcommand that plays a game.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

// One --run or -e.
typedef struct {
    bool is_file;
    char *text;
} StartupStep;

// The options that all ways of playing share. NULL where one was not given.
typedef struct {
    char *map, *charset, *record, *pin, *socks5;
    char **packs;
    GArray *startup; // of StartupStep, in the order given
    gboolean tls, reconnect, headless, json;
    gboolean screen_reader, no_screen_reader;
} PlayOptions;

// Reads the ordinary options and the subcommand's `own` (which may be NULL), leaving the other
// words in argv from index 1. --help prints and exits. Returns false after reporting wrong usage.
// Start from zeroed options: `g_auto(PlayOptions) options = {0}`.
bool play_options_parse(PlayOptions *options, const char *usage, const char *summary,
                        const GOptionEntry *own, int *argc, char ***argv);
// The same for the words of a #command, where only the options of one world apply. Returns the
// other words.
char **play_options_read(PlayOptions *options, const char *const *words, GError **error);
void play_options_clear(PlayOptions *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PlayOptions, play_options_clear)

// A game that is not remembered. Where the options say otherwise, they win.
typedef struct {
    const char *name; // as the screen shows it
    const char *host;
    uint16_t port;
    const char *map_file;     // the SQLite map, or NULL to store nothing
    const char *const *packs; // NULL-terminated; NULL for every game pack and the user's own
    const char *recording;    // to replay instead of connecting, or NULL
} Destination;

// Plays on GLib's default main context until the player quits, and returns the exit status.
int play(const Destination *destination, const PlayOptions *options);
