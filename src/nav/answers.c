#include "answers.h"

static const Micros LONGEST_SILENCE = 60 * SECOND;
static const Micros LONGEST_HOLD = 1500 * MILLISECOND;

static void sent_free(void *data) {
    Sent *sent = data;
    g_free(sent->text);
    g_free(sent);
}

void answers_init(Answers *answers, const NavSettings *settings, const AnswerListener *listener) {
    *answers = (Answers){.listener = *listener, .settings = settings, .held_until = NEVER};
}

void answers_destroy(Answers *answers) {
    g_queue_clear_full(&answers->commands, sent_free);
    g_queue_clear_full(&answers->replies, (GDestroyNotify)reply_free);
}

bool answers_are_counted(const Answers *answers) {
    return answers->has_marks &&
           (answers->chatter == CHATTER_UNKNOWN ? answers->settings->marks_answers
                                                : answers->chatter == CHATTER_UNMARKED);
}

// How long an answer may take before we suspect that none is coming.
static Micros patience(const Answers *answers) {
    return 3 * SECOND + 4 * answers->round_trip;
}

// How much later than another an answer may be by chance.
static Micros jitter(const Answers *answers) {
    return 150 * MILLISECOND + answers->round_trip;
}

void answers_sent(Answers *answers, Sent sent) {
    sent.number = ++answers->sent_count;
    sent.heard = NEVER;
    g_queue_push_tail(&answers->commands, g_memdup2(&sent, sizeof sent));
}

// Commands that were answered without a room wait in the queue too, ahead of this one.
static GList *first_unheard(const Answers *answers) {
    GList *link = answers->commands.head;
    while (link && ((const Sent *)link->data)->heard != NEVER)
        link = link->next;
    return link;
}

bool answers_swallow_next(Answers *answers) {
    const GList *paged = first_unheard(answers);
    Sent *next = paged && paged->next ? paged->next->data : NULL;
    if (next) {
        next->swallowed = true;
        next->kind = SENT_OTHER;
    }
    return next;
}

static bool can_answer(const Reply *reply, const GList *command) {
    return command && ((const Sent *)command->data)->number <= reply->asked;
}

static bool is_answer(const Answers *answers, const Reply *reply) {
    if (reply->belated)
        return false;
    if (answers_are_counted(answers))
        return reply->marked;
    return reply_shows_room(reply) || reply->verdict.kind;
}

// Hands the oldest reply, the oldest command, or both to the listener.
static void hand_over(Answers *answers, bool with_command, bool with_reply) {
    Sent *sent = with_command ? g_queue_pop_head(&answers->commands) : NULL;
    g_autoptr(Reply) reply = with_reply ? g_queue_pop_head(&answers->replies) : NULL;
    answers->held_until = NEVER;
    if (sent && reply && sent->heard == NEVER) {
        const Micros took = MIN(reply->at - sent->at, 2 * SECOND);
        answers->round_trip = answers->round_trip ? (3 * answers->round_trip + took) / 4 : took;
    }
    answers->has_shown_room |= reply && reply_shows_room(reply);
    answers->listener.answered(sent, reply, answers->listener.data);
    if (sent)
        sent_free(sent);
}

// Whether the reply may belong to a later command than the oldest.
static bool may_be_passed_over(const Answers *answers, const Sent *oldest, const Reply *reply) {
    if (oldest->kind == SENT_LOOK && oldest->heard == NEVER && !oldest->ticket.walk &&
        reply_shows_room(reply) &&
        answers->listener.judge(oldest, reply->room, answers->listener.data) == CLAIM_MOVE)
        return true;
    const bool old = reply->at - oldest->at > patience(answers);
    if (answers_are_counted(answers))
        return !oldest->ticket.walk &&
               (old || (oldest->kind == SENT_OTHER && reply_shows_room(reply)));
    return old || oldest->heard != NEVER || oldest->kind == SENT_OTHER;
}

static bool later_commands_explain_replies(const Answers *answers) {
    const GList *command = answers->commands.head->next;
    for (const GList *link = answers->replies.head; link; link = link->next) {
        if (!is_answer(answers, link->data))
            continue;
        if (!can_answer(link->data, command))
            return false;
        command = command->next;
    }
    return true;
}

typedef enum {
    PAIR,
    PASS_OVER,
    HOLD
} Decision;

static Decision decide(Answers *answers, const Reply *reply, Micros now) {
    const Sent *oldest = answers->commands.head->data;
    // It had its answer before we knew that this game's answers can be counted.
    if (oldest->heard_mark && answers_are_counted(answers))
        return PASS_OVER;
    if (!may_be_passed_over(answers, oldest, reply) || !later_commands_explain_replies(answers))
        return PAIR;
    const Sent *next = answers->commands.head->next->data;
    // Before the first room, `n` and `w` are answers to the questions of a login.
    const bool is_move = oldest->kind == SENT_MOVE && answers->has_shown_room;
    if (!is_move && (oldest->heard != NEVER || oldest->ticket.walk))
        return PASS_OVER;
    if (oldest->kind == SENT_MOVE && next->kind == SENT_LOOK) {
        const Claim claim =
            reply_shows_room(reply)
                ? answers->listener.judge(oldest, reply->room, answers->listener.data)
                : CLAIM_MOVE;
        if (claim != CLAIM_UNSURE)
            return claim == CLAIM_MOVE ? PAIR : PASS_OVER;
    }
    // The walker can afford to be sure. A player who types on wants the map to keep up.
    if (answers->held_until == NEVER)
        answers->held_until =
            reply->at + (next->ticket.walk
                             ? patience(answers)
                             : MIN(next->at - oldest->at, LONGEST_HOLD) + jitter(answers));
    return now < answers->held_until ? HOLD : PASS_OVER;
}

// A title with no exits line is a room if it is the one that the oldest command should show.
static void weigh_tentative_room(Answers *answers, Reply *reply) {
    Sighting *room = reply->room;
    if (!room || !room->tentative || reply->verdict.kind ||
        !can_answer(reply, answers->commands.head))
        return;
    const Sent *oldest = answers->commands.head->data;
    if (oldest->kind != SENT_MOVE && oldest->kind != SENT_LOOK)
        return;
    const Claim claim = answers->listener.judge(oldest, room, answers->listener.data);
    room->tentative = claim != (oldest->kind == SENT_MOVE ? CLAIM_MOVE : CLAIM_LOOK);
}

// A prompt with no text answers a command such as a pager's `q`, but leaves a move under way.
static void hear(Answers *answers, const Reply *reply) {
    const GList *link = first_unheard(answers);
    if (!can_answer(reply, link))
        return;
    Sent *sent = link->data;
    if (reply->has_text || (reply->prompted && sent->kind == SENT_OTHER)) {
        sent->heard = reply->at;
        sent->heard_mark = reply->marked;
    }
}

static void settle(Answers *answers, Micros now) {
    for (Reply *reply; (reply = g_queue_peek_head(&answers->replies));) {
        if (!can_answer(reply, answers->commands.head)) {
            hand_over(answers, false, true);
            continue;
        }
        weigh_tentative_room(answers, reply);
        if (!is_answer(answers, reply)) {
            if (!answers_are_counted(answers))
                hear(answers, reply);
            hand_over(answers, false, true);
            continue;
        }
        const Decision decision = decide(answers, reply, now);
        if (decision == HOLD)
            return;
        hand_over(answers, true, decision == PAIR);
    }
}

// Games differ in which prompts they mark, and show it by what they send unasked. A prompt counts
// as unmarked only once more text has followed it.
static void study_marks(Answers *answers, const Reply *reply) {
    const bool unasked = g_queue_is_empty(&answers->commands) && reply->has_text;
    if (reply->marked && answers->seen_room &&
        (reply->belated ? answers->last_was_bare_chatter : unasked))
        answers->chatter = CHATTER_MARKED;
    else if (reply->has_text && answers->last_was_bare_chatter && answers->has_marks)
        answers->chatter = CHATTER_UNMARKED;
    if (reply->has_text || reply->marked)
        answers->last_was_bare_chatter = unasked && reply->prompted && !reply->marked;
    answers->has_marks |= reply->marked;
    answers->seen_room |= answers->has_marks && (reply_shows_room(reply) || reply->belated);
}

void answers_reply(Answers *answers, Reply *reply) {
    study_marks(answers, reply);
    g_queue_push_tail(&answers->replies, reply);
    settle(answers, reply->at);
}

// When we give up on all that waits: each command has had its chance by then.
static Micros expiry(const Answers *answers) {
    if (!answers->commands.tail)
        return NEVER;
    const Sent *last = answers->commands.tail->data;
    // No room will follow the walker's `stand` or `open door`, and the walk is waiting.
    const bool is_remedy = last->ticket.walk && !last->ticket.way && last->kind == SENT_OTHER;
    if (last->heard != NEVER)
        return last->heard + (is_remedy ? jitter(answers) : patience(answers));
    const bool shows_room = last->kind == SENT_MOVE || last->ticket.walk;
    return last->at + (shows_room ? LONGEST_SILENCE : 2 * patience(answers));
}

Micros answers_deadline(const Answers *answers) {
    return MIN(answers->held_until, expiry(answers));
}

void answers_tick(Answers *answers, Micros now) {
    if (now >= answers->held_until)
        settle(answers, now);
    if (now < expiry(answers))
        return;
    settle(answers, NEVER);
    while (!g_queue_is_empty(&answers->commands))
        hand_over(answers, true, false);
}

bool answers_await_any(const Answers *answers) {
    return answers->commands.length > 0;
}

bool answers_await_room(const Answers *answers) {
    for (const GList *link = answers->commands.head; link; link = link->next) {
        const Sent *sent = link->data;
        if (sent->kind == SENT_MOVE || sent->kind == SENT_LOOK)
            return true;
    }
    return false;
}

Micros answers_look_due(const Answers *answers) {
    if (answers_are_counted(answers) || answers->replies.length > 0)
        return NEVER;
    for (const GList *link = answers->commands.tail; link; link = link->prev) {
        const Sent *sent = link->data;
        if (sent->kind == SENT_LOOK)
            break;
        if (sent->kind == SENT_MOVE)
            return sent->heard == NEVER
                       ? sent->at + patience(answers)
                       : MAX(sent->heard + 50 * MILLISECOND, sent->at + jitter(answers));
    }
    return NEVER;
}
