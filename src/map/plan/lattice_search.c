// The fewest steps between two rooms of a lattice.
//
// A* takes single steps, and from each room that is the nearest yet also shoots straight runs at
// the goal as far as the first obstacle, so distance alone costs nothing. Where A* reaches its
// limit, as at a wall a million rooms out, a greedy search finds some way round.
#include "crossing.h"

#include <inttypes.h>

#include "frontier.h"

enum {
    MOST_ROOMS = 50000, // for each of the two searches
    MOST_RUNS_A_SHOT = 8,
    BEARINGS = 27
};

// Holds the difference of any two coordinates, and sums of a few.
typedef __int128 Wide;
#define FAR ((Wide)1 << 100)

// How far one step can go along each vector whose parts are -1, 0 or 1.
typedef struct {
    int reach[BEARINGS];
} Gauge;

typedef struct Node Node;
struct Node {
    Coordinates at;
    const Node *parent;
    Direction direction; // of the run from the parent
    uint64_t count;
    Wide behind, ahead; // steps taken, and the fewest that can be left
    guint serial;
};

typedef struct {
    Gauge gauge;
    DirectionSet directions;
    GHashTable *obstacles;
    Coordinates goal;
    bool greedy;
    GPtrArray *nodes;
    GHashTable *best; // the set of each room's best Node
    GSequence *open;
} Quest;

static Wide along(int bearing, Wide x, Wide y, Wide z) {
    return (bearing % 3 - 1) * x + (bearing / 3 % 3 - 1) * y + (bearing / 9 - 1) * z;
}

static Gauge gauge_for(DirectionSet directions) {
    Gauge gauge = {0};
    for (Direction direction = DIR_N; direction < DIR_IN; direction++) {
        const Offset step = direction_offset(direction);
        for (int i = 0; directions & DIRECTION_BIT(direction) && i < BEARINGS; i++)
            gauge.reach[i] = MAX(gauge.reach[i], (int)along(i, step.x, step.y, step.z));
    }
    return gauge;
}

// No route has fewer steps, and one step takes at most 1 off it. FAR if there is none.
static Wide fewest_steps(const Gauge *gauge, Coordinates from, Coordinates to) {
    const Wide x = (Wide)to.x - from.x, y = (Wide)to.y - from.y, z = (Wide)to.z - from.z;
    Wide fewest = 0;
    for (int i = 0; i < BEARINGS; i++) {
        const Wide length = along(i, x, y, z);
        const int reach = gauge->reach[i];
        if (length > 0 && reach == 0)
            return FAR;
        if (length > fewest * reach)
            fewest = (length + reach - 1) / reach;
    }
    return fewest;
}

int64_t lattice_estimate(DirectionSet directions, Coordinates from, Coordinates to) {
    const Gauge gauge = gauge_for(directions);
    const Wide fewest = fewest_steps(&gauge, from, to);
    return (int64_t)MIN(fewest, UNREACHED);
}

// False past the end of the range.
static bool advance(Coordinates from, Direction direction, uint64_t count, Coordinates *to) {
    const Offset step = direction_offset(direction);
    return !__builtin_add_overflow(from.x, (Wide)count * step.x, &to->x) &&
           !__builtin_add_overflow(from.y, (Wide)count * step.y, &to->y) &&
           !__builtin_add_overflow(from.z, (Wide)count * step.z, &to->z);
}

// The longest run of which every step brings the goal a step nearer.
static uint64_t useful_run(const Quest *quest, const Node *from, Direction direction) {
    uint64_t low = 0, high = (uint64_t)MIN(from->ahead, (Wide)UINT64_MAX);
    while (low < high) {
        const uint64_t count = low == 0 ? 1 : high - (high - low) / 2;
        Coordinates to;
        if (advance(from->at, direction, count, &to) &&
            fewest_steps(&quest->gauge, to, quest->goal) == from->ahead - count)
            low = count;
        else
            high = count - 1;
    }
    return low;
}

static bool bars_entry(const Quest *quest, const Obstacle *obstacle) {
    return obstacle && obstacle->closed && !coordinates_equal(obstacle->at, quest->goal);
}

// How much of a run comes before the first obstacle.
static uint64_t clear_run(const Quest *quest, Coordinates from, Direction direction,
                          uint64_t count) {
    const Offset step = direction_offset(direction);
    GHashTableIter each;
    g_hash_table_iter_init(&each, quest->obstacles);
    for (void *key; g_hash_table_iter_next(&each, &key, NULL);) {
        const Obstacle *obstacle = key;
        const Wide distance = step.x   ? ((Wide)obstacle->at.x - from.x) * step.x
                              : step.y ? ((Wide)obstacle->at.y - from.y) * step.y
                                       : ((Wide)obstacle->at.z - from.z) * step.z;
        Coordinates met;
        if (distance < 0 || distance > count || !advance(from, direction, distance, &met) ||
            !coordinates_equal(met, obstacle->at))
            continue;
        if (distance > 0 && bars_entry(quest, obstacle))
            count = distance - 1;
        else if (obstacle->walls & DIRECTION_BIT(direction))
            count = distance;
    }
    return count;
}

static gint by_promise(gconstpointer left, gconstpointer right, gpointer data) {
    const Node *a = left, *b = right;
    const Wide longer =
        ((const Quest *)data)->greedy ? 0 : a->behind + a->ahead - b->behind - b->ahead;
    const Wide order = longer ?: (a->ahead - b->ahead ?: (Wide)a->serial - b->serial);
    return (order > 0) - (order < 0);
}

// NULL unless it is a new or a shorter way to its room.
static const Node *offer(Quest *quest, Node node) {
    const Node *known = g_hash_table_lookup(quest->best, &node);
    if (known && (quest->greedy || known->behind <= node.behind))
        return NULL;
    node.ahead = fewest_steps(&quest->gauge, node.at, quest->goal);
    if (node.ahead == FAR)
        return NULL;
    node.serial = quest->nodes->len;
    Node *kept = g_memdup2(&node, sizeof node);
    g_ptr_array_add(quest->nodes, kept);
    g_hash_table_add(quest->best, kept);
    g_sequence_insert_sorted(quest->open, kept, by_promise, quest);
    return kept;
}

static const Node *offer_run(Quest *quest, const Node *from, Direction direction, uint64_t count) {
    Node node = {
        .parent = from, .direction = direction, .count = count, .behind = from->behind + count};
    return count > 0 && advance(from->at, direction, count, &node.at) &&
                   !bars_entry(quest, g_hash_table_lookup(quest->obstacles, &node.at))
               ? offer(quest, node)
               : NULL;
}

static void shoot(Quest *quest, const Node *from) {
    for (int runs = 0; from && runs < MOST_RUNS_A_SHOT; runs++) {
        Direction best = DIR_NONE;
        uint64_t longest = 0;
        for (Direction direction = DIR_N; direction < DIR_IN; direction++) {
            if (!(quest->directions & DIRECTION_BIT(direction)))
                continue;
            uint64_t count = useful_run(quest, from, direction);
            if (count > longest)
                count = clear_run(quest, from->at, direction, count);
            if (count > longest) {
                longest = count;
                best = direction;
            }
        }
        from = offer_run(quest, from, best, longest);
    }
}

// The goal's node; NULL at the limit, or with nothing open if there is no way.
static const Node *search(Quest *quest, Coordinates start) {
    g_sequence_remove_range(g_sequence_get_begin_iter(quest->open),
                            g_sequence_get_end_iter(quest->open));
    g_hash_table_remove_all(quest->best);
    g_ptr_array_set_size(quest->nodes, 0);
    offer(quest, (Node){.at = start});
    Wide nearest = FAR;
    while (!g_sequence_is_empty(quest->open) && quest->nodes->len < MOST_ROOMS) {
        GSequenceIter *first = g_sequence_get_begin_iter(quest->open);
        const Node *node = g_sequence_get(first);
        g_sequence_remove(first);
        if (node->ahead == 0)
            return node;
        if (node->ahead < nearest)
            shoot(quest, node);
        nearest = MIN(nearest, node->ahead);
        const Obstacle *here = g_hash_table_lookup(quest->obstacles, &node->at);
        for (Direction direction = DIR_N; direction < DIR_IN; direction++)
            if (quest->directions & ~(here ? here->walls : 0) & DIRECTION_BIT(direction))
                offer_run(quest, node, direction, 1);
    }
    return NULL;
}

static void trace(const Node *end, const Way *const *ways, GArray *runs) {
    g_autoptr(GPtrArray) last_first = g_ptr_array_new();
    for (; end->parent; end = end->parent)
        g_ptr_array_add(last_first, (Node *)end);
    for (guint i = last_first->len; i-- > 0;) {
        const Node *node = last_first->pdata[i];
        runs_append(runs, (StepRun){ways[node->direction], node->count});
    }
}

static char *explain(const Quest *quest, const char *name) {
    if (quest->nodes->len == 0)
        return g_strdup_printf("the directions of %s do not lead there", name);
    const Node *nearest = quest->nodes->pdata[0];
    for (guint i = 1; i < quest->nodes->len; i++)
        if (((const Node *)quest->nodes->pdata[i])->ahead < nearest->ahead)
            nearest = quest->nodes->pdata[i];
    g_autofree char *limit = g_sequence_is_empty(quest->open)
                                 ? g_strdup("")
                                 : g_strdup_printf(", and the search for a way round stopped at "
                                                   "its limit of %d rooms",
                                                   MOST_ROOMS);
    return g_strdup_printf("a wall, a ban or a closed room stops the way at %s:%" PRId64 ",%" PRId64
                           ",%" PRId64 "%s",
                           name, nearest->at.x, nearest->at.y, nearest->at.z, limit);
}

void lattice_search(const Way *const *ways, DirectionSet directions, GHashTable *obstacles,
                    Crossing *crossing) {
    g_autoptr(GPtrArray) nodes = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) best = g_hash_table_new(coordinates_hash, coordinates_same);
    g_autoptr(GSequence) open = g_sequence_new(NULL);
    Quest quest = {
        gauge_for(directions), directions, obstacles, crossing->to.at, false, nodes, best, open};
    const Node *end = search(&quest, crossing->from.at);
    quest.greedy = true;
    if (!end && !g_sequence_is_empty(open))
        end = search(&quest, crossing->from.at);
    if (end)
        trace(end, ways, crossing->runs);
    else
        crossing->failure = explain(&quest, crossing->to.space);
}
