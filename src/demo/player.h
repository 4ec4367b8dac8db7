// What the parts of the game share. The rules append to a player's `out`; game.c sends it.
#pragma once

#include "feature.h"
#include "labyrinth.h"
#include "phrases.h"
#include "wend/demo/game.h"
#include "wend/map/context.h"

struct Game {
    World *world;
    const Phrases *phrases;
    uint32_t seed, joined;
    GPtrArray *players;
    RoomId *npc_rooms; // where each FEATURE_NPC is
    GRand *random;
    unsigned beats;
    Micros now, next_beat;
};

typedef struct {
    RoomId from, to;
    Micros until;
} Blocker;

struct Player {
    Game *game;
    PlayerListener listener;
    char *name;
    GString *out;
    Context *context; // tags, and the ways into and through the maze and the house
    RoomId room, home;
    Vitals vitals;
    GPtrArray *opened; // doors and chests
    int64_t floor;     // of a tower; 0 on the ground
    unsigned hints_passed;
    bool quit;
    // Two streams, so that retried steps do not change the mazes.
    GRand *luck, *maze_random;

    const Feature *maze; // the one last visited, or NULL
    Labyrinth labyrinth;
    RoomId cells[LABYRINTH_MOST_CELLS];

    const Feature *errand; // NULL without a parcel
    RoomId addressee;

    // The first `parts_given` commands of this way have been given in this room.
    const Way *begun;
    uint32_t parts_given;

    Micros busy_until;
    Blocker blocker; // the latest

    // On a ferry or in a spell of lag, commands wait.
    Micros held_until; // NEVER if they do not
    RoomId far_bank;   // NO_ROOM on land
    GQueue waiting;
};

// game.c

// Tells the others in a room, or anywhere if that is NO_ROOM. `except` may be NULL.
void game_announce(Game *game, RoomId room, const Player *except, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

// commands.c

void obey(Player *player, const char *command);

// hazard.c

// When the hazard ends if it strikes now, else 0.
Micros roll_hazard(Player *player, HazardKind kind);
// Whether a busy spell or a blocker refuses this step; if so, the player has been told.
bool is_hindered(Player *player, RoomId to);
bool blocker_is_here(const Player *player);

// ways.c

// False if the command is no part of a way out of the room, and no direction.
bool try_move(Player *player, const char *command);

// move.c

// Goes to the neighbour, unless one of the world's obstacles is in the way.
void take_step(Player *player, RoomId to);
void arrive(Player *player, RoomId room);
// The closed door on the way to this neighbour, or NULL.
const Feature *closed_door(const Player *player, RoomId to);
// The chest in this room that the player has not emptied, or NULL.
const Feature *full_chest(const Player *player);
// Where the exit leads. On a tower's stairs it counts the floor.
RoomId climb(Player *player, Exit exit);
// NO_CELL outside the maze.
int maze_cell(const Player *player);
// The caller frees the array, of Exit.
GArray *exits_here(const Player *player);
void open_path(Player *player, RoomId from, const char *command, RoomId to, const char *set);

// view.c

// Appends a line, in which `backticks` mark what to type.
void tell(Player *player, const char *format, ...) G_GNUC_PRINTF(2, 3);
void show_room(Player *player);
// Keeps what follows a room from being read as one of the things in it.
void show_gap(Player *player);
void show_maze(Player *player);
void show_prompt(Player *player);
// Gets the prompt out of the way of text that was not asked for.
void show_interruption(Player *player);
