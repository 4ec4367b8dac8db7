// The commands that open, close and address worlds.
#include "client.h"

#include "wend/session/script.h"

enum {
    SESSION_WORDS = 32 // as many as can be verbatim
};

static bool is_world(const char *name, void *client) {
    return g_tree_lookup(((Client *)client)->by_name, name);
}

OpenWorld *world_named(const Client *client, const char *name, GError **error) {
    OpenWorld *world = g_tree_lookup(client->by_name, name);
    if (!world)
        fail(error, "no world called '%s' is open; #session lists them", name);
    return world;
}

static const char *state_of(const OpenWorld *world) {
    if (session_is_connected(world->session))
        return "connected";
    return runner_is_idle(world->runner) ? "closed" : "connecting";
}

static void list_worlds(const OpenWorld *asker) {
    const Client *client = asker->client;
    const OpenWorld *current = client_current(client);
    g_autoptr(GString) listing = g_string_new(NULL);
    for (guint i = 0; i < client->worlds->len; i++) {
        const OpenWorld *world = client->worlds->pdata[i];
        g_autofree char *row = remembered_describe(world->place);
        if (world->fate != FATE_GOES)
            g_string_append_printf(listing, "%c %s, %s\n", world == current ? '*' : ' ', row,
                                   state_of(world));
    }
    g_autoptr(GPtrArray) places = remembered_all();
    for (guint i = 0; i < places->len; i++) {
        const Remembered *place = places->pdata[i];
        g_autofree char *row = remembered_describe(place);
        if (!g_tree_lookup(client->by_name, place->name))
            g_string_append_printf(listing, "  %s, not open\n", row);
    }
    session_notice(asker->session, "%s", g_strchomp(listing->str));
}

static Remembered *place_for(char **words, GError **error) {
    const guint count = g_strv_length(words);
    uint16_t port;
    if (count == 1)
        return remembered_named(words[0], error);
    if (count != 3)
        fail(error, "usage: #session NAME [HOST PORT] [OPTIONS]");
    else if (parse_port(words[2], &port, error))
        return remembered_at(words[1], port, words[0], error);
    return NULL;
}

static OpenWorld *find_or_open(Client *client, const Call *call, GError **error) {
    OpenWorld *world = g_tree_lookup(client->by_name, call->words[0]);
    if (world && call->count == 1)
        return world;
    g_auto(PlayOptions) options = {0};
    g_auto(GStrv) words = play_options_read(&options, call->words, error);
    g_autoptr(Remembered) place = words ? place_for(words, error) : NULL;
    if (!place)
        return NULL;
    world = g_tree_lookup(client->by_name, place->name);
    if (!world)
        return open_world_new(client, g_steal_pointer(&place), NULL, &options, error);
    if (g_strv_length(words) == call->count)
        return world;
    fail(error, "%s is open already; #zap it before giving it other options", place->name);
    return NULL;
}

static bool run_session(const Call *call, GError **error) {
    const OpenWorld *asker = call->data;
    if (call->count == 0) {
        list_worlds(asker);
        return true;
    }
    if (asker->client->quitting)
        return fail(error, "no world can be opened after #quit");
    OpenWorld *world = find_or_open(asker->client, call, error);
    if (world && world->fate != FATE_GOES)
        client_switch(asker->client, world);
    return world;
}

static bool run_zap(const Call *call, GError **error) {
    OpenWorld *world = call->data;
    Client *client = world->client;
    if (call->count && !(world = world_named(client, call->words[0], error)))
        return false;
    if (client->ui && g_tree_nnodes(client->by_name) == 1 && world->fate == FATE_STAYS &&
        !runner_is_idle(world->runner))
        world->fate = FATE_HANGS_UP;
    else
        open_world_dismiss(world);
    client->needs_review = true;
    return true;
}

static bool hand_over(const Call *call, const OpenWorld *world, GError **error) {
    const bool queued = script_hand_over(call, call->count - 1, world->session, error);
    runner_wake(world->runner);
    return queued;
}

static bool run_to(const Call *call, GError **error) {
    Client *client = ((OpenWorld *)call->data)->client;
    OpenWorld *world = world_named(client, call->words[0], error);
    if (world && call->count == 1)
        client_switch(client, world);
    return world && (call->count == 1 || hand_over(call, world, error));
}

static bool run_all(const Call *call, GError **error) {
    const GPtrArray *worlds = ((OpenWorld *)call->data)->client->worlds;
    for (guint i = 0; i < worlds->len; i++) {
        const OpenWorld *world = worlds->pdata[i];
        if (world->fate != FATE_GOES && !hand_over(call, world, error))
            return false;
    }
    return true;
}

static const Command commands[] = {
    {.name = "session",
     .usage = "[NAME [HOST PORT] [OPTIONS]]",
     .summary = "Open another world or switch to one, or list them",
     .help = "NAME alone is a world that is open or remembered. The OPTIONS are those of the "
             "command line, such as --tls, --charset gbk and -e {COMMAND}.",
     .example = "#session healer mud.example.org 4000 --tls",
     .most = SESSION_WORDS,
     .verbatim = ~0U, // game text never chooses a host or a file
     .run = run_session},
    {.name = "zap",
     .usage = "[NAME]",
     .summary = "Close this world, or another",
     .help = "It does not reconnect. The last world on the screen stays readable until a second "
             "#zap.",
     .example = "#zap healer",
     .most = 1,
     .run = run_zap},
    {.name = "to",
     .usage = "NAME [{COMMANDS}]",
     .summary = "Run commands in another world",
     .help = "#NAME COMMAND is the short form. Aliases and $variables are that world's, and %1 is "
             "the sender's. Without COMMANDS it switches to the world.",
     .example = "#to healer {cast heal bob}",
     .least = 1,
     .most = 2,
     .takes_rest = true,
     .verbatim = 1 << 1,
     .run = run_to},
    {.name = "all",
     .usage = "{COMMANDS}",
     .summary = "Run commands in every open world",
     .example = "#all {save}",
     .least = 1,
     .most = 1,
     .takes_rest = true,
     .verbatim = 1 << 0,
     .run = run_all},
    {0},
};

void world_commands_add(OpenWorld *world) {
    session_add_commands(world->session, commands, world);
    session_address_worlds(world->session, is_world, world->client);
}
