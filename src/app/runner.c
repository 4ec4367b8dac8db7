#include "runner.h"

#include "files.h"

struct Runner {
    RunnerListener listener;
    Session *session;
    Micros now, epoch; // the session's time, and the monotonic time at which that was 0
    GSource *timer;
    Connection *connection;
    Recorder *recorder;
    GError *recorder_error; // waits until the session can be told
    Playback *playback;
    const Record *upcoming; // read from the playback, and not yet due
    bool replaying, ever_connected, paused, quit;
};

static void advance(Runner *runner) {
    if (!runner->playback)
        runner->now = g_get_monotonic_time() - runner->epoch;
    session_advance(runner->session, runner->now);
}

static void arm_timer(Runner *runner) {
    const Micros deadline = session_deadline(runner->session);
    gint64 ready = -1;
    if (runner->playback)
        ready = runner->replaying ? 0 : -1;
    else if (deadline != NEVER)
        ready = runner->epoch + deadline;
    g_source_set_ready_time(runner->timer, runner->paused ? -1 : ready);
}

static void settle(Runner *runner) {
    if (runner->recorder_error) {
        session_error(runner->session, "%s; the recording has stopped",
                      runner->recorder_error->message);
        g_clear_error(&runner->recorder_error);
    }
    arm_timer(runner);
    runner->listener.settled(runner, runner->listener.data);
}

static void record(Runner *runner, bool sent, const char *bytes, size_t length) {
    if (runner->recorder &&
        !recorder_write(runner->recorder, &(Record){runner->now, sent, bytes, length},
                        &runner->recorder_error))
        g_clear_pointer(&runner->recorder, recorder_free);
}

static void write_to_game(const char *bytes, size_t length, void *data) {
    Runner *runner = data;
    if (!runner->connection)
        return;
    connection_write(runner->connection, bytes, length);
    // An empty command stands in for a password, so that a replay counts the same commands.
    if (session_write_is_secret(runner->session))
        record(runner, true, "\r\n", 2);
    else
        record(runner, true, bytes, length);
}

static void quit(void *data) {
    Runner *runner = data;
    runner->quit = true;
    if (runner->connection && runner->ever_connected)
        connection_close(runner->connection);
    else
        runner->listener.closed(runner, NULL, runner->listener.data);
}

static void hang_up(void *data) {
    const Runner *runner = data;
    if (runner->connection)
        connection_close(runner->connection);
}

static void on_connected(void *data) {
    Runner *runner = data;
    runner->ever_connected = true;
    advance(runner);
    runner->listener.connected(runner, runner->listener.data);
    session_connected(runner->session);
    settle(runner);
}

static void on_received(const char *bytes, size_t length, void *data) {
    Runner *runner = data;
    advance(runner);
    record(runner, false, bytes, length);
    session_receive(runner->session, bytes, length);
    settle(runner);
}

static void on_closed(const char *error, void *data) {
    Runner *runner = data;
    g_autofree char *failure = g_strdup(error);
    g_clear_pointer(&runner->connection, connection_free);
    runner->replaying = false;
    if (runner->ever_connected) {
        advance(runner);
        session_disconnected(runner->session);
    }
    // A game that drops the line has been played all the same.
    if (failure && runner->ever_connected && !runner->playback) {
        session_error(runner->session, "%s", failure);
        g_clear_pointer(&failure, g_free);
    }
    settle(runner);
    runner->listener.closed(runner, failure, runner->listener.data);
}

// Takes one step, a timer or a record, so that keys and signals are heard in between.
static void replay_step(Runner *runner) {
    g_autoptr(GError) error = NULL;
    if (!runner->upcoming)
        runner->upcoming = playback_next(runner->playback, &error);
    const Record *upcoming = runner->upcoming;
    if (!upcoming) {
        on_closed(error ? error->message : NULL, runner);
        return;
    }
    if (!runner->ever_connected)
        on_connected(runner);
    runner->now = CLAMP(session_deadline(runner->session), runner->now, upcoming->time);
    advance(runner);
    if (runner->now == upcoming->time) {
        runner->upcoming = NULL;
        (upcoming->sent ? session_replay_sent : session_receive)(runner->session, upcoming->bytes,
                                                                 upcoming->length);
    }
    settle(runner);
}

static gboolean on_timer(GSource *timer, GSourceFunc callback, void *data) {
    (void)timer, (void)callback;
    Runner *runner = data;
    if (runner->playback) {
        replay_step(runner);
    } else {
        advance(runner);
        settle(runner);
    }
    return G_SOURCE_CONTINUE;
}

Runner *runner_new(Map *map, Playback *playback, const RunnerListener *listener) {
    static GSourceFuncs timer_functions = {.dispatch = on_timer};
    Runner *runner = g_new0(Runner, 1);
    runner->listener = *listener;
    runner->playback = playback;
    runner->epoch = g_get_monotonic_time();
    const SessionHost host = {.write = write_to_game,
                              .read_file = host_read_file,
                              .read_pack = host_read_pack,
                              .read_map = host_read_map,
                              .quit = quit,
                              .hang_up = hang_up,
                              .data = runner};
    runner->session = session_new(map, &host);
    runner->timer = g_source_new(&timer_functions, sizeof(GSource));
    g_source_set_callback(runner->timer, NULL, runner, NULL);
    g_source_attach(runner->timer, NULL);
    advance(runner);
    return runner;
}

void runner_free(Runner *runner) {
    g_source_destroy(runner->timer);
    g_source_unref(runner->timer);
    g_clear_pointer(&runner->connection, connection_free);
    session_free(runner->session);
    g_clear_pointer(&runner->recorder, recorder_free);
    g_clear_pointer(&runner->playback, playback_free);
    g_clear_error(&runner->recorder_error);
    g_free(runner);
}

Session *runner_session(const Runner *runner) {
    return runner->session;
}

bool runner_has_quit(const Runner *runner) {
    return runner->quit;
}

bool runner_record(Runner *runner, const char *path, GError **error) {
    runner->recorder = recorder_open(path, error);
    return runner->recorder;
}

void runner_start(Runner *runner, const Endpoint *endpoint) {
    const ConnectionListener listener = {on_connected, on_received, on_closed, runner};
    session_set_tls(runner->session, endpoint->tls);
    if (runner->playback)
        runner->replaying = true;
    else if (!runner->quit)
        runner->connection = connection_open(endpoint, &listener);
    settle(runner);
}

void runner_type(Runner *runner, const char *line) {
    advance(runner);
    session_type(runner->session, line);
    settle(runner);
}

void runner_pause(Runner *runner, bool paused) {
    runner->paused = paused;
    if (runner->connection)
        connection_pause(runner->connection, paused);
    arm_timer(runner);
}
