// Iterated local search for a path with fixed ends whose legs may cost differently each way.
// The moves reverse a stretch, or swap two adjacent stretches; only near neighbours are tried, and
// only around stops whose legs have just changed.
#include "tour.h"

#include <string.h>

enum {
    NEIGHBOURS = 7,
    LONGEST_KICK = 30
};

typedef struct {
    const int64_t *legs;
    int count, neighbour_count;
    int *order;
    int place[MOST_TO_REORDER];
    // The cost of the path up to each place, walked forward and backward.
    int64_t forward[MOST_TO_REORDER], backward[MOST_TO_REORDER];
    int neighbours[MOST_TO_REORDER][NEIGHBOURS];
    int active[MOST_TO_REORDER], active_count;
    bool is_active[MOST_TO_REORDER];
    uint64_t random;
} Path;

static int64_t leg(const Path *path, int from, int to) {
    return path->legs[from * path->count + to];
}

static int64_t between(const Path *path, int from_place, int to_place) {
    return leg(path, path->order[from_place], path->order[to_place]);
}

static int64_t leg_after(const Path *path, int place) {
    return path->forward[place + 1] - path->forward[place];
}

// Brings everything after `place` up to date.
static void measure(Path *path, int place) {
    for (int i = place + 1; i < path->count; i++) {
        path->place[path->order[i]] = i;
        path->forward[i] = path->forward[i - 1] + between(path, i - 1, i);
        path->backward[i] = path->backward[i - 1] + between(path, i, i - 1);
    }
}

static void find_neighbours(Path *path, int stop) {
    int *nearest = path->neighbours[stop], found = 0;
    for (int other = 0; other < path->count; other++) {
        if (other == stop)
            continue;
        int at = found;
        for (; at > 0 && leg(path, stop, nearest[at - 1]) > leg(path, stop, other); at--)
            if (at < NEIGHBOURS)
                nearest[at] = nearest[at - 1];
        if (at < NEIGHBOURS)
            nearest[at] = other;
        found = MIN(found + 1, NEIGHBOURS);
    }
}

// Wakes the stops at both ends of the leg after `place`.
static void wake(Path *path, int place) {
    for (int i = place; i <= place + 1; i++) {
        int stop = path->order[i];
        if (!path->is_active[stop]) {
            path->is_active[stop] = true;
            path->active[path->active_count++] = stop;
        }
    }
}

// Moves are named by the legs that they cut: those after places a < b < c.

static void swap_stretches(Path *path, int a, int b, int c) {
    wake(path, a);
    wake(path, b);
    wake(path, c);
    int first[MOST_TO_REORDER], *start = path->order + a + 1;
    memcpy(first, start, (b - a) * sizeof(int));
    memmove(start, start + (b - a), (c - b) * sizeof(int));
    memcpy(start + (c - b), first, (b - a) * sizeof(int));
    measure(path, a);
}

static bool try_reversal(Path *path, int a, int b) {
    if (a < 0 || b <= a + 1 || b >= path->count - 1)
        return false;
    int64_t reversed = between(path, a, b) + path->backward[b] - path->backward[a + 1] +
                       between(path, a + 1, b + 1);
    if (reversed >= path->forward[b + 1] - path->forward[a])
        return false;
    wake(path, a);
    wake(path, b);
    for (int low = a + 1, high = b; low < high; low++, high--) {
        int stop = path->order[low];
        path->order[low] = path->order[high];
        path->order[high] = stop;
    }
    measure(path, a);
    return true;
}

// Tries the swaps in which the stop at `a` goes on to the one after `b`.
static bool try_swaps(Path *path, int a, int b) {
    if (b < 0 || a == path->count - 1)
        return false;
    int64_t gain = leg_after(path, a) - between(path, a, b + 1);
    if (gain <= 0)
        return false;
    gain += leg_after(path, b);
    for (int i = 0; i < path->neighbour_count; i++) {
        int next = path->neighbours[path->order[b]][i], c = path->place[next] - 1;
        int64_t left = gain - leg(path, path->order[b], next);
        if (left <= 0)
            break;
        bool in_turn = a < b ? c > b || c < a : c > b && c < a;
        if (c >= 0 && in_turn && left + leg_after(path, c) > between(path, c, a + 1)) {
            int low = MIN(a, MIN(b, c)), high = MAX(a, MAX(b, c));
            swap_stretches(path, low, a + b + c - low - high, high);
            return true;
        }
    }
    return false;
}

static void improve_around(Path *path, int stop) {
    int own = path->place[stop];
    int64_t longer = MAX(own > 0 ? leg_after(path, own - 1) : 0,
                         own < path->count - 1 ? leg_after(path, own) : 0);
    for (int i = 0; i < path->neighbour_count; i++) {
        int neighbour = path->neighbours[stop][i], other = path->place[neighbour];
        int low = MIN(own, other), high = MAX(own, other);
        if (leg(path, stop, neighbour) >= longer || try_reversal(path, low, high) ||
            try_reversal(path, low - 1, high - 1) || try_swaps(path, own, other - 1))
            return;
    }
}

static int64_t descend(Path *path) {
    while (path->active_count > 0) {
        int stop = path->active[--path->active_count];
        path->is_active[stop] = false;
        improve_around(path, stop);
    }
    return path->forward[path->count - 1];
}

// From 0 to below `limit`, the same on every run.
static int draw(Path *path, int limit) {
    path->random = path->random * 6364136223846793005U + 1442695040888963407U;
    return (int)((path->random >> 33) % limit);
}

static void kick(Path *path) {
    int legs = path->count - 1, longest = MIN(LONGEST_KICK, (legs - 1) / 2);
    int a = draw(path, legs);
    int b = (a + 1 + draw(path, longest)) % legs, c = (b + 1 + draw(path, longest)) % legs;
    int low = MIN(a, MIN(b, c)), high = MAX(a, MAX(b, c));
    swap_stretches(path, low, a + b + c - low - high, high);
}

void tour_reorder(const int64_t *legs, int count, int kicks, int *order) {
    for (int i = 0; i < count; i++)
        order[i] = i;
    if (count < 4)
        return;
    Path path = {legs, count, MIN(NEIGHBOURS, count - 1), order};
    measure(&path, 0);
    for (int i = 0; i < count; i++)
        find_neighbours(&path, i);
    for (int i = 0; i < count - 1; i++)
        wake(&path, i);

    int best[MOST_TO_REORDER];
    int64_t best_cost = descend(&path);
    for (int i = 0; i < kicks; i++) {
        memcpy(best, order, count * sizeof(int));
        kick(&path);
        int64_t cost = descend(&path);
        if (cost <= best_cost) {
            best_cost = cost;
        } else {
            memcpy(order, best, count * sizeof(int));
            measure(&path, 0);
        }
    }
}
