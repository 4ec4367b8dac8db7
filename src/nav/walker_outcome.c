// What the walker makes of each answer from the game.
#include "setback.h"
#include "walker_route.h"

static const Micros PROBE_REST = 500 * MILLISECOND;

static void step_answered(Walker *walker, const Outcome *outcome) {
    if (walker->off_route)
        return;
    const Sent *sent = outcome->sent;
    const Step step = *step_at(walker, walker->done);
    const RoomId from = origin_of(walker, walker->done);
    Verdict verdict = *outcome->verdict;
    if (outcome->shows_room && sent->ticket.ends_way && (position(walker) == step.to || !step.to)) {
        if (!step.to)
            explorer_note_exit(goal_explorer(walker->goal), from, step.way, false);
        walker->done++;
        setback_overcome(walker, from, step);
        return;
    }
    if (outcome->shows_room && !sent->ticket.ends_way)
        return;
    if (sent->swallowed)
        verdict.kind = VERDICT_REPLAN;
    // Opening a door shows no room, and is no refusal.
    if (!verdict.kind && sent->kind != SENT_MOVE)
        return;
    if (outcome->shows_room && verdict.kind != VERDICT_WAIT)
        verdict.kind = VERDICT_REPLAN;
    if (!verdict.kind)
        verdict.kind = outcome->has_text ? VERDICT_REFUSED : VERDICT_WAIT;
    setback_note(walker, from, step, &verdict, outcome->shows_room);
    goal_reconsider(walker->goal);
}

static void probe_answered(Walker *walker, const Outcome *outcome) {
    const Verdict *verdict = outcome->verdict;
    const bool will_retry =
        !outcome->shows_room &&
        (verdict->kind == VERDICT_BUSY || setback_try_remedy(walker, verdict, outcome->sent->text));
    if (!will_retry) {
        prober_note(&walker->prober, outcome->shows_room);
        g_ptr_array_set_size(walker->attempts.remedies, 0);
    } else if (verdict->kind == VERDICT_BUSY) {
        walker_hold(walker, HOLD_REST, MAX(verdict->delay, PROBE_REST));
    }
}

static void own_command_answered(Walker *walker, const Outcome *outcome) {
    const Sent *sent = outcome->sent;
    walker->in_flight--;
    if (sent->ticket.way) {
        step_answered(walker, outcome);
    } else if (sent->kind == SENT_MOVE) {
        probe_answered(walker, outcome);
    }
}

static bool is_awaiting(const Walker *walker) {
    return walker->hold == HOLD_ARRIVAL || walker->hold == HOLD_LAST_HOPE ||
           walker->hold == HOLD_SCRIPT;
}

// A ferry or a script is done when the player is where it leads, or when a trigger says so.
static void watch_awaited_step(Walker *walker, const Outcome *outcome) {
    const Setback *awaited =
        walker->hold == HOLD_LAST_HOPE ? &walker->last_refusal : &walker->setback;
    const VerdictKind kind = outcome->verdict->kind;
    if (awaited->step.to ? position(walker) == awaited->step.to : outcome->shows_room) {
        walker_release(walker);
        setback_overcome(walker, awaited->from, awaited->step);
    } else if (kind == VERDICT_DONE || kind == VERDICT_REPLAN) {
        walker->must_look = walker->hold == HOLD_SCRIPT;
        if (walker->hold == HOLD_SCRIPT)
            verdict_set(&walker->setback.verdict, &(Verdict){.kind = VERDICT_REPLAN});
        walker_release(walker);
    } else if (kind == VERDICT_BLOCKED && walker->hold != HOLD_LAST_HOPE) {
        walker->wake = context_now(walker->context);
    }
}

void walker_outcome(Walker *walker, const Outcome *outcome) {
    if (!walker->goal)
        return;
    if (outcome->sent && outcome->sent->ticket.walk == walker->serial)
        own_command_answered(walker, outcome);
    else if (is_awaiting(walker))
        watch_awaited_step(walker, outcome);
    if (outcome->shows_room && position(walker)) {
        goal_visit(walker->goal, position(walker));
        walker->prober.steps = walker->prober.noted = 0;
    }
    if (!walker->tracker->in_transit && position(walker) != origin_of(walker, walker->done)) {
        walker->off_route = true;
        goal_reconsider(walker->goal);
    }
    if (outcome->shows_room && position(walker) != outcome->from)
        walker->has_looked = false;
}
