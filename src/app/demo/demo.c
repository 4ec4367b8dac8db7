// `wend demo`: the practice world's server, and the ordinary client connected to it.
#include <glib-unix.h>
#include <glib/gstdio.h>
#include <stdio.h>

#include "demo_request.h"
#include "wend/app/report.h"
#include "wend/app/shipped.h"
#include "wend/app/subcommands.h"
#include "wend/map/formats.h"
#include "wend/store/store.h"

static const struct {
    const char *town, *pack;
} editions[] = {
    [LANGUAGE_ENGLISH] = {"Heronford", "diku"},
    [LANGUAGE_CHINESE] = {"白鹭镇", "xkx"},
};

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

static int visit(const World *world, const Server *server, const DemoRequest *request,
                 const PlayOptions *options) {
    const char *const packs[] = {editions[request->language].pack, "practice",
                                 request->world ? "rehearsal" : NULL, NULL};
    Destination destination = {
        .name = request->world ? "rehearsal" : editions[request->language].town,
        .host = SERVER_HOST,
        .port = server_port(server),
        .packs = packs,
    };
    if (options->map)
        return play(&destination, options);

    g_autoptr(GError) error = NULL;
    g_autofree char *folder = g_dir_make_tmp("wend-demo-XXXXXX", &error);
    if (!folder)
        return report_failure("%s", error->message);
    g_autofree char *map_file = g_build_filename(folder, "map.db", NULL);
    destination.map_file = map_file;
    int status = store_import(map_file, world_chart(world), NULL, &error)
                     ? play(&destination, options)
                     : report_failure("%s", error->message);
    remove_scratch(folder);
    return status;
}

// What has no map file's extension is taken for a database.
static World *load_world(const DemoRequest *request, GError **error) {
    g_autofree char *path =
        request->world ? g_strdup(request->world) : shipped_path("maps/practice.hmm");
    if (map_format_of(path, NULL))
        return world_load(path, request->language, error);
    Map *map = store_load(path, error);
    return map ? world_of_map(map, request->language, error) : NULL;
}

static World *make_world(const DemoRequest *request, GError **error) {
    g_autoptr(World) world = load_world(request, error);
    if (!world || (request->start && !world_set_start(world, request->start, error)))
        return NULL;
    for (HazardKind kind = 0; kind < HAZARD_COUNT; kind++)
        world_set_hazard(world, kind, request->hazards[kind]);
    for (size_t i = 0; request->tags && request->tags[i]; i++)
        world_grant_tag(world, request->tags[i], request->tag_values[i]);
    return g_steal_pointer(&world);
}

// `--run bots/courier.wend` means the shipped one, unless there is such a file here.
static void find_shipped_bots(const PlayOptions *options) {
    for (guint i = 0; i < options->startup->len; i++) {
        StartupStep *step = &g_array_index(options->startup, StartupStep, i);
        if (!step->is_file || !g_str_has_prefix(step->text, "bots/") ||
            g_file_test(step->text, G_FILE_TEST_EXISTS))
            continue;
        g_autofree char *relative = g_build_filename("triggers", step->text, NULL);
        g_free(step->text);
        step->text = shipped_path(relative);
    }
}

int demo_main(int argc, char **argv) {
    g_auto(PlayOptions) options = {0};
    g_auto(DemoRequest) request = {0};
    if (!demo_request_read(&request, &options, argc, argv))
        return STATUS_USAGE;

    g_autoptr(GError) error = NULL;
    g_autoptr(World) world = make_world(&request, &error);
    g_autoptr(Server) server = world ? server_new(world, &request.server, &error) : NULL;
    if (!server)
        return report_failure("%s", error->message);
    if (request.serve_only)
        return serve(server);
    find_shipped_bots(&options);
    return visit(world, server, &request, &options);
}
