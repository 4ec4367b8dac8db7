#include "walker.h"

#include "ahead.h"
#include "fit.h"
#include "setback.h"
#include "walker_route.h"
#include "wend/map/loan.h"

static const Micros SCRIPT_WAIT = 300 * SECOND;
static const Micros STOP_WAIT = 2 * SECOND;

static void outgoing_free(void *data) {
    Outgoing *outgoing = data;
    g_free(outgoing->text);
    g_free(outgoing);
}

void walker_init(Walker *walker) {
    walker->steps = g_array_new(FALSE, FALSE, sizeof(Step));
    walker->plan = route_new();
    walker->attempts.remedies = g_ptr_array_new_with_free_func(g_free);
    walker->wake = NEVER;
}

// Leaves the walker as walker_init did, but for the count of walks.
static void clear_walk(Walker *walker) {
    g_queue_clear_full(&walker->outbox, outgoing_free);
    g_array_set_size(walker->steps, 0);
    g_ptr_array_set_size(walker->attempts.remedies, 0);
    verdict_set(&walker->setback.verdict, NULL);
    walker->tracker->locator.awaited = NO_ROOM;
    *walker = (Walker){.context = walker->context,
                       .settings = walker->settings,
                       .listener = walker->listener,
                       .tracker = walker->tracker,
                       .serial = walker->serial + 1,
                       .steps = walker->steps,
                       .plan = walker->plan,
                       .taken = walker->taken,
                       .attempts.remedies = walker->attempts.remedies,
                       .wake = NEVER};
}

void walker_destroy(Walker *walker) {
    g_clear_pointer(&walker->goal, goal_free);
    g_free(walker->stop_reason);
    clear_walk(walker);
    g_array_unref(walker->steps);
    route_free(walker->plan);
    g_ptr_array_unref(walker->attempts.remedies);
    g_free(walker->taken);
}

void walker_finish(Walker *walker, WalkResult result, const char *reason) {
    g_autoptr(Goal) goal = walker->goal;
    g_autofree char *stop_reason = walker->stop_reason;
    if (!goal)
        return;
    clear_walk(walker);
    g_autofree char *remark = goal_remark(goal);
    reason = reason ? reason : remark;
    const WalkReport report = {stop_reason ? WALK_STOPPED : result, position(walker),
                               stop_reason ? stop_reason : reason, goal_unvisited(goal)};
    walker->listener->walk_ended(&report, walker->listener->data);
}

void walker_start(Walker *walker, Goal *goal) {
    clear_walk(walker);
    walker->goal = goal;
    walker_think(walker);
}

void walker_stop(Walker *walker, const char *reason) {
    if (!walker->goal || walker->stop_reason)
        return;
    walker->stop_reason = g_strdup(reason);
    walker->off_route = true;
    g_queue_clear_full(&walker->outbox, outgoing_free);
    walker_hold(walker, HOLD_REST, STOP_WAIT);
    walker_think(walker);
}

void walker_replan(Walker *walker) {
    walker->off_route = true;
    if (walker->goal)
        goal_refresh(walker->goal);
}

void walker_queue(Walker *walker, const char *text, const Way *way, bool ends_way) {
    const Outgoing outgoing = {g_strdup(text), {walker->serial, way, ends_way}};
    g_queue_push_tail(&walker->outbox, g_memdup2(&outgoing, sizeof outgoing));
}

void walker_hold(Walker *walker, Hold hold, Micros duration) {
    walker->hold = hold;
    walker->wake = context_now(walker->context) + duration;
}

void walker_release(Walker *walker) {
    walker->hold = HOLD_NONE;
    walker->wake = NEVER;
    walker->tracker->locator.awaited = NO_ROOM;
}

static bool lacks_handler(const Way *way, void *data) {
    const NavListener *listener = ((const Walker *)data)->listener;
    return !listener->handles_exit(way->command, listener->data);
}

PlanOptions walker_plan_options(const Walker *walker) {
    PlanOptions options = walker->settings->limits;
    options.lacks_handler = lacks_handler;
    options.data = (void *)walker;
    return options;
}

void walker_hold_ids(const Walker *walker, Map *map) {
    const RoomId held[] = {walker->setback.from,       walker->setback.step.to,
                           walker->last_refusal.from,  walker->last_refusal.step.to,
                           walker->attempts.link.from, walker->attempts.link.to};
    for (size_t i = 0; i < G_N_ELEMENTS(held); i++)
        map_hold_id(map, held[i]);
    for (guint i = 0; i <= walker->steps->len; i++)
        map_hold_id(map, origin_of(walker, i));
    if (walker->goal)
        goal_hold_ids(walker->goal, map);
}

// Replaces the steps that have not been sent.
static GoalState plan_rest(Walker *walker, bool settle) {
    const PlanOptions options = walker_plan_options(walker);
    const RoomId start = origin_of(walker, walker->sent);
    context_reclaim_ids(walker->context);
    const GoalState state = goal_plan(walker->goal, start, &options, settle, walker->plan);
    g_array_set_size(walker->steps, walker->sent);
    if (state == GOAL_ROUTE)
        g_array_append_vals(walker->steps, walker->plan->steps->data, walker->plan->steps->len);
    walker->planned_version = context_version(walker->context);
    return state;
}

static void clear_route(Walker *walker) {
    g_array_set_size(walker->steps, 0);
    walker->from = position(walker);
    walker->done = walker->sent = 0;
    walker->off_route = false;
}

static void go_on_from_here(Walker *walker) {
    if (!walker->off_route && walker->sent < walker->steps->len &&
        walker->planned_version == context_version(walker->context))
        return;
    // Each stretch of a far route may have its share of setbacks.
    if (walker->plan->runs->len > 0 && walker->done > 0 && walker->done == walker->steps->len)
        walker->setbacks = 0;
    clear_route(walker);
    goal_visit(walker->goal, walker->from);
    GoalState state = plan_rest(walker, false);
    if (state == GOAL_NO_WAY && setback_waits_for_way(walker))
        return;
    if (state == GOAL_NO_WAY) {
        goal_reconsider(walker->goal);
        state = plan_rest(walker, true);
    }
    if (state == GOAL_MET) {
        walker_finish(walker, WALK_ARRIVED, NULL);
    } else if (state == GOAL_NO_WAY) {
        const PlanOptions options = walker_plan_options(walker);
        g_autofree char *reason = goal_explain(walker->goal, walker->from, &options);
        walker_finish(walker, WALK_FAILED, reason);
    }
}

static void look(Walker *walker) {
    walker->must_look = false;
    walker->has_looked = true;
    walker_queue(walker, walker->settings->looks[0], NULL, false);
}

// The first step towards the goal, if the player is in this room.
static Direction direction_to_goal(Walker *walker, RoomId from) {
    if (goal_explorer(walker->goal))
        return DIR_NONE;
    const PlanOptions options = walker_plan_options(walker);
    const bool has_route =
        goal_plan(walker->goal, from, &options, false, walker->plan) == GOAL_ROUTE;
    goal_reconsider(walker->goal);
    return has_route && walker->plan->steps->len > 0
               ? g_array_index(walker->plan->steps, Step, 0).way->direction
               : DIR_NONE;
}

static void find_position(Walker *walker) {
    Tracker *tracker = walker->tracker;
    const RoomList candidates = locator_candidates(&tracker->locator);
    clear_route(walker);
    if (goal_is_met(walker->goal, candidates)) {
        walker_finish(walker, WALK_ARRIVED, NULL);
    } else if (candidates.count == 0 && tracker->maze_command && !walker->has_reread_maze) {
        walker->has_reread_maze = true;
        walker_queue(walker, tracker->maze_command, NULL, false);
    } else if (!walker->has_looked && walker->prober.steps == 0) {
        look(walker);
    } else if (candidates.count == 0) {
        walker_finish(walker, WALK_FAILED,
                      "I do not know where you are; tell me with #map here KEY");
    } else {
        const Direction probe = prober_choose(&walker->prober, walker->context, candidates,
                                              direction_to_goal(walker, candidates.ids[0]));
        if (probe) {
            walker_queue(walker, direction_short_name(probe), NULL, false);
            return;
        }
        g_autofree char *reason = g_strdup_printf(
            "I cannot tell which of %u rooms you are in; tell me with #map here KEY",
            candidates.count);
        walker_finish(walker, WALK_FAILED, reason);
    }
}

static bool is_quiet(const Walker *walker) {
    return walker->in_flight == 0 && walker->outbox.length == 0;
}

void walker_think(Walker *walker) {
    const bool is_due = context_now(walker->context) >= walker->wake;
    if (walker->stop_reason && (walker->in_flight == 0 || is_due))
        walker_finish(walker, WALK_STOPPED, NULL);
    if (!walker->goal || walker->stop_reason)
        return;
    if (walker->hold && is_due)
        setback_hold_expired(walker);
    if (!is_quiet(walker) || walker->paused || walker->hold)
        return;
    if (walker->must_look) {
        look(walker);
        return;
    }
    if (walker->setback.verdict.kind)
        setback_react(walker);
    if (walker->must_look)
        look(walker);
    if (!walker->goal || !is_quiet(walker) || walker->hold || walker->paused ||
        answers_await_room(&walker->tracker->answers))
        return;
    if (position(walker))
        go_on_from_here(walker);
    else
        find_position(walker);
}

static bool may_send_next(Walker *walker) {
    const Answers *answers = &walker->tracker->answers;
    if (walker->off_route || walker->hold || walker->paused || walker->sent == walker->steps->len)
        return false;
    if (walker->in_flight == 0)
        return !answers_await_room(answers);
    const guint ahead = walker->sent - walker->done;
    if (ahead == 0 || ahead >= (guint)walker->settings->window || !answers_are_counted(answers) ||
        goal_stops_at(walker->goal, origin_of(walker, walker->sent)))
        return false;
    if (walker->planned_version != context_version(walker->context) &&
        plan_rest(walker, false) != GOAL_ROUTE)
        return false;
    return walker->sent < walker->steps->len &&
           may_send_ahead(walker->context, origin_of(walker, walker->done),
                          step_at(walker, walker->done), ahead + 1);
}

static void hand_to_script(Walker *walker, RoomId from, Step step) {
    setback_note(walker, from, step, NULL, true);
    walker_hold(walker, HOLD_SCRIPT, SCRIPT_WAIT);
    walker->tracker->locator.awaited = step.to;
    walker->listener->take_exit(step.way->command, from, step.to, walker->listener->data);
}

static void queue_next_step(Walker *walker) {
    const RoomId from = origin_of(walker, walker->sent);
    const Step step = *step_at(walker, walker->sent++);
    const Way *way = step.way;
    if (way->scripted || way->part_count == 0) {
        hand_to_script(walker, from, step);
        return;
    }
    if (*way->opener && walker->attempts.remedies->len == 0)
        walker_queue(walker, way->opener, way, false);
    for (uint32_t i = 0; i < way->part_count; i++)
        walker_queue(walker, way->parts[i], way, i + 1 == way->part_count);
}

static Micros look_due(const Walker *walker) {
    const bool is_listening = walker->goal && !walker->stop_reason && walker->outbox.length == 0 &&
                              (walker->in_flight > 0 || !(walker->hold || walker->paused));
    return is_listening ? answers_look_due(&walker->tracker->answers) : NEVER;
}

const char *walker_take_command(Walker *walker) {
    if (!walker->goal)
        return NULL;
    walker_think(walker);
    if (walker->goal && walker->outbox.length == 0 && may_send_next(walker))
        queue_next_step(walker);
    if (walker->outbox.length == 0)
        return NULL;
    Tracker *tracker = walker->tracker;
    g_free(walker->taken);
    Ticket ticket = {.walk = walker->serial};
    if (tracker->pager_closer) {
        walker->taken = g_strdup(tracker->pager_closer);
    } else {
        g_autofree Outgoing *next = g_queue_pop_head(&walker->outbox);
        walker->taken = next->text;
        ticket = next->ticket;
    }
    walker->in_flight++;
    tracker_sent(tracker, walker->taken, ticket);
    return walker->taken;
}

void walker_tick(Walker *walker) {
    if (context_now(walker->context) >= look_due(walker))
        look(walker);
    walker_think(walker);
}

Micros walker_deadline(const Walker *walker) {
    return MIN(walker->wake, look_due(walker));
}
