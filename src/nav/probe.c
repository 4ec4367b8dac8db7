#include "probe.h"

#include "fit.h"

enum {
    SAMPLE = 64,
    DEPTH = 3
};

typedef struct {
    RoomId rooms[SAMPLE];
    unsigned count;
} Belief;

// Scores count pairs of candidates that would still look alike, so lower is better.
typedef uint64_t Score;
static const Score UNSAFE = UINT64_MAX;

static bool is_avoided(const Context *context, RoomId room) {
    g_autoptr(GPtrArray) avoided = g_ptr_array_new();
    context_entries(context, ENTRY_AVOIDED, avoided);
    for (guint i = 0; i < avoided->len; i++)
        if (((const ContextEntry *)avoided->pdata[i])->to == room)
            return true;
    return false;
}

// Where a plain step leads, or NO_ROOM if it is not safe to take blind.
static RoomId safe_target(const Context *context, RoomId from, Direction direction, GArray *exits) {
    context_exits(context, from, exits);
    for (guint i = 0; i < exits->len; i++) {
        const Exit exit = g_array_index(exits, Exit, i);
        if (exit.way->direction != direction)
            continue;
        const Room *room = context_room(context, exit.to);
        const bool plain = exit.way->part_count == 1 && !exit.way->scripted &&
                           exit.way->conditions.count == 0 && !(exit.way->flags & WAY_STALE);
        const bool safe = plain && room && room->exit_count > 0 && !is_avoided(context, exit.to) &&
                          !context_banned_until(context, from, exit.to);
        return safe ? exit.to : NO_ROOM;
    }
    return NO_ROOM;
}

static bool leads_back(const Room *room, RoomId from) {
    for (uint32_t i = 0; i < room->exit_count; i++)
        if (room->exits[i].to == from)
            return true;
    return room->id == from;
}

static Score best_score(const Context *context, const Belief *belief, unsigned depth,
                        GArray *exits);

// What is left to tell apart after this step, summed over it and the best `depth` steps after it.
// A candidate without a safe way counts as told apart, at a price: `risky`.
static Score score_step(const Context *context, const Belief *belief, Direction direction,
                        unsigned depth, GArray *exits, unsigned *risky) {
    Belief reached = {.count = 0};
    for (unsigned i = 0; i < belief->count; i++) {
        const RoomId to = safe_target(context, belief->rooms[i], direction, exits);
        *risky += !to ? SAMPLE : !leads_back(context_room(context, to), belief->rooms[i]);
        bool known = !to;
        for (unsigned j = 0; j < reached.count; j++)
            known |= reached.rooms[j] == to;
        if (!known)
            reached.rooms[reached.count++] = to;
    }
    if (reached.count == 0)
        return UNSAFE;
    Score score = 0;
    while (reached.count > 0) {
        const Room *first = context_room(context, reached.rooms[0]);
        Belief alike = {.count = 0}, rest = {.count = 0};
        for (unsigned i = 0; i < reached.count; i++) {
            const bool same = fit_alike(first, context_room(context, reached.rooms[i]));
            Belief *side = same || i == 0 ? &alike : &rest;
            side->rooms[side->count++] = reached.rooms[i];
        }
        score += (Score)alike.count * (alike.count - 1);
        if (alike.count > 1 && depth > 0)
            score += best_score(context, &alike, depth - 1, exits);
        reached = rest;
    }
    return score;
}

static Score best_score(const Context *context, const Belief *belief, unsigned depth,
                        GArray *exits) {
    Score best = (Score)belief->count * (belief->count - 1) * (depth + 1);
    const DirectionSet listed = fit_listed_directions(context_room(context, belief->rooms[0]));
    for (Direction direction = DIR_N; direction < DIR_COUNT && best > 0; direction++) {
        unsigned risky = 0;
        if (!(listed & DIRECTION_BIT(direction)))
            continue;
        const Score score = score_step(context, belief, direction, depth, exits, &risky);
        if (risky < SAMPLE)
            best = MIN(best, score);
    }
    return best;
}

// How often the step was taken from these candidates, or UINT_MAX if it was refused there.
static unsigned times_taken(const Prober *prober, ProbeStep probe) {
    unsigned times = 0;
    for (unsigned i = 0; i < prober->noted; i++) {
        const ProbeStep *past = &prober->log[i];
        if (past->candidates == probe.candidates && past->direction == probe.direction) {
            if (!past->moved)
                return UINT_MAX;
            times++;
        }
    }
    return times;
}

// Undoing a step that told nothing would only pace between two rooms of a long road. So the way
// back counts as taken more often than the way on.
static unsigned staleness(const Prober *prober, ProbeStep probe) {
    const unsigned times = times_taken(prober, probe);
    const ProbeStep *last = prober->noted > 0 ? &prober->log[prober->noted - 1] : NULL;
    if (!last || !last->moved || last->candidates != probe.candidates ||
        direction_opposite(last->direction) != probe.direction)
        return times;
    const unsigned onward = times_taken(prober, *last);
    return onward == UINT_MAX ? times : MAX(times, onward + 1);
}

Direction prober_choose(Prober *prober, const Context *context, RoomList candidates,
                        Direction preferred) {
    if (prober->steps++ >= MOST_PROBES)
        return DIR_NONE;
    Belief belief = {.count = 0};
    ProbeStep probe = {0}, best = {0};
    for (uint32_t i = 0; i < candidates.count; i++) {
        probe.candidates = probe.candidates * 31 + candidates.ids[i];
        if (belief.count < SAMPLE && context_room(context, candidates.ids[i]))
            belief.rooms[belief.count++] = candidates.ids[i];
    }
    g_autoptr(GArray) exits = g_array_new(FALSE, FALSE, sizeof(Exit));
    Score lowest = UNSAFE;
    unsigned best_rank = UINT_MAX;
    for (probe.direction = DIR_N; probe.direction < DIR_COUNT; probe.direction++) {
        unsigned risky = 0;
        const unsigned times = staleness(prober, probe);
        const Score score = score_step(context, &belief, probe.direction, DEPTH, exits, &risky);
        if (times == UINT_MAX || score == UNSAFE)
            continue;
        // Steps with a way back come before one-way steps, and those before unmapped ones, until
        // they have been tried to no avail.
        const unsigned rank = 2 * times + (risky >= SAMPLE ? 5 : risky > 0 ? 3 : 0);
        const bool tells_more = score < lowest || (score == lowest && probe.direction == preferred);
        if (rank < best_rank || (rank == best_rank && tells_more)) {
            best = probe;
            lowest = score;
            best_rank = rank;
        }
    }
    prober->log[prober->noted] = best;
    return best.direction;
}

void prober_note(Prober *prober, bool moved) {
    if (prober->noted < prober->steps && prober->noted < MOST_PROBES)
        prober->log[prober->noted++].moved = moved;
}
