#include "spots.h"

#include <math.h>

#include "fit.h"

// A pocket among known rooms, or on the rim, is dear to come back for.
enum {
    OTHER_DOOR = 4,
    UNSEEN_SIDE = 1,
    WALLED_SIDE = -1,
    ON_THE_RIM = -1,
    STEP_OUTWARD = -2
};

void spots_init(Spots *spots) {
    *spots = (Spots){.rooms = g_hash_table_new(NULL, NULL)};
}

void spots_clear(Spots *spots) {
    g_hash_table_unref(spots->rooms);
}

// It does no harm that far spots coincide.
static void *key_of(Offset at) {
    return GUINT_TO_POINTER(1U << 30 | (at.x & 0xfffU) << 18 | (at.y & 0xfffU) << 6 |
                            (at.z & 0x3fU));
}

void spots_add(Spots *spots, Offset at, RoomId room) {
    if (!g_hash_table_insert(spots->rooms, key_of(at), GUINT_TO_POINTER(room)))
        return;
    spots->sum_x += at.x;
    spots->sum_y += at.y;
    spots->least = (Offset){MIN(spots->least.x, at.x), MIN(spots->least.y, at.y)};
    spots->most = (Offset){MAX(spots->most.x, at.x), MAX(spots->most.y, at.y)};
}

RoomId spots_room(const Spots *spots, Offset at) {
    return GPOINTER_TO_UINT(g_hash_table_lookup(spots->rooms, key_of(at)));
}

static double from_middle(const Spots *spots, Offset at) {
    const double count = MAX(g_hash_table_size(spots->rooms), 1);
    return hypot(at.x - spots->sum_x / count, at.y - spots->sum_y / count);
}

double spots_slack(const Spots *spots, const Context *context, Offset from, Offset to) {
    const int rims = (to.x == spots->least.x || to.x == spots->most.x) +
                     (to.y == spots->least.y || to.y == spots->most.y);
    // The loop counts the door at `from` too.
    int slack = ON_THE_RIM * rims - OTHER_DOOR;
    for (Direction around = DIR_N; around <= DIR_SE; around++) {
        const Room *room = context_room(context, spots_room(spots, offset_moved(to, around)));
        if (!room)
            slack += UNSEEN_SIDE;
        else if (fit_listed_directions(room) & DIRECTION_BIT(direction_opposite(around)))
            slack += OTHER_DOOR;
        else if (around <= DIR_W)
            slack += WALLED_SIDE;
    }
    return slack + STEP_OUTWARD * (from_middle(spots, to) - from_middle(spots, from));
}
