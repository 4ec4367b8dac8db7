// `wend demo`: the practice world's server, and the ordinary client connected to it.
#include <glib-unix.h>
#include <glib/gstdio.h>
#include <stdio.h>

#include "wend/app/play.h"
#include "wend/app/report.h"
#include "wend/app/shipped.h"
#include "wend/app/subcommands.h"
#include "wend/demo/server.h"
#include "wend/store/store.h"

typedef struct {
    const char *code, *title;
    const char *packs[3];
} Edition;

static const Edition editions[] = {
    [LANGUAGE_ENGLISH] = {"en", "Heronford", {"diku", "practice"}},
    [LANGUAGE_CHINESE] = {"zh", "白鹭镇", {"xkx", "practice"}},
};

typedef struct {
    Language language;
    ServerOptions server;
    bool serve_only;
} Request;

static gboolean on_stop(void *loop) {
    g_main_loop_quit(loop);
    return G_SOURCE_CONTINUE;
}

static int serve(const Server *server) {
    g_autoptr(GMainLoop) loop = g_main_loop_new(NULL, false);
    unsigned interrupt = g_unix_signal_add(SIGINT, on_stop, loop);
    unsigned terminate = g_unix_signal_add(SIGTERM, on_stop, loop);
    printf("Serving the practice world on " SERVER_HOST " %u\n", server_port(server));
    fflush(stdout);
    g_main_loop_run(loop);
    g_source_remove(interrupt);
    g_source_remove(terminate);
    return STATUS_DONE;
}

static void remove_scratch(const char *folder) {
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
    for (const char *name; files && (name = g_dir_read_name(files));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_remove(path);
    }
    g_rmdir(folder);
}

static int visit(const World *world, const Server *server, const Edition *edition,
                 const PlayOptions *options) {
    Destination destination = {
        .name = edition->title,
        .host = SERVER_HOST,
        .port = server_port(server),
        .packs = edition->packs,
    };
    if (options->map)
        return play(&destination, options);

    g_autoptr(GError) error = NULL;
    g_autofree char *folder = g_dir_make_tmp("wend-demo-XXXXXX", &error);
    if (!folder)
        return report_failure("%s", error->message);
    g_autofree char *map_file = g_build_filename(folder, "map.db", NULL);
    destination.map_file = map_file;
    int status = store_import(map_file, world_chart(world), &error)
                     ? play(&destination, options)
                     : report_failure("%s", error->message);
    remove_scratch(folder);
    return status;
}

// An absent `text` leaves the number as it is.
static bool read_number(const char *option, const char *text, guint64 most, guint64 *number) {
    if (!text || g_ascii_string_to_unsigned(text, 10, 0, most, number, NULL))
        return true;
    report_usage("%s takes a number from 0 to %" G_GUINT64_FORMAT ", not `%s`", option, most, text);
    return false;
}

static bool read_language(const char *code, Language *language) {
    for (*language = 0; *language < G_N_ELEMENTS(editions); (*language)++)
        if (!code || g_ascii_strcasecmp(code, editions[*language].code) == 0)
            return true;
    report_usage("--lang takes en or zh, not `%s`", code);
    return false;
}

static bool read_request(Request *request, PlayOptions *options, int argc, char **argv) {
    g_autofree char *language = NULL, *seed_text = NULL, *port_text = NULL;
    const GOptionEntry own[] = {
        {"lang", 0, 0, G_OPTION_ARG_STRING, &language, "The game's language", "en|zh"},
        {"seed", 0, 0, G_OPTION_ARG_STRING, &seed_text, "Meet the same mazes and luck again", "N"},
        {"serve", 0, 0, G_OPTION_ARG_STRING, &port_text, "Run the server alone; 0 picks a port",
         "PORT"},
        {NULL},
    };
    guint64 seed = g_random_int(), port = 0;
    if (!play_options_parse(options, NULL, "Play the practice world.", own, &argc, &argv) ||
        !read_language(language, &request->language) ||
        !read_number("--seed", seed_text, UINT32_MAX, &seed) ||
        !read_number("--serve", port_text, UINT16_MAX, &port))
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

int demo_main(int argc, char **argv) {
    g_auto(PlayOptions) options = {0};
    Request request;
    if (!read_request(&request, &options, argc, argv))
        return STATUS_USAGE;

    g_autoptr(GError) error = NULL;
    g_autofree char *path = shipped_path("maps/practice.hmm");
    g_autoptr(World) world = world_load(path, request.language, &error);
    g_autoptr(Server) server = world ? server_new(world, &request.server, &error) : NULL;
    if (!server)
        return report_failure("%s", error->message);
    return request.serve_only ? serve(server)
                              : visit(world, server, &editions[request.language], &options);
}
