// The client: one main loop that joins a map, the worlds played on it and a front end.
#include "wend/app/play.h"

#include <glib-unix.h>
#include <signal.h>

#include "files.h"
#include "headless/headless.h"
#include "runner.h"
#include "wend/app/report.h"
#include "wend/app/subcommands.h"
#include "wend/session/setting.h"
#include "wend/store/store.h"
#include "wend/ui/ui.h"

typedef struct {
    const Destination *destination;
    const PlayOptions *options;
    Ui *ui;             // one of these two
    Headless *headless; // is the front end
    Store *store;
    NewFile new_map;
    Map *scratch_map;
    Runner *runner;
    GError *failure; // the first, reported once the terminal is restored
    bool connected, ended, interrupted;
} Client;

static void end(Client *client, const char *failure) {
    if (failure && !client->failure)
        fail(&client->failure, "%s", failure);
    client->ended = true;
}

static void show(const Client *client) {
    if (client->ui)
        ui_refresh(client->ui);
    else
        headless_flush(client->headless);
}

static void on_connected(Runner *runner, void *data) {
    Client *client = data;
    const Destination *destination = client->destination;
    client->connected = true;
    g_autoptr(GError) error = NULL;
    if (destination->remember && !destination->remember(destination->data, &error))
        session_error(runner_session(runner), "the world is not remembered: %s", error->message);
    if (client->headless)
        headless_start_input(client->headless);
}

static void on_settled(Runner *runner, void *data) {
    (void)runner;
    show(data);
}

static void on_closed(Runner *runner, const char *failure, void *data) {
    Client *client = data;
    if (client->ui && client->destination->recording && !failure && !runner_has_quit(runner))
        session_notice(runner_session(runner), "The recording has ended. Type #quit to leave.");
    else
        end(client, failure);
}

static void on_ui_line(Session *session, const char *line, void *data) {
    (void)session;
    runner_type(((Client *)data)->runner, line);
}

static void on_ui_closed(void *data) {
    end(data, NULL);
}

static void on_headless_line(const char *line, void *data) {
    const Client *client = data;
    if (!runner_has_quit(client->runner))
        runner_type(client->runner, line);
}

static void on_headless_stalled(bool stalled, void *data) {
    const Client *client = data;
    if (client->runner)
        runner_pause(client->runner, stalled);
}

static void on_headless_closed(const char *failure, void *data) {
    end(data, failure);
}

static void on_store_failed(const char *message, void *data) {
    const Client *client = data;
    session_error(runner_session(client->runner), "%s", message);
    show(client);
}

static void on_store_recovered(void *data) {
    const Client *client = data;
    session_notice(runner_session(client->runner), "The map is being saved again.");
    show(client);
}

static void on_store_changed(void *data) {
    show(data);
}

static gboolean on_signal(void *data) {
    Client *client = data;
    client->ended = client->interrupted = true;
    return G_SOURCE_CONTINUE;
}

static Map *open_map(Client *client, GError **error) {
    const Destination *destination = client->destination;
    const char *path = client->options->map ? client->options->map : destination->map_file;
    if (!path)
        return destination->map ? destination->map : (client->scratch_map = map_new());
    new_file_note(&client->new_map, path);
    client->store = store_open(path, error);
    return client->store ? store_map(client->store) : NULL;
}

static bool open_front_end(Client *client, GError **error) {
    if (client->options->headless || client->options->screen_reader) {
        const HeadlessHost host = {on_headless_line, on_headless_stalled, on_headless_closed,
                                   client};
        client->headless = headless_new(client->options->json, &host);
        return true;
    }
    client->ui =
        ui_new(&(UiHost){.type = on_ui_line, .closed = on_ui_closed, .data = client}, error);
    return client->ui;
}

static bool configure(const Client *client, Session *session, GError **error) {
    const PlayOptions *options = client->options;
    const char *charset = options->charset ? options->charset : client->destination->charset;
    if (charset && !session_set_charset(session, charset, error))
        return false;

    if (options->screen_reader && !session_set(session, "screen-reader", "on", error))
        return false;

    const char *const *packs =
        options->packs ? (const char *const *)options->packs : client->destination->packs;
    g_auto(GStrv) defaults = packs ? NULL : default_packs();
    for (packs = packs ? packs : (const char *const *)defaults; *packs; packs++)
        if (!session_load_pack(session, *packs, error))
            return false;

    for (guint i = 0; i < options->startup->len; i++) {
        const StartupStep *step = &g_array_index(options->startup, StartupStep, i);
        if (!(step->is_file ? session_run_file : session_run_command)(session, step->text, error))
            return false;
    }
    return true;
}

static bool start(Client *client, GError **error) {
    const Destination *destination = client->destination;
    const PlayOptions *options = client->options;
    Map *map = open_map(client, error);
    if (!map)
        return false;
    Playback *playback = NULL;
    if (destination->recording && !(playback = playback_open(destination->recording, error)))
        return false;
    client->runner =
        runner_new(map, playback, &(RunnerListener){on_connected, on_settled, on_closed, client});
    if (options->record && !runner_record(client->runner, options->record, error))
        return false;
    if (!open_front_end(client, error))
        return false;

    Session *session = runner_session(client->runner);
    if (client->ui)
        ui_add_world(client->ui, destination->name, session);
    else
        headless_watch(client->headless, session);
    if (client->store)
        store_attach(
            client->store, NULL,
            &(StoreListener){on_store_failed, on_store_recovered, on_store_changed, client});
    if (!configure(client, session, error))
        return false;
    runner_start(client->runner, &(Endpoint){.host = destination->host,
                                             .port = destination->port,
                                             .tls = destination->tls || options->tls});
    return true;
}

// SQLite keeps its log beside a database for as long as any process has it open.
static bool is_open_elsewhere(const char *database) {
    g_autofree char *log = g_strconcat(database, "-wal", NULL);
    return g_file_test(log, G_FILE_TEST_EXISTS);
}

// False after reporting that the map could not be saved.
static bool close_map(Client *client) {
    g_autoptr(GError) error = NULL;
    bool unused = !client->connected && (client->failure || !client->options->map);
    if (client->store) {
        unused &= map_room_count(store_map(client->store)) == 0;
        if (!store_close(client->store, &error))
            report_failure("%s", error->message);
        unused &= !is_open_elsewhere(client->new_map.path);
    }
    new_file_settle(&client->new_map, unused);
    g_clear_pointer(&client->scratch_map, map_free);
    return !error;
}

int play(const Destination *destination, const PlayOptions *options) {
    Client client = {.destination = destination, .options = options};
    signal(SIGPIPE, SIG_IGN);
    const guint signals[] = {g_unix_signal_add(SIGTERM, on_signal, &client),
                             g_unix_signal_add(SIGINT, on_signal, &client),
                             g_unix_signal_add(SIGHUP, on_signal, &client)};
    g_autoptr(GError) error = NULL;
    if (!start(&client, &error)) {
        g_clear_error(&client.failure);
        client.failure = g_steal_pointer(&error);
        client.ended = true;
    }
    while (!client.ended)
        g_main_context_iteration(NULL, TRUE);

    g_clear_pointer(&client.ui, ui_free);
    if (client.headless)
        headless_stop(client.headless);
    g_clear_pointer(&client.runner, runner_free);
    // The map is safe before any wait for the reader of stdout.
    const bool saved = close_map(&client);
    while (client.headless && !headless_is_drained(client.headless) && !client.interrupted)
        g_main_context_iteration(NULL, TRUE);
    g_clear_pointer(&client.headless, headless_free);
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++)
        g_source_remove(signals[i]);

    g_autoptr(GError) failure = client.failure;
    if (failure)
        return report_failure("%s", failure->message);
    return saved ? STATUS_DONE : STATUS_FAILED;
}
