#include "tracker.h"

#include <string.h>

#include "fit.h"
#include "mapper.h"
#include "wend/map/loan.h"

static bool is_first_word_among(const char *command, char *const *words) {
    const size_t length = strcspn(command, " ");
    for (; words && *words; words++)
        if (strlen(*words) == length && g_ascii_strncasecmp(command, *words, length) == 0)
            return true;
    return false;
}

SentKind tracker_classify(Tracker *tracker, const char *command) {
    bool all_mapped;
    if (is_first_word_among(command, tracker->settings->looks))
        return strchr(command, ' ') ? SENT_PEEK : SENT_LOOK;
    if (direction_parse(command) ||
        locator_knows_move(&tracker->locator, (Move){.command = command}, &all_mapped))
        return SENT_MOVE;
    return SENT_OTHER;
}

void tracker_sent(Tracker *tracker, const char *command, Ticket ticket) {
    // With no prompt to end it, what has come so far answers the commands before this one.
    Reader *reader = &tracker->reader;
    if (!tracker->shown && !reader->greeting && !reader->expects_prompts &&
        reader->deadline != NEVER && !reader->open.room)
        reader_close(reader);
    Sent sent = {.text = g_strstrip(g_strdup(command)),
                 .ticket = ticket,
                 .at = context_now(tracker->context),
                 .swallowed = tracker->pager_closer != NULL};
    if (ticket.way)
        sent.kind = ticket.ends_way || direction_parse(command) ? SENT_MOVE : SENT_OTHER;
    else
        sent.kind = tracker_classify(tracker, sent.text);
    if (sent.swallowed)
        sent.kind = SENT_OTHER;
    g_clear_pointer(&tracker->pager_closer, g_free);
    answers_sent(&tracker->answers, sent);
    tracker->reader.asked = tracker->answers.sent_count;
}

RoomReport tracker_report(const Tracker *tracker) {
    static const char *const none[] = {NULL};
    const Sighting *shown = tracker->shown;
    return (RoomReport){.room = tracker->in_transit ? NO_ROOM : locator_position(&tracker->locator),
                        .name = shown ? shown->name : "",
                        .exits = shown ? (const char *const *)tracker->exit_names->pdata : none,
                        .things = shown ? (const char *const *)shown->things->pdata : none};
}

static void keep_shown(Tracker *tracker, Reply *reply) {
    sighting_free(tracker->shown);
    tracker->shown = g_steal_pointer(&reply->room);
    g_ptr_array_set_size(tracker->exit_names, 0);
    for (guint i = 0; i < tracker->shown->exits->len; i++)
        g_ptr_array_add(tracker->exit_names,
                        g_array_index(tracker->shown->exits, SeenExit, i).command);
    g_ptr_array_add(tracker->exit_names, NULL);
}

static Move move_of(const Tracker *tracker, const Sent *sent, const Reply *reply) {
    if (reply->belated || (sent && sent->kind == SENT_LOOK))
        return (Move){.is_look = true};
    if (!sent || !*sent->text || sent->swallowed || reply->jumped)
        return (Move){0};
    // Where the room may be a teleport's, the move is a link only if the room left lists it.
    const Direction direction = direction_parse(sent->text);
    const bool is_doubtful = tracker->is_muddled || (direction && sent->heard != NEVER);
    const bool possible = !is_doubtful || !tracker->shown || !tracker->shown->exits_known ||
                          tracker->shown->directions & DIRECTION_BIT(direction);
    const bool is_exit =
        sent->kind == SENT_MOVE ||
        (sent->heard == NEVER && !is_first_word_among(sent->text, tracker->settings->jumps));
    return (Move){.command = sent->text, .way = sent->ticket.way, .links = possible && is_exit};
}

static bool place_in_maze(Tracker *tracker) {
    const RoomId you = context_marker(tracker->context, "maze:you");
    if (you)
        locator_place(&tracker->locator, you);
    return you;
}

static void offer_lattice(Tracker *tracker, const Sent *sent, const Sighting *seen) {
    Cell cell;
    if (!tracker->settings->learns ||
        context_cell(tracker->context, locator_position(&tracker->locator), &cell))
        return;
    g_autofree char *line =
        counting_note(&tracker->counting, sent ? direction_parse(sent->text) : DIR_NONE, seen);
    if (!line)
        return;
    g_autofree char *offer = g_strconcat(
        "These titles count your steps. If the place is endless, this keeps it off the map:\n",
        line, NULL);
    tracker->listener->notice(offer, tracker->listener->data);
}

static void locate(Tracker *tracker, const Sent *sent, const Reply *reply) {
    Locator *locator = &tracker->locator;
    tracker->in_transit = sent && sent->ticket.way && !sent->ticket.ends_way;
    if (tracker->in_transit)
        return;
    context_reclaim_ids(tracker->context);
    const bool placed = reply->has_maze && place_in_maze(tracker);
    locator->learns = tracker->settings->learns && !locator->awaited;
    if (locator->learns)
        map_begin_change(context_map(tracker->context), "mapping a room");
    locator_observe(locator, placed ? (Move){.is_look = true} : move_of(tracker, sent, reply),
                    reply->room);
}

static void note_refusal(Tracker *tracker, const Sent *sent, const Verdict *verdict,
                         bool has_text) {
    if (tracker->in_transit && sent->kind == SENT_MOVE) {
        tracker->in_transit = false;
        locator_place(&tracker->locator, NO_ROOM);
    }
    const RoomId here = locator_position(&tracker->locator);
    const bool is_flat_no = verdict->kind == VERDICT_NO_EXIT || verdict->kind == VERDICT_REFUSED ||
                            (!verdict->kind && has_text);
    if (is_flat_no && sent->kind == SENT_MOVE && tracker->settings->learns &&
        context_is_computed(tracker->context, here)) {
        map_begin_change(context_map(tracker->context), "noting a wall");
        locator_note_wall(&tracker->locator, direction_parse(sent->text),
                          verdict->kind == VERDICT_NO_EXIT);
    }
    if (verdict->kind == VERDICT_DOOR && tracker->settings->learns &&
        !context_is_temporary(tracker->context, here))
        mapper_flag_exit(context_map(tracker->context), here, sent->text, WAY_DOOR, NULL);
}

static void answered(const Sent *sent, Reply *reply, void *data) {
    static const Verdict no_verdict;
    Tracker *tracker = data;
    const bool is_peek = sent && sent->kind == SENT_PEEK;
    const Outcome outcome = {.sent = sent,
                             .verdict = reply ? &reply->verdict : &no_verdict,
                             .shows_room = reply && reply_shows_room(reply) && !is_peek,
                             .has_text = reply ? reply->has_text : sent && sent->heard != NEVER,
                             .from = locator_position(&tracker->locator)};
    if (reply && (outcome.shows_room || (reply->belated && reply->room))) {
        locate(tracker, sent, reply);
        offer_lattice(tracker, sent, reply->room);
        keep_shown(tracker, reply);
    } else if (sent) {
        note_refusal(tracker, sent, outcome.verdict, outcome.has_text);
    }
    if (reply && reply->has_maze && place_in_maze(tracker) && sent && sent->kind != SENT_MOVE) {
        g_free(tracker->maze_command);
        tracker->maze_command = g_strdup(sent->text);
    }
    if (outcome.verdict->kind == VERDICT_LOST)
        locator_place(&tracker->locator, NO_ROOM);
    tracker->is_muddled =
        reply ? reply->continues && outcome.shows_room : sent && sent->kind == SENT_MOVE;
    if (outcome.shows_room) {
        const RoomReport report = tracker_report(tracker);
        tracker->listener->room(&report, tracker->listener->data);
    }
    tracker->outcome(&outcome, tracker->data);
}

static bool is_like_shown(const Tracker *tracker, const Sighting *room) {
    const Sighting *shown = tracker->shown;
    if (shown && shown->game_id && room->game_id)
        return g_str_equal(shown->game_id, room->game_id);
    return shown && g_str_equal(shown->name, room->name) &&
           (!room->exits_known || !(room->directions & ~shown->directions));
}

// A title with no exits line must be the one expected or, where none is, have a description.
static Claim judge_tentative(Tracker *tracker, const Sent *sent, const Sighting *room) {
    if (sent->kind == SENT_LOOK)
        return room->has_body || is_like_shown(tracker, room) ? CLAIM_LOOK : CLAIM_UNSURE;
    if (room->game_id)
        return CLAIM_UNSURE;
    const Move move = {.command = sent->text, .way = sent->ticket.way};
    bool all_mapped;
    locator_knows_move(&tracker->locator, move, &all_mapped);
    const bool is_room = (room->has_body && !all_mapped) ||
                         locator_expects_name(&tracker->locator, move, room->name);
    return is_room ? CLAIM_MOVE : CLAIM_UNSURE;
}

static Claim judge(const Sent *sent, const Sighting *room, void *data) {
    Tracker *tracker = data;
    if (room->tentative)
        return judge_tentative(tracker, sent, room);
    if (!is_like_shown(tracker, room))
        return tracker->shown ? CLAIM_MOVE : CLAIM_UNSURE;
    const Move move = {.command = sent->text, .way = sent->ticket.way};
    bool all_mapped;
    locator_knows_move(&tracker->locator, move, &all_mapped);
    return all_mapped && !locator_expects(&tracker->locator, move, room) ? CLAIM_LOOK
                                                                         : CLAIM_UNSURE;
}

static void take_reply(Reply *reply, void *data) {
    answers_reply(&((Tracker *)data)->answers, reply);
}

static void start_listening(Tracker *tracker) {
    reader_init(&tracker->reader, take_reply, tracker);
    answers_init(&tracker->answers, tracker->settings, &(AnswerListener){answered, judge, tracker});
}

static void stop_listening(Tracker *tracker) {
    reader_destroy(&tracker->reader);
    answers_destroy(&tracker->answers);
    g_clear_pointer(&tracker->pager_closer, g_free);
}

void tracker_init(Tracker *tracker) {
    start_listening(tracker);
    locator_init(&tracker->locator, tracker->context);
    counting_init(&tracker->counting);
    tracker->exit_names = g_ptr_array_new();
}

void tracker_destroy(Tracker *tracker) {
    stop_listening(tracker);
    locator_destroy(&tracker->locator);
    counting_destroy(&tracker->counting);
    sighting_free(tracker->shown);
    g_ptr_array_unref(tracker->exit_names);
    g_free(tracker->maze_command);
}

void tracker_reset(Tracker *tracker) {
    if (reader_is_open(&tracker->reader))
        reader_close(&tracker->reader);
    answers_tick(&tracker->answers, NEVER);
    stop_listening(tracker);
    start_listening(tracker);
}

// The reply that holds the diagram places the player again, after the move that it answers.
void tracker_maze_changed(Tracker *tracker) {
    tracker->reader.open.has_maze = reader_is_open(&tracker->reader);
    g_clear_pointer(&tracker->maze_command, g_free);
    if (!answers_await_room(&tracker->answers))
        place_in_maze(tracker);
}
