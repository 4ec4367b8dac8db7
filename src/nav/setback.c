#include "setback.h"

#include "fit.h"
#include "mapper.h"

enum {
    MOST_SETBACKS = 200,
    TRIES_WITHOUT_CAUSE = 3
};

static const Micros FIRST_REST = 500 * MILLISECOND;
static const Micros LONGEST_REST = 5 * SECOND;
static const Micros FERRY_WAIT = 120 * SECOND;
// How long a move that answered in unknown words may yet take to show its room.
static const Micros SLOW_STEP = 4 * SECOND;
static const Micros SLOW_PASSAGE = 20 * SECOND;

static bool is_link(Link link, RoomId from, RoomId to) {
    return link.from == from && link.to == to;
}

static void forget_attempts(Attempts *attempts, Link link) {
    g_ptr_array_set_size(attempts->remedies, 0);
    *attempts = (Attempts){.link = link, .remedies = attempts->remedies};
}

void setback_note(Walker *walker, RoomId from, Step step, const Verdict *verdict, bool surprised) {
    if (walker->off_route)
        return;
    walker->off_route = true;
    verdict_set(&walker->setback.verdict, verdict);
    walker->setback.from = from;
    walker->setback.step = step;
    walker->setback.surprised = surprised;
}

static bool may_learn_at(const Walker *walker, RoomId room) {
    return walker->settings->learns && !context_is_temporary(walker->context, room);
}

void setback_overcome(Walker *walker, RoomId from, Step step) {
    Attempts *attempts = &walker->attempts;
    if (walker->last_refusal.from == from && walker->last_refusal.step.to == step.to)
        context_unban(walker->context, from, step.to);
    walker->last_refusal.from = NO_ROOM;
    walker->has_reread_maze = false;
    // An exploration is many walks, and ends for reasons of its own.
    if (!step.to)
        walker->setbacks = 0;
    if (!is_link(attempts->link, from, step.to))
        return;
    if (attempts->is_door && attempts->remedies->len > 0 && may_learn_at(walker, from))
        mapper_flag_exit(context_map(walker->context), from, way_last_part(step.way), WAY_DOOR,
                         attempts->remedies->pdata[attempts->remedies->len - 1]);
    forget_attempts(attempts, (Link){0});
}

static int tries(const Walker *walker, const Setback *setback) {
    return walker->attempts.counts[setback->verdict.kind];
}

static void ban(Walker *walker, const Setback *setback) {
    forget_attempts(&walker->attempts, (Link){0});
    if (!setback->step.to) {
        explorer_note_exit(goal_explorer(walker->goal), setback->from, setback->step.way, true);
        return;
    }
    const Lease lease = {.until = context_now(walker->context) + walker->settings->ban};
    context_ban(walker->context, setback->from, setback->step.to, lease);
    goal_reconsider(walker->goal);
    walker->listener->blocked(setback->from, setback->step.to, walker->listener->data);
}

G_GNUC_PRINTF(3, 4)
static void give_up(Walker *walker, const Setback *setback, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    const Map *map = context_map(walker->context);
    g_autofree char *reason = g_strdup_printf("%s → %s: %s", map_key(map, setback->from),
                                              map_key(map, setback->step.to), cause);
    walker_finish(walker, WALK_FAILED, reason);
}

static void rest(Walker *walker, const Setback *setback) {
    const int count = tries(walker, setback);
    if (count > walker->settings->retries) {
        give_up(walker, setback, "still busy after %d tries", count);
        return;
    }
    Micros delay = FIRST_REST;
    for (int i = 1; i < count && delay < LONGEST_REST; i++)
        delay += delay / 3;
    walker_hold(walker, HOLD_REST,
                setback->verdict.delay ? setback->verdict.delay : MIN(delay, LONGEST_REST));
}

bool setback_try_remedy(Walker *walker, const Verdict *verdict, const char *move) {
    GPtrArray *tried = walker->attempts.remedies;
    const char *direction =
        direction_parse(move) ? direction_long_name(direction_parse(move)) : move;
    for (char **remedy = verdict->remedies; remedy && *remedy; remedy++) {
        g_autoptr(GString) command = g_string_new(*remedy);
        g_string_replace(command, REMEDY_DIRECTION, direction, 0);
        if (g_ptr_array_find_with_equal_func(tried, command->str, g_str_equal, NULL))
            continue;
        g_ptr_array_add(tried, g_strdup(command->str));
        walker->attempts.is_door = verdict->kind == VERDICT_DOOR;
        walker_queue(walker, command->str, NULL, false);
        return true;
    }
    return false;
}

// Boats and doorways come and go, and the game never listed a hidden exit.
static bool may_go_stale(const Walker *walker, const Setback *setback) {
    const Way *way = setback->step.way;
    const Sighting *shown = walker->tracker->shown;
    return may_learn_at(walker, setback->from) && way->direction && way->direction < DIR_IN &&
           !(way->flags & (WAY_HIDDEN | WAY_BY_HAND)) && way->part_count == 1 &&
           way->conditions.count == 0 && shown &&
           !(shown->directions & DIRECTION_BIT(way->direction));
}

// The position is doubted first, and the map only when the position has stood the test.
static void doubt(Walker *walker, const Setback *setback) {
    Tracker *tracker = walker->tracker;
    const DirectionSet step = DIRECTION_BIT(setback->step.way->direction);
    if (context_walls(walker->context, setback->from) & step && tries(walker, setback) == 1)
        return;
    if (tries(walker, setback) > 1) {
        if (may_go_stale(walker, setback))
            mapper_flag_exit(context_map(walker->context), setback->from,
                             way_last_part(setback->step.way), WAY_STALE, NULL);
        ban(walker, setback);
    } else if (tracker->maze_command && context_is_temporary(walker->context, setback->from)) {
        walker_queue(walker, tracker->maze_command, NULL, false);
    } else {
        if (tracker->shown)
            locator_doubt(&tracker->locator, tracker->shown);
        walker->must_look = true;
    }
}

static void await_arrival(Walker *walker, Hold hold, const Setback *setback, Micros duration) {
    walker_hold(walker, hold, duration);
    walker->tracker->locator.awaited = setback->step.to;
}

static void react(Walker *walker, const Setback *setback) {
    switch (setback->verdict.kind) {
    case VERDICT_REFUSED:
        walker->last_refusal = (Setback){.from = setback->from, .step = setback->step};
        ban(walker, setback);
        break;
    case VERDICT_BLOCKED:
        ban(walker, setback);
        break;
    case VERDICT_BUSY:
        rest(walker, setback);
        break;
    case VERDICT_DOOR:
        if (!setback_try_remedy(walker, &setback->verdict, way_last_part(setback->step.way)))
            ban(walker, setback);
        break;
    case VERDICT_FIRST:
        if (!setback_try_remedy(walker, &setback->verdict, way_last_part(setback->step.way)))
            rest(walker, setback);
        break;
    case VERDICT_NO_EXIT:
        doubt(walker, setback);
        break;
    case VERDICT_WAIT:
        if (tries(walker, setback) > walker->settings->retries)
            ban(walker, setback);
        else
            await_arrival(walker, HOLD_ARRIVAL, setback,
                          setback->verdict.delay ? setback->verdict.delay : FERRY_WAIT);
        break;
    default:
        if (tries(walker, setback) >= TRIES_WITHOUT_CAUSE)
            ban(walker, setback);
    }
}

void setback_react(Walker *walker) {
    Setback setback = walker->setback;
    walker->setback.verdict = (Verdict){0};
    if (!is_link(walker->attempts.link, setback.from, setback.step.to))
        forget_attempts(&walker->attempts, (Link){setback.from, setback.step.to});
    walker->attempts.counts[setback.verdict.kind]++;
    const bool is_stuck_there = locator_position(&walker->tracker->locator) == setback.from;
    const bool is_routine =
        setback.verdict.kind == VERDICT_BUSY || setback.verdict.kind == VERDICT_WAIT;
    if (!is_routine && ++walker->setbacks > MOST_SETBACKS)
        give_up(walker, &setback, "gave up after %d setbacks", MOST_SETBACKS);
    else if (is_stuck_there || setback.surprised)
        react(walker, &setback);
    verdict_set(&setback.verdict, NULL);
}

void setback_hold_expired(Walker *walker) {
    const Hold hold = walker->hold;
    walker_release(walker);
    if (hold == HOLD_LAST_HOPE)
        walker->last_refusal.from = NO_ROOM;
    if (hold != HOLD_ARRIVAL && hold != HOLD_SCRIPT)
        return;
    walker->must_look = true;
    ban(walker, &walker->setback);
}

bool setback_waits_for_way(Walker *walker) {
    const Setback *refusal = &walker->last_refusal;
    if (refusal->from && refusal->from == locator_position(&walker->tracker->locator)) {
        const Direction direction = direction_parse(way_last_part(refusal->step.way));
        const bool is_passage = !direction || direction >= DIR_IN || refusal->step.way->alone;
        await_arrival(walker, HOLD_LAST_HOPE, refusal, is_passage ? SLOW_PASSAGE : SLOW_STEP);
        return true;
    }
    const Micros expiry = context_next_expiry(walker->context);
    if (!walker->settings->waits_for_bans || expiry == NEVER)
        return false;
    walker_hold(walker, HOLD_REST, expiry - context_now(walker->context));
    return true;
}
