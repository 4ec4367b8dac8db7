// A game that plays a Town against a real session, through its shipped packs, on a fake clock.
#pragma once

#include "../probe.h"
#include "town.h"

typedef enum {
    LPC_MARKED,   // answers end in GA, unasked text does not
    LPC_UNMARKED, // no GA at all
    DIKU_UNMARKED,
    DIKU_ALL_MARKED, // every prompt has GA
    DIALECTS,
} Dialect;

typedef struct {
    Probe *probe;
    GRand *random;
    Town town;
    Dialect dialect;
    int here;

    // How hard the going is. Shares are of commands.
    Micros lag;
    double busy, chatter, stalls;
    bool shreds;

    // What happened.
    unsigned met[TOWN_ROOMS]; // guards met, a bit per way
    unsigned opened[TOWN_ROOMS];
    int visits[TOWN_ROOMS]; // moves into each room, and teleports
    int goal, commands, moves, strays, bans, false_bans, walks_ended;
    WalkResult result;
    int reported; // the room that the last walk said it ended in, or NOWHERE
    char *reason;

    GQueue incoming, outgoing;
    Micros busy_until;
} Game;

// The session has no map of the town, and has seen nothing yet.
Game *game_new(guint32 seed, Dialect dialect, double twins);
void game_free(Game *game);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Game, game_free)

bool game_is_chinese(const Game *game);
// Puts the player in a room, and shows it unasked.
void game_teleport(Game *game, int room);
void game_type(Game *game, const char *format, ...) G_GNUC_PRINTF(2, 3);
void game_run(Game *game, Micros duration);
// Runs until a walk ends. False if none does within the time.
bool game_finish_walk(Game *game, Micros limit);
