// The client: the worlds that are open, and the front end that shows them.
#pragma once

#include "headless/headless.h"
#include "kept_store.h"
#include "log.h"
#include "remembered.h"
#include "runner.h"
#include "shared_maps.h"
#include "wend/app/play.h"
#include "wend/script/engine.h"
#include "wend/ui/ui.h"

typedef struct Client Client;

typedef enum {
    FATE_STAYS,
    FATE_HANGS_UP, // and stays readable
    FATE_GOES,     // once its connection has closed; no name finds it any more
} Fate;

typedef struct {
    Client *client;
    Remembered *place;
    Runner *runner;
    Session *session; // the runner's
    SharedMap *map;
    StoreListener map_listener;
    KeptStore *kept; // NULL for a world that is not remembered
    Log *log;
    Engine *lua; // the session's
    Fate fate;
    bool from_command_line, names_its_map, connected_once, failed;
} OpenWorld;

struct Client {
    Ui *ui;              // one of these two
    Headless *headless;  // is the front end
    GPtrArray *worlds;   // OpenWorld, oldest first
    GTree *by_name;      // those that are not going, in any letter case
    GPtrArray *maps;     // SharedMap
    OpenWorld *typed_to; // headless; the screen knows its own
    GError *failure;     // the first, reported once the terminal is restored
    // Worlds are ended and freed only between turns of the main loop, when this asks for it.
    bool needs_review;
    bool screen_reader, connected_once, failed, stalled, quitting, ended, interrupted;
};

// play.c
// Plays these Remembered worlds, which it takes out of the array, and returns the exit status.
int play_remembered(GPtrArray *places, const PlayOptions *options);
// Notes why the exit status will be a failure.
void client_fail(Client *client, const char *failure);
// Call after events have been emitted.
void client_show(const Client *client);
// The world that typed lines go to; NULL if there is none.
OpenWorld *client_current(const Client *client);
void client_switch(Client *client, OpenWorld *world);

// open_world.c
// Takes `place`, runs the world's start-up and connects. `destination` is NULL for a world that is
// remembered. After a failure the next review clears up.
OpenWorld *open_world_new(Client *client, Remembered *place, const Destination *destination,
                          const PlayOptions *options, GError **error);
// Has it closed and freed at a later review.
void open_world_dismiss(OpenWorld *world);
// Saves what is left, and emits no event. Any front end must have forgotten it.
void open_world_free(OpenWorld *world);

// world_commands.c
void world_commands_add(OpenWorld *world);
OpenWorld *world_named(const Client *client, const char *name, GError **error);

// world_lua.c
void world_lua_add(OpenWorld *world);
