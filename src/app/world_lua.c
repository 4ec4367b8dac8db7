// What a world's Lua needs from the client.
#include "client.h"

#include "files.h"

static GHashTable *variables(void *data, GError **error) {
    const OpenWorld *world = data;
    return world_variables_of(shared_map_variables(world->map), world->place->name, error);
}

static void store(const char *name, const char *value, void *data) {
    const OpenWorld *world = data;
    world_variables_set(shared_map_variables(world->map), world->place->name, name, value);
}

static void deliver(const OpenWorld *to, const char *event, json_t *fields) {
    engine_deliver(to->lua, event, fields);
    runner_wake(to->runner);
}

static bool tell(const char *name, const char *event, json_t *fields, void *data, GError **error) {
    const OpenWorld *sender = data;
    const Client *client = sender->client;
    if (!client->by_name)
        return fail(error, "wend is closing");
    if (name) {
        const OpenWorld *world = world_named(client, name, error);
        if (world)
            deliver(world, event, fields);
        return world;
    }
    for (guint i = 0; i < client->worlds->len; i++) {
        const OpenWorld *world = client->worlds->pdata[i];
        if (world != sender && world->fate != FATE_GOES)
            deliver(world, event, fields);
    }
    return true;
}

// Nobody is there to mend a bot, so its supervisor must hear of it.
static void failed(bool fatal, void *data) {
    OpenWorld *world = data;
    Client *client = world->client;
    if (!client->headless || client->screen_reader)
        return;
    client->failed = true;
    if (fatal)
        open_world_dismiss(world);
}

void world_lua_add(OpenWorld *world) {
    const EngineHost host = {.world = world->place->name,
                             .read_file = host_read_file,
                             .variables = variables,
                             .store = store,
                             .tell = tell,
                             .failed = failed,
                             .data = world};
    world->lua = engine_attach(world->session, &host);
}
