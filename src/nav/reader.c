#include "reader.h"

#include <string.h>

// How long a reply stays open for the rest of it.
static const Micros WAIT_WITHOUT_PROMPTS = 20 * MILLISECOND;
static const Micros WAIT_FOR_PROMPT = 300 * MILLISECOND;
static const Micros WAIT_FOR_MARK = 1 * SECOND;
static const Micros WAIT_FOR_ANSWER = 20 * SECOND;
// A pause that ends what a game says on connecting.
static const Micros GREETING_PAUSE = 100 * MILLISECOND;

void reader_init(Reader *reader, void (*deliver)(Reply *reply, void *data), void *data) {
    *reader = (Reader){
        .deliver = deliver, .data = data, .greeting = true, .last_read = NEVER, .deadline = NEVER};
    page_init(&reader->page);
}

void reader_destroy(Reader *reader) {
    page_destroy(&reader->page);
    sighting_free(reader->open.room);
    verdict_set(&reader->open.verdict, NULL);
    sighting_free(reader->previous);
    sighting_free(reader->early);
    sighting_free(reader->room_data);
    msdp_room_clear(&reader->msdp);
    g_free(reader->exits_end);
}

bool reader_is_open(const Reader *reader) {
    const Reply *open = &reader->open;
    return open->has_text || open->room || open->verdict.kind || reader->room_data ||
           reader->prompt_seen;
}

static void deliver(Reader *reader, Reply *reply) {
    if (reply->room && !reply->room->tentative) {
        sighting_free(reader->previous);
        reader->previous = sighting_copy(reply->room);
    }
    if (reader->greeting)
        reply->asked = 0;
    reply->at = reader->now;
    Reply *delivered = g_memdup2(reply, sizeof *reply);
    *reply = (Reply){0};
    reader->deliver(delivered, reader->data);
}

static bool data_is_about_previous(const Reader *reader) {
    return reader->previous && reader->room_data->game_id &&
           sighting_agrees(reader->previous, reader->room_data);
}

static void deliver_belated_data(Reader *reader) {
    if (reader->previous->game_id)
        return;
    Reply belated = {.room = sighting_copy(reader->previous), .belated = true};
    sighting_join(belated.room, reader->room_data);
    deliver(reader, &belated);
}

// Room data came before the text of `room`, and may be about it or about the room before.
static void settle_early_data(Reader *reader, Sighting *room) {
    const bool about_this = sighting_agrees(room, reader->room_data);
    const bool about_previous = data_is_about_previous(reader);
    if (about_previous && !about_this)
        deliver_belated_data(reader);
    else if (!reader->room_data_lags || (about_this && !about_previous))
        sighting_join(room, reader->room_data);
    g_clear_pointer(&reader->room_data, sighting_free);
}

// Room data came with no room in the text that a pack could read.
static void settle_lone_data(Reader *reader) {
    Reply *open = &reader->open;
    Sighting *data = reader->room_data;
    const bool about_previous = data_is_about_previous(reader);
    if (open->room && *data->name && sighting_agrees(open->room, data) && !about_previous) {
        sighting_join(open->room, data);
    } else if (about_previous && !reader->previous->game_id) {
        deliver_belated_data(reader);
    } else {
        // The same room again may be the answer to `look`, but proves no move.
        data->tentative = about_previous;
        sighting_free(open->room);
        open->room = g_steal_pointer(&reader->room_data);
        open->asked = reader->asked;
    }
    g_clear_pointer(&reader->room_data, sighting_free);
}

static void take_room_data(Reader *reader, Sighting *data, bool lags) {
    Sighting *shown = reader->open.room;
    if (shown && (sighting_agrees(shown, data) || (!lags && !shown->game_id))) {
        sighting_join(shown, data);
        sighting_free(data);
        return;
    }
    if (reader->room_data && !lags)
        reader_close(reader);
    sighting_free(reader->room_data);
    reader->room_data = data;
    reader->room_data_lags = lags;
}

static void take_msdp(Reader *reader) {
    if (!reader->msdp.moved)
        return;
    Sighting *data = msdp_room_take(&reader->msdp);
    if (data)
        take_room_data(reader, data, true);
}

static void open_room(Reader *reader, Sighting *room, uint64_t asked) {
    if (reader->open.room) {
        reader->open.continues = true;
        deliver(reader, &reader->open);
    }
    if (reader->early) {
        room->game_id = g_steal_pointer(&reader->early->game_id);
        for (guint i = 0; reader->early->things->pdata[i]; i++)
            sighting_add_thing(room, reader->early->things->pdata[i]);
        g_clear_pointer(&reader->early, sighting_free);
    }
    if (reader->room_data)
        settle_early_data(reader, room);
    reader->open.room = room;
    reader->open.asked = asked;
    reader->open.has_text = true;
    reader->reading_things = false;
    reader->line_is_taken = true;
    page_clear(&reader->page);
}

void reader_close(Reader *reader) {
    Reply *open = &reader->open;
    if (!open->room) {
        // A room whose prompt is overdue has more to come.
        if (reader->prompt_seen || !reader->expects_prompts)
            open->room = page_guess_room(&reader->page);
        open->asked = reader->asked;
        if (reader->room_data)
            settle_lone_data(reader);
    }
    open->prompted = reader->prompt_seen;
    reader->after_bare_prompt = open->prompted && !open->marked;
    if (open->has_text)
        reader->expects_prompts = open->prompted;
    reader->prompt_seen = reader->reading_things = false;
    reader->deadline = NEVER;
    (open->prompted ? page_clear : page_pause)(&reader->page);
    g_clear_pointer(&reader->room_data, sighting_free);
    g_clear_pointer(&reader->early, sighting_free);
    g_clear_pointer(&reader->exits_end, g_free);
    if (open->has_text || open->prompted || open->marked || open->room || open->verdict.kind)
        deliver(reader, open);
    *open = (Reply){0};
    reader->greeting = false;
}

static void continue_exits(Reader *reader, const Line *line) {
    sighting_read_exits(reader->open.room, line->text, reader->exits_by_name);
    reader->line_is_taken = true;
    if (strstr(line->text, reader->exits_end))
        g_clear_pointer(&reader->exits_end, g_free);
}

// A greeting ends with a pause, or when the player and the game have begun to take turns.
static bool is_still_greeting(Reader *reader) {
    reader->turns += reader->asked != reader->asked_by_last_line;
    reader->asked_by_last_line = reader->asked;
    return reader->now - reader->last_read <= GREETING_PAUSE && reader->turns < 2;
}

void reader_line_begin(Reader *reader, const Line *line) {
    take_msdp(reader);
    if (reader->prompt_seen)
        reader_close(reader);
    reader->after_bare_prompt = false;
    if (reader->greeting)
        reader->greeting = is_still_greeting(reader);
    reader->open.has_text |= line->length > 0;
    reader->line_is_taken = !reader->reading_things;
    page_add(&reader->page, line, reader->asked);
    if (line->length == 0)
        reader->reading_things = false;
    if (reader->exits_end) {
        continue_exits(reader, line);
        page_mark_noise(&reader->page);
    }
}

void reader_line_end(Reader *reader, const Line *line) {
    if (reader->reading_things && !reader->line_is_taken)
        reader_thing(reader, line->text);
}

void reader_prompt(Reader *reader, bool marked) {
    take_msdp(reader);
    // The mark came in a read of its own, after its prompt had ended a reply.
    if (marked && reader->after_bare_prompt && !reader_is_open(reader)) {
        reader->after_bare_prompt = false;
        deliver(reader, &(Reply){.marked = true, .belated = true});
        return;
    }
    reader->prompt_seen = true;
    if (marked) {
        reader->open.marked = true;
        reader_close(reader);
    }
}

// A slow move's room may come with an unmarked prompt, and is the answer all the same.
void reader_time_out(Reader *reader) {
    const bool had_prompt = reader->prompt_seen;
    reader->open.marked = reader->mark_is_due && reader->open.room;
    reader_close(reader);
    reader->after_bare_prompt = had_prompt;
}

void reader_read_end(Reader *reader, bool mark_is_due) {
    take_msdp(reader);
    reader->last_read = reader->now;
    if (!reader_is_open(reader))
        return;
    reader->mark_is_due = mark_is_due;
    if (mark_is_due)
        reader->deadline = reader->now + (reader->prompt_seen ? WAIT_FOR_MARK : WAIT_FOR_ANSWER);
    else if (reader->prompt_seen)
        reader_close(reader);
    else
        reader->deadline =
            reader->now +
            (reader->expects_prompts || reader->greeting ? WAIT_FOR_PROMPT : WAIT_WITHOUT_PROMPTS);
}

const char *reader_exits(Reader *reader, const char *list, const char *end) {
    const PageRoom found = page_room(&reader->page);
    if (!found.room)
        return NULL;
    // Exits that stand on a line of their own are names, which may have spaces in them.
    reader->exits_by_name = end && !*end;
    sighting_read_exits(found.room, list, reader->exits_by_name);
    open_room(reader, found.room, found.asked);
    g_free(reader->exits_end);
    reader->exits_end = g_strdup(end);
    return found.origin;
}

void reader_dark(Reader *reader) {
    open_room(reader, sighting_new(""), reader->asked);
}

static Sighting *early(Reader *reader) {
    if (!reader->early)
        reader->early = sighting_new("");
    return reader->early;
}

void reader_id(Reader *reader, const char *id) {
    Sighting *holder = early(reader);
    g_free(holder->game_id);
    holder->game_id = g_strdup(id);
}

void reader_thing(Reader *reader, const char *thing) {
    sighting_add_thing(reader->open.room ? reader->open.room : early(reader), thing);
    reader_noise(reader);
}

void reader_noise(Reader *reader) {
    page_mark_noise(&reader->page);
    reader->line_is_taken = true;
}

void reader_verdict(Reader *reader, const Verdict *verdict) {
    // The first to speak is the trigger of highest priority, but any words beat a bare refusal.
    if (reader->open.verdict.kind <= VERDICT_REFUSED)
        verdict_set(&reader->open.verdict, verdict);
}

void reader_gmcp(Reader *reader, const char *package, const json_t *data) {
    Verdict verdict = {0};
    Sighting *room = room_data_from_gmcp(package, data, &verdict.kind);
    const Sighting *shown = reader->open.room;
    const bool follows_text = room && shown && !shown->game_id && sighting_agrees(shown, room);
    if ((room || verdict.kind) && reader->prompt_seen && !follows_text)
        reader_close(reader);
    if (room)
        take_room_data(reader, room, false);
    if (verdict.kind)
        reader_verdict(reader, &verdict);
}
