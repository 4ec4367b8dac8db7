#include "wend/app/play.h"

#include "wend/app/report.h"

static void clear_step(void *step) {
    g_free(((StartupStep *)step)->text);
}

static gboolean add_step(const char *option, const char *value, void *data, GError **error) {
    (void)error;
    const PlayOptions *options = data;
    const StartupStep step = {g_str_equal(option, "--run"), g_strdup(value)};
    g_array_append_val(options->startup, step);
    return TRUE;
}

// The options that each world has for itself.
static GOptionContext *context_for(PlayOptions *options, const char *usage,
                                   const GOptionEntry *own) {
    options->startup = g_array_new(FALSE, FALSE, sizeof(StartupStep));
    g_array_set_clear_func(options->startup, clear_step);
    const GOptionEntry shared[] = {
        {"map", 0, 0, G_OPTION_ARG_FILENAME, &options->map, "Use this map, created if absent",
         "DB"},
        {"charset", 0, 0, G_OPTION_ARG_STRING, &options->charset,
         "The game's charset, such as gbk (default UTF-8)", "NAME"},
        {"tls", 0, 0, G_OPTION_ARG_NONE, &options->tls, "Connect with verified TLS", NULL},
        {"pin", 0, 0, G_OPTION_ARG_STRING, &options->pin,
         "Connect with TLS, trusting only the certificate with this fingerprint", "SHA256"},
        {"socks5", 0, 0, G_OPTION_ARG_STRING, &options->socks5, "Connect through this proxy",
         "HOST:PORT"},
        {"reconnect", 0, 0, G_OPTION_ARG_NONE, &options->reconnect,
         "Connect again whenever the connection ends", NULL},
        {"pack", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->packs,
         "Load this pack instead of all game packs; repeatable", "NAME"},
        {"run", 0, G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK, add_step,
         "Run a command file first; repeatable", "FILE"},
        {"execute", 'e', G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK, add_step,
         "Run a command first; repeatable", "COMMAND"},
        {"record", 0, 0, G_OPTION_ARG_FILENAME, &options->record, "Write a recording", "FILE"},
        {0},
    };
    GOptionGroup *group = g_option_group_new(NULL, NULL, NULL, options, NULL);
    if (own)
        g_option_group_add_entries(group, own);
    g_option_group_add_entries(group, shared);
    GOptionContext *context = g_option_context_new(usage);
    g_option_context_set_main_group(context, group);
    return context;
}

char **play_options_read(PlayOptions *options, const char *const *words, GError **error) {
    g_autoptr(GOptionContext) context = context_for(options, NULL, NULL);
    g_option_context_set_help_enabled(context, FALSE);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, "wend");
    g_strv_builder_addv(builder, (const char **)words);
    g_auto(GStrv) line = g_strv_builder_end(builder);
    return g_option_context_parse_strv(context, &line, error) ? g_strdupv(line + 1) : NULL;
}

bool play_options_parse(PlayOptions *options, const char *usage, const char *summary,
                        const GOptionEntry *own, int *argc, char ***argv) {
    const GOptionEntry front_end[] = {
        {"screen-reader", 0, 0, G_OPTION_ARG_NONE, &options->screen_reader,
         "Plain linear output without art; a world remembers it", NULL},
        {"no-screen-reader", 0, 0, G_OPTION_ARG_NONE, &options->no_screen_reader,
         "Go back to the full screen", NULL},
        {"headless", 0, 0, G_OPTION_ARG_NONE, &options->headless,
         "No screen: type on stdin, read stdout", NULL},
        {"json", 0, 0, G_OPTION_ARG_NONE, &options->json,
         "With --headless: write events as JSON Lines", NULL},
        {0},
    };
    g_autoptr(GOptionContext) context = context_for(options, usage, own);
    g_option_context_add_main_entries(context, front_end, NULL);
    g_option_context_set_summary(context, summary);

    g_autoptr(GError) error = NULL;
    if (!g_option_context_parse(context, argc, argv, &error))
        report_usage("%s", error->message);
    else if (options->json && !options->headless)
        report_usage("--json needs --headless");
    else
        return true;
    return false;
}

void play_options_clear(PlayOptions *options) {
    g_free(options->map);
    g_free(options->charset);
    g_free(options->record);
    g_free(options->pin);
    g_free(options->socks5);
    g_strfreev(options->packs);
    g_clear_pointer(&options->startup, g_array_unref);
}
