// One world in the client: its map, start-up, connection and files.
#include "client.h"

#include "files.h"
#include "passwords.h"
#include "wend/session/kept.h"
#include "wend/session/setting.h"

static void on_settled(Runner *runner, void *data) {
    OpenWorld *world = data;
    Client *client = world->client;
    log_flush(world->log);
    client->needs_review |= runner_is_idle(runner) || runner_has_quit(runner);
    if (client->ui)
        ui_set_connecting(client->ui, world->session, !runner_is_idle(runner));
    client_show(client);
}

static void on_connected(Runner *runner, void *data) {
    (void)runner;
    OpenWorld *world = data;
    g_autoptr(GError) error = NULL;
    if (world->kept && !world->connected_once) {
        if (!remembered_save(world->place, &error))
            session_error(world->session, "the world is not remembered: %s", error->message);
        kept_store_allow_writing(world->kept);
    }
    world->connected_once = world->client->connected_once = true;
    world->failed = false;
    if (world->client->headless)
        headless_start_input(world->client->headless);
}

static bool is_last_hope(const OpenWorld *world) {
    const GPtrArray *worlds = world->client->worlds;
    for (guint i = 0; i < worlds->len; i++) {
        const OpenWorld *other = worlds->pdata[i];
        if (other != world && !other->failed)
            return false;
    }
    return true;
}

static void on_failed(OpenWorld *world, const char *failure) {
    Client *client = world->client;
    world->failed = true;
    if (is_last_hope(world)) {
        client_fail(client, failure);
        client->ended = true;
    } else if (world->from_command_line) {
        session_error(world->session, "%s", failure);
    } else {
        // It has shown nothing, and its name is free for another try.
        open_world_dismiss(world);
        const OpenWorld *current = client_current(client);
        session_error((current ? current : world)->session, "%s", failure);
    }
}

static void on_closed(Runner *runner, const char *failure, void *data) {
    OpenWorld *world = data;
    if (failure)
        on_failed(world, failure);
    else if (world->client->ui && runner_is_idle(runner) && !runner_has_quit(runner))
        session_notice(world->session, "%s",
                       world->place->host
                           ? "The connection is closed. Type #reconnect to play on, or #quit."
                           : "The recording has ended. Type #quit to leave.");
}

static void show(void *data) {
    client_show(((OpenWorld *)data)->client);
}

static void on_store_failed(const char *message, void *data) {
    session_error(((OpenWorld *)data)->session, "%s", message);
    show(data);
}

static void on_store_recovered(void *data) {
    session_notice(((OpenWorld *)data)->session, "The map is being saved again.");
    show(data);
}

static bool load_packs(const OpenWorld *world, const char *const *packs, GError **error) {
    g_autofree char *taught = taught_pack_name(world->place->name);
    session_name_taught_pack(world->session, taught);
    g_auto(GStrv) defaults = packs ? NULL : default_packs(taught);
    for (packs = packs ? packs : (const char *const *)defaults; *packs; packs++)
        if (!session_load_pack(world->session, *packs, error))
            return false;
    return true;
}

static bool run_own_files(OpenWorld *world, GError **error) {
    g_autofree char *startup = remembered_file(world->place, ".wend");
    g_autofree char *kept = remembered_file(world->place, ".kept");
    if (g_file_test(startup, G_FILE_TEST_EXISTS) &&
        !session_run_file(world->session, startup, error))
        return false;
    world->kept = kept_store_open(world->session, kept, show, world, error);
    if (world->kept && world->place->has_file)
        kept_store_allow_writing(world->kept);
    return world->kept;
}

// Each step outranks those before it.
static bool configure(OpenWorld *world, const Destination *destination, const PlayOptions *options,
                      GError **error) {
    Session *session = world->session;
    const Remembered *place = world->place;
    const char *const *packs = destination ? destination->packs : NULL;
    if ((place->charset && !session_set_charset(session, place->charset, error)) ||
        !load_packs(world, options->packs ? (const char *const *)options->packs : packs, error) ||
        (!destination && !run_own_files(world, error)) ||
        (options->charset && !session_set_charset(session, options->charset, error)) ||
        (world->client->screen_reader && !session_set(session, "screen-reader", "on", error)) ||
        (options->reconnect && !session_set(session, "reconnect", "on", error)))
        return false;
    for (guint i = 0; i < options->startup->len; i++) {
        const StartupStep *step = &g_array_index(options->startup, StartupStep, i);
        if (!(step->is_file ? session_run_file : session_run_command)(session, step->text, error))
            return false;
    }
    return true;
}

static void join(OpenWorld *world, bool has_history) {
    Client *client = world->client;
    const char *name = world->place->name;
    g_ptr_array_add(client->worlds, world);
    g_tree_insert(client->by_name, (char *)name, world);
    if (!client->ui) {
        headless_watch(client->headless, world->session, name);
        if (!client->typed_to)
            client_switch(client, world);
        return;
    }
    ui_add_world(client->ui, name, world->session);
    g_autofree char *history =
        g_build_filename(g_get_user_data_dir(), "wend", "history", name, NULL);
    if (has_history)
        ui_set_history_file(client->ui, world->session, history);
}

OpenWorld *open_world_new(Client *client, Remembered *place, const Destination *destination,
                          const PlayOptions *options, GError **error) {
    remembered_take_options(place, options);
    Playback *playback = NULL;
    SharedMap *map = NULL;
    if ((destination && destination->recording &&
         !(playback = playback_open(destination->recording, error))) ||
        !(map = shared_map_open(client->maps, options->map ? options->map : place->map, error))) {
        g_clear_pointer(&playback, playback_free);
        remembered_free(place);
        return NULL;
    }
    OpenWorld *world = g_new(OpenWorld, 1);
    Runner *runner = runner_new(shared_map_rooms(map), playback,
                                &(RunnerListener){on_connected, on_settled, on_closed, world});
    *world = (OpenWorld){.client = client,
                         .place = place,
                         .runner = runner,
                         .session = runner_session(runner),
                         .map = map,
                         .map_listener = {on_store_failed, on_store_recovered, show, world},
                         .log = log_new(runner_session(runner)),
                         .names_its_map = options->map != NULL};
    shared_map_listen(map, &world->map_listener);
    world_commands_add(world);
    world_lua_add(world);
    password_commands_add(world->session);
    join(world, !destination);
    if ((options->record && !runner_record(runner, options->record, error)) ||
        !configure(world, destination, options, error)) {
        world->failed = true;
        open_world_dismiss(world);
        return NULL;
    }
    // The option is remembered, and an older `#set charset` would overrule it next time.
    if (options->charset)
        session_unkeep(world->session, "set", "charset");
    runner_pause(runner, client->stalled);
    runner_start(runner, &(Endpoint){.host = place->host,
                                     .port = place->port,
                                     .tls = place->tls,
                                     .pinned_sha256 = place->pin,
                                     .socks5 = place->socks5});
    return world;
}

void open_world_dismiss(OpenWorld *world) {
    Client *client = world->client;
    if (world->fate == FATE_GOES)
        return;
    world->fate = FATE_GOES;
    client->needs_review = true;
    g_tree_remove(client->by_name, world->place->name);
    // It may be opened again before it is freed, which is when a failure is reported.
    if (world->kept)
        kept_store_save(world->kept, NULL);
    if (client_current(client) != world)
        return;
    for (guint i = client->worlds->len; i-- > 0;) {
        OpenWorld *other = client->worlds->pdata[i];
        if (other->fate != FATE_GOES) {
            client_switch(client, other);
            break;
        }
    }
}

void open_world_free(OpenWorld *world) {
    Client *client = world->client;
    g_autoptr(GError) unkept = NULL, unsaved = NULL;
    if (world->kept && !kept_store_save(world->kept, &unkept))
        client_fail(client, unkept->message);
    g_clear_pointer(&world->kept, kept_store_free);
    runner_free(world->runner);
    log_free(world->log);
    client->failed |= world->failed && world->from_command_line;
    const bool wanted = world->connected_once || (world->names_its_map && !world->failed);
    if (!shared_map_release(world->map, &world->map_listener, wanted, &unsaved))
        client_fail(client, unsaved->message);
    remembered_free(world->place);
    g_free(world);
}
