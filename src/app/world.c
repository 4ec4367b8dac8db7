#include "world.h"

#include "files.h"

struct World {
    WorldListener listener;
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

static void advance(World *world) {
    if (!world->playback)
        world->now = g_get_monotonic_time() - world->epoch;
    session_advance(world->session, world->now);
}

static void arm_timer(World *world) {
    const Micros deadline = session_deadline(world->session);
    gint64 ready = -1;
    if (world->playback)
        ready = world->replaying ? 0 : -1;
    else if (deadline != NEVER)
        ready = world->epoch + deadline;
    g_source_set_ready_time(world->timer, world->paused ? -1 : ready);
}

static void settle(World *world) {
    if (world->recorder_error) {
        session_error(world->session, "%s; the recording has stopped",
                      world->recorder_error->message);
        g_clear_error(&world->recorder_error);
    }
    arm_timer(world);
    world->listener.settled(world, world->listener.data);
}

static void record(World *world, bool sent, const char *bytes, size_t length) {
    if (world->recorder &&
        !recorder_write(world->recorder, &(Record){world->now, sent, bytes, length},
                        &world->recorder_error))
        g_clear_pointer(&world->recorder, recorder_free);
}

static void write_to_game(const char *bytes, size_t length, void *data) {
    World *world = data;
    if (!world->connection)
        return;
    connection_write(world->connection, bytes, length);
    // An empty command stands in for a password, so that a replay counts the same commands.
    if (session_write_is_secret(world->session))
        record(world, true, "\r\n", 2);
    else
        record(world, true, bytes, length);
}

static void quit(void *data) {
    World *world = data;
    world->quit = true;
    if (world->connection && world->ever_connected)
        connection_close(world->connection);
    else
        world->listener.closed(world, NULL, world->listener.data);
}

static void on_connected(void *data) {
    World *world = data;
    world->ever_connected = true;
    advance(world);
    world->listener.connected(world, world->listener.data);
    session_connected(world->session);
    settle(world);
}

static void on_received(const char *bytes, size_t length, void *data) {
    World *world = data;
    advance(world);
    record(world, false, bytes, length);
    session_receive(world->session, bytes, length);
    settle(world);
}

static void on_closed(const char *error, void *data) {
    World *world = data;
    g_autofree char *failure = g_strdup(error);
    g_clear_pointer(&world->connection, connection_free);
    world->replaying = false;
    if (world->ever_connected) {
        advance(world);
        session_disconnected(world->session);
    }
    // A game that drops the line has been played all the same.
    if (failure && world->ever_connected && !world->playback) {
        session_error(world->session, "%s", failure);
        g_clear_pointer(&failure, g_free);
    }
    settle(world);
    world->listener.closed(world, failure, world->listener.data);
}

// Takes one step, a timer or a record, so that keys and signals are heard in between.
static void replay_step(World *world) {
    g_autoptr(GError) error = NULL;
    if (!world->upcoming)
        world->upcoming = playback_next(world->playback, &error);
    const Record *upcoming = world->upcoming;
    if (!upcoming) {
        on_closed(error ? error->message : NULL, world);
        return;
    }
    if (!world->ever_connected)
        on_connected(world);
    world->now = CLAMP(session_deadline(world->session), world->now, upcoming->time);
    advance(world);
    if (world->now == upcoming->time) {
        world->upcoming = NULL;
        (upcoming->sent ? session_replay_sent : session_receive)(world->session, upcoming->bytes,
                                                                 upcoming->length);
    }
    settle(world);
}

static gboolean on_timer(GSource *timer, GSourceFunc callback, void *data) {
    (void)timer, (void)callback;
    World *world = data;
    if (world->playback) {
        replay_step(world);
    } else {
        advance(world);
        settle(world);
    }
    return G_SOURCE_CONTINUE;
}

World *world_new(Map *map, Playback *playback, const WorldListener *listener) {
    static GSourceFuncs timer_functions = {.dispatch = on_timer};
    World *world = g_new0(World, 1);
    world->listener = *listener;
    world->playback = playback;
    world->epoch = g_get_monotonic_time();
    const SessionHost host = {.write = write_to_game,
                              .read_file = host_read_file,
                              .read_pack = host_read_pack,
                              .quit = quit,
                              .data = world};
    world->session = session_new(map, &host);
    world->timer = g_source_new(&timer_functions, sizeof(GSource));
    g_source_set_callback(world->timer, NULL, world, NULL);
    g_source_attach(world->timer, NULL);
    advance(world);
    return world;
}

void world_free(World *world) {
    g_source_destroy(world->timer);
    g_source_unref(world->timer);
    g_clear_pointer(&world->connection, connection_free);
    session_free(world->session);
    g_clear_pointer(&world->recorder, recorder_free);
    g_clear_pointer(&world->playback, playback_free);
    g_clear_error(&world->recorder_error);
    g_free(world);
}

Session *world_session(const World *world) {
    return world->session;
}

bool world_has_quit(const World *world) {
    return world->quit;
}

bool world_record(World *world, const char *path, GError **error) {
    world->recorder = recorder_open(path, error);
    return world->recorder;
}

void world_start(World *world, const Endpoint *endpoint) {
    const ConnectionListener listener = {on_connected, on_received, on_closed, world};
    if (world->playback)
        world->replaying = true;
    else if (!world->quit)
        world->connection = connection_open(endpoint, &listener);
    settle(world);
}

void world_type(World *world, const char *line) {
    advance(world);
    session_type(world->session, line);
    settle(world);
}

void world_pause(World *world, bool paused) {
    world->paused = paused;
    if (world->connection)
        connection_pause(world->connection, paused);
    arm_timer(world);
}
