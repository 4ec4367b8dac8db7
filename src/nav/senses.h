// The monsters and loot that triggers have reported, room by room.
#pragma once

#include "wend/nav/explore.h"

typedef struct {
    ExploreWeights weights;
    int level;
    GHashTable *rooms; // RoomId -> Sensed; under NO_ROOM, those of the room being shown
    uint64_t version;  // grows with each report
} Senses;

void senses_init(Senses *senses);
void senses_destroy(Senses *senses);

void senses_add_monster(Senses *senses, RoomId room, int level, bool is_boss);
void senses_add_loot(Senses *senses, RoomId room, int value);
void senses_forget(Senses *senses, RoomId room);
// The reply has ended with the player in `room`, which gets what was reported in it.
void senses_settle(Senses *senses, RoomId room, bool was_shown);

// Sets the terms `monsters` and `loot`.
void senses_score(const Senses *senses, RoomScore *score);
// The most that those two terms add up to in any room.
int senses_best_lure(const Senses *senses);
// The level of the room's strongest monster if it is feared, else 0.
int senses_fear(const Senses *senses, RoomId room);
