// The client's main loop, which joins the open worlds to a front end.
#include "client.h"

#include <glib-unix.h>
#include <signal.h>

#include "passwords.h"
#include "wend/app/report.h"
#include "wend/app/subcommands.h"

void client_fail(Client *client, const char *failure) {
    if (!client->failure)
        fail(&client->failure, "%s", failure);
}

void client_show(const Client *client) {
    if (client->ui)
        ui_refresh(client->ui);
    else if (client->headless)
        headless_flush(client->headless);
}

static OpenWorld *world_of(const Client *client, const Session *session) {
    for (guint i = 0; i < client->worlds->len; i++) {
        OpenWorld *world = client->worlds->pdata[i];
        if (world->session == session)
            return world;
    }
    return NULL;
}

OpenWorld *client_current(const Client *client) {
    return client->ui ? world_of(client, ui_world_in_view(client->ui)) : client->typed_to;
}

void client_switch(Client *client, OpenWorld *world) {
    client->typed_to = world;
    if (client->ui)
        ui_show_world(client->ui, world->session);
    else
        headless_type_to(client->headless, world->session);
}

static void on_ui_line(Session *session, const char *line, void *data) {
    runner_type(world_of(data, session)->runner, line);
}

static void on_ui_closed(void *data) {
    ((Client *)data)->ended = true;
}

static void on_headless_line(const char *line, void *data) {
    const OpenWorld *world = ((Client *)data)->typed_to;
    if (world && !runner_has_quit(world->runner))
        runner_type(world->runner, line);
}

static void on_headless_stalled(bool stalled, void *data) {
    Client *client = data;
    client->stalled = stalled;
    for (guint i = 0; i < client->worlds->len; i++)
        runner_pause(((OpenWorld *)client->worlds->pdata[i])->runner, stalled);
}

static void on_headless_closed(const char *failure, void *data) {
    Client *client = data;
    if (failure)
        client_fail(client, failure);
    client->ended = true;
}

static gboolean on_signal(void *data) {
    Client *client = data;
    client->ended = client->interrupted = true;
    return G_SOURCE_CONTINUE;
}

static bool open_front_end(Client *client, const PlayOptions *options, GError **error) {
    if (options->headless || client->screen_reader) {
        const HeadlessHost host = {on_headless_line, on_headless_stalled, on_headless_closed,
                                   client};
        client->headless = headless_new(options->json, &host);
        return true;
    }
    client->ui =
        ui_new(&(UiHost){.type = on_ui_line, .closed = on_ui_closed, .data = client}, error);
    return client->ui;
}

static void remove_world(Client *client, guint index) {
    OpenWorld *world = g_ptr_array_steal_index(client->worlds, index);
    if (client->ui)
        ui_remove_world(client->ui, world->session);
    else
        headless_forget(client->headless, world->session);
    if (client->typed_to == world)
        client->typed_to = NULL;
    open_world_free(world);
}

// Carries out #quit and #zap, and decides whether anything is left to play.
static void review(Client *client) {
    const GPtrArray *worlds = client->worlds;
    client->needs_review = false;
    for (guint i = 0; i < worlds->len; i++)
        client->quitting |= runner_has_quit(((OpenWorld *)worlds->pdata[i])->runner);
    bool all_idle = true;
    for (guint i = 0; i < worlds->len; i++) {
        OpenWorld *world = worlds->pdata[i];
        const Fate fate = world->fate;
        if (fate == FATE_HANGS_UP)
            world->fate = FATE_STAYS;
        if (fate != FATE_STAYS)
            runner_hang_up(world->runner);
        else if (client->quitting)
            runner_quit(world->runner);
        all_idle &= runner_is_idle(world->runner);
    }
    // What has just run may have opened or woken a world.
    if (client->needs_review)
        return;
    client->ended |=
        all_idle && (client->quitting || client->headless || g_tree_nnodes(client->by_name) == 0);
    for (guint i = worlds->len; !client->ended && i-- > 0;) {
        const OpenWorld *world = worlds->pdata[i];
        if (world->fate == FATE_GOES && runner_is_idle(world->runner))
            remove_world(client, i);
    }
}

// Takes the places.
static bool start(Client *client, GPtrArray *places, const Destination *destination,
                  const PlayOptions *options, GError **error) {
    // A bot's output does not change because a person plays the same world with a screen reader.
    for (guint i = 0; i < places->len; i++)
        client->screen_reader |= options->headless
                                     ? options->screen_reader
                                     : remembered_has_screen_reader(places->pdata[i], options);
    if (!open_front_end(client, options, error))
        return false;
    if (client->headless && places->len > 1)
        headless_name_worlds(client->headless);
    while (places->len) {
        g_autoptr(Remembered) place = g_ptr_array_steal_index(places, 0);
        if (g_tree_lookup(client->by_name, place->name))
            continue;
        OpenWorld *world =
            open_world_new(client, g_steal_pointer(&place), destination, options, error);
        if (!world)
            return false;
        world->from_command_line = true;
    }
    return true;
}

static void finish(Client *client) {
    g_clear_pointer(&client->ui, ui_free);
    if (client->headless)
        headless_stop(client->headless);
    g_clear_pointer(&client->by_name, g_tree_unref);
    // The maps are safe before any wait for the reader of stdout.
    while (client->worlds->len) {
        OpenWorld *world = g_ptr_array_steal_index(client->worlds, client->worlds->len - 1);
        world->failed |= client->failure && !client->connected_once;
        open_world_free(world);
    }
    while (client->headless && !headless_is_drained(client->headless) && !client->interrupted)
        g_main_context_iteration(NULL, TRUE);
    g_clear_pointer(&client->headless, headless_free);
    g_ptr_array_unref(client->worlds);
    g_ptr_array_unref(client->maps);
}

static int run(GPtrArray *places, const Destination *destination, const PlayOptions *options) {
    Client client = {.worlds = g_ptr_array_new(),
                     .by_name = g_tree_new((GCompareFunc)g_ascii_strcasecmp),
                     .maps = g_ptr_array_new()};
    passwords_take_environment();
    signal(SIGPIPE, SIG_IGN);
    const guint signals[] = {g_unix_signal_add(SIGTERM, on_signal, &client),
                             g_unix_signal_add(SIGINT, on_signal, &client),
                             g_unix_signal_add(SIGHUP, on_signal, &client)};
    g_autoptr(GError) error = NULL;
    if (!start(&client, places, destination, options, &error)) {
        g_clear_error(&client.failure);
        client.failure = g_steal_pointer(&error);
        client.ended = true;
    }
    while (!client.ended) {
        if (client.needs_review)
            review(&client);
        else
            g_main_context_iteration(NULL, TRUE);
    }
    finish(&client);
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++)
        g_source_remove(signals[i]);

    g_autoptr(GError) failure = client.failure;
    if (failure)
        return report_failure("%s", failure->message);
    return client.failed ? STATUS_FAILED : STATUS_DONE;
}

int play_remembered(GPtrArray *places, const PlayOptions *options) {
    return run(places, NULL, options);
}

int play(const Destination *destination, const PlayOptions *options) {
    g_autoptr(GPtrArray) places = g_ptr_array_new_with_free_func((GDestroyNotify)remembered_free);
    const Remembered place = {.name = g_strdup(destination->name),
                              .host = g_strdup(destination->host),
                              .port = destination->port,
                              .map = g_strdup(destination->map_file)};
    g_ptr_array_add(places, g_memdup2(&place, sizeof place));
    return run(places, destination, options);
}
