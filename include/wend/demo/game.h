// The rules of a served world. It has no sockets and no clock: lines and the time go in, text comes
// out. Doors, mazes and houses are each player's own; people and chat are shared.
#pragma once

#include "wend/base/time.h"
#include "wend/demo/world.h"

typedef struct Game Game;
typedef struct Player Player;

// The most bytes in a command.
#define GAME_LINE_LIMIT 1000

typedef struct {
    int health, most_health, moves, most_moves;
} Vitals;

// A listener must not call back into the game.
typedef struct {
    // UTF-8 with colours and CRLF. It ends in a prompt, unless the player has to wait or has quit.
    void (*text)(const char *text, void *data);
    // The prompt just given ends the answer to a command.
    void (*answered)(void *data);
    void (*vitals)(Vitals vitals, void *data);
    void (*quit)(void *data);
    void *data;
} PlayerListener;

// The world is borrowed. With the same seed, the Nth player to join meets the same mazes and luck.
Game *game_new(World *world, uint32_t seed, Micros now);
// Every player must have left.
void game_free(Game *game);

// Tells the time and runs what is due. Call it before each input, and at game_deadline.
void game_advance(Game *game, Micros now);
// NEVER when there is nothing to wait for.
Micros game_deadline(const Game *game);

Player *game_join(Game *game, const PlayerListener *listener);
// Any bytes will do.
void game_command(Player *player, const char *line);
// Frees the player.
void game_leave(Player *player);
