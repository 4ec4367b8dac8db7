#include "senses.h"

#include <stdlib.h>

enum {
    MOST_MONSTERS = 16,
    LEVELS_OF_INTEREST = 10
};

typedef struct {
    int level;
    bool is_boss;
} Monster;

typedef struct {
    Monster monsters[MOST_MONSTERS];
    unsigned monster_count;
    int strongest;
    int64_t loot;
} Sensed;

void senses_init(Senses *senses) {
    *senses = (Senses){.rooms = g_hash_table_new_full(NULL, NULL, NULL, g_free)};
}

void senses_destroy(Senses *senses) {
    g_hash_table_unref(senses->rooms);
}

static Sensed *find(const Senses *senses, RoomId room) {
    return g_hash_table_lookup(senses->rooms, GUINT_TO_POINTER(room));
}

static Sensed *change(Senses *senses, RoomId room) {
    senses->version++;
    if (!find(senses, room))
        g_hash_table_insert(senses->rooms, GUINT_TO_POINTER(room), g_new0(Sensed, 1));
    return find(senses, room);
}

void senses_add_monster(Senses *senses, RoomId room, int level, bool is_boss) {
    Sensed *sensed = change(senses, room);
    sensed->strongest = MAX(sensed->strongest, level);
    if (sensed->monster_count < MOST_MONSTERS)
        sensed->monsters[sensed->monster_count++] = (Monster){level, is_boss};
}

void senses_add_loot(Senses *senses, RoomId room, int value) {
    change(senses, room)->loot += value;
}

void senses_forget(Senses *senses, RoomId room) {
    senses->version += g_hash_table_remove(senses->rooms, GUINT_TO_POINTER(room));
}

void senses_settle(Senses *senses, RoomId room, bool was_shown) {
    if (room && was_shown)
        senses_forget(senses, room);
    const Sensed *reported = find(senses, NO_ROOM);
    if (room && reported) {
        for (unsigned i = 0; i < reported->monster_count; i++)
            senses_add_monster(senses, room, reported->monsters[i].level,
                               reported->monsters[i].is_boss);
        Sensed *sensed = change(senses, room);
        sensed->strongest = MAX(sensed->strongest, reported->strongest);
        sensed->loot += reported->loot;
    }
    senses_forget(senses, NO_ROOM);
}

// Loot counts by its doublings, so that one hoard does not drown all else.
static int loot_points(const Senses *senses, int64_t value) {
    if (value <= 0)
        return 0;
    const int doublings = (int)g_bit_storage((gulong)value) - 1;
    const int64_t eighths = 8 * doublings + (value << 3 >> doublings);
    return (int)(senses->weights.loot * eighths / 8);
}

void senses_score(const Senses *senses, RoomScore *score) {
    const Sensed *sensed = find(senses, score->room);
    const ExploreWeights *weights = &senses->weights;
    score->monsters = 0;
    score->loot = sensed ? loot_points(senses, sensed->loot) : 0;
    for (unsigned i = 0; sensed && i < sensed->monster_count; i++) {
        const Monster monster = sensed->monsters[i];
        const int nearness = MAX(0, LEVELS_OF_INTEREST - abs(monster.level - senses->level));
        const int worth = weights->monster + monster.is_boss * weights->boss;
        score->monsters += worth * nearness / LEVELS_OF_INTEREST;
    }
}

int senses_best_lure(const Senses *senses) {
    GHashTableIter rooms;
    g_hash_table_iter_init(&rooms, senses->rooms);
    int best = 0;
    for (void *room; g_hash_table_iter_next(&rooms, &room, NULL);) {
        RoomScore score = {.room = GPOINTER_TO_UINT(room)};
        senses_score(senses, &score);
        best = MAX(best, score.monsters + score.loot);
    }
    return best;
}

int senses_fear(const Senses *senses, RoomId room) {
    const Sensed *sensed = find(senses, room);
    const bool feared = sensed && sensed->strongest > senses->level + senses->weights.margin;
    return feared ? sensed->strongest : 0;
}
