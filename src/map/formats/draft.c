#include "draft.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "wend/base/error.h"
#include "wend/map/changes.h"
#include "wend/map/foreign.h"

#define MOST_WEIGHT 1e10

Draft *draft_new(size_t file_size, ReadReport *report, GError **error) {
    g_autoptr(Draft) draft = g_new(Draft, 1);
    *draft = (Draft){
        .map = map_new(),
        .report = report ?: &draft->unwanted_report,
        .rooms = g_array_new(false, false, sizeof(DraftRoom)),
        .exits = g_array_new(false, false, sizeof(DraftExit)),
        .data = g_array_new(false, false, sizeof(Datum)),
        .places = g_array_new(false, true, sizeof(uint32_t)),
        .texts = g_string_chunk_new(64 << 10),
        .command = g_string_new(NULL),
        .step_weight = WEIGHT_ONE,
    };
    map_set_loading(draft->map, true);
    return reading_begin(file_size, draft->report, error) ? g_steal_pointer(&draft) : NULL;
}

void draft_free(Draft *draft) {
    g_clear_pointer(&draft->map, map_free);
    g_array_unref(draft->rooms);
    g_array_unref(draft->exits);
    g_array_unref(draft->data);
    g_array_unref(draft->places);
    g_string_chunk_free(draft->texts);
    g_string_free(draft->command, true);
    g_free(draft);
}

const char *draft_text(Draft *draft, const char *text) {
    return text && *text ? g_string_chunk_insert(draft->texts, text) : NULL;
}

bool draft_shared_name(Draft *draft, const char *text, const char **copy, GError **error) {
    *copy = draft_text(draft, text);
    return !*copy || strlen(*copy) <= MOST_SHARED_NAME_BYTES ||
           fail(error, "the name of a map, area or environment may have at most %d bytes",
                MOST_SHARED_NAME_BYTES);
}

RoomId draft_id(Draft *draft, uint32_t number) {
    char key[sizeof "4294967295"] = "", *at = key + sizeof key - 1;
    do
        *--at = (char)('0' + number % 10);
    while (number /= 10);
    return map_id(draft->map, at);
}

DraftRoom *draft_room(const Draft *draft, RoomId id) {
    const uint32_t place = id < draft->places->len ? g_array_index(draft->places, uint32_t, id) : 0;
    return place ? &g_array_index(draft->rooms, DraftRoom, place - 1) : NULL;
}

static DraftRoom *latest_room(const Draft *draft) {
    return &g_array_index(draft->rooms, DraftRoom, draft->rooms->len - 1);
}

DraftRoom *draft_add_room(Draft *draft, uint32_t number) {
    const DraftRoom room = {
        .id = draft_id(draft, number),
        .number = number,
        .weight = WEIGHT_ONE,
        .first_exit = draft->exits->len,
        .first_datum = draft->data->len,
    };
    draft->report->repeated += draft_room(draft, room.id) != NULL;
    g_array_append_val(draft->rooms, room);
    g_array_set_size(draft->places, map_id_limit(draft->map));
    g_array_index(draft->places, uint32_t, room.id) = draft->rooms->len;
    return latest_room(draft);
}

bool draft_add_exit(Draft *draft, DraftExit exit, uint32_t line, GError **error) {
    exit.command = draft_text(draft, draft->command->str);
    if (!exit.command) {
        report_skipped(draft->report, line);
        return true;
    }
    if (latest_room(draft)->exit_count++ == MOST_ROOM_EXITS)
        return fail(error, "a room may have at most %d exits", MOST_ROOM_EXITS);
    g_array_append_val(draft->exits, exit);
    return true;
}

void draft_add_datum(Draft *draft, const char *key, const char *value) {
    if (!*key || !value || !*value)
        return;
    const Datum datum = {draft_text(draft, key), draft_text(draft, value)};
    g_array_append_val(draft->data, datum);
    latest_room(draft)->datum_count++;
}

bool parse_whole(const char *text, const char *what, int64_t least, int64_t most, int64_t *number,
                 GError **error) {
    // Most numbers in a map are one digit.
    if (g_ascii_isdigit(*text) && !text[1] && least <= 0 && most >= 9) {
        *number = *text - '0';
        return true;
    }
    char *end;
    *number = strtoll(text, &end, 10);
    const bool has_digits = end != text;
    while (*end == ' ')
        end++;
    return (has_digits && !*end && *number >= least && *number <= most) ||
           fail(error,
                "the %s \"%.40s\" is not a whole number from %" G_GINT64_FORMAT
                " to %" G_GINT64_FORMAT,
                what, text, least, most);
}

bool parse_room_number(const char *text, uint32_t *number, GError **error) {
    int64_t wide;
    const bool ok = parse_whole(text, "room number", 0, UINT32_MAX, &wide, error);
    *number = (uint32_t)wide;
    return ok;
}

bool weight_of(double amount, int64_t *weight, GError **error) {
    if (!(amount >= 0 && amount <= MOST_WEIGHT))
        return fail(error, "a weight must be a number from 0 to %.0f", MOST_WEIGHT);
    *weight = llround(amount * WEIGHT_ONE);
    return true;
}

static bool is_kept(const Draft *draft, const DraftRoom *room) {
    return !room->is_void && draft_room(draft, room->id) == room;
}

// Adds each target's weight and lock to its exits. Returns the greatest weight that divides them
// all, which is to cost 1.
static int64_t settle_exits(Draft *draft) {
    int64_t unit = draft->step_weight;
    for (guint i = 0; i < draft->exits->len; i++) {
        DraftExit *exit = &g_array_index(draft->exits, DraftExit, i);
        const DraftRoom *target = draft_room(draft, exit->to);
        if (!exit->has_whole_weight)
            exit->weight += target ? target->weight : WEIGHT_ONE;
        exit->locked |= target && target->locked;
        for (int64_t other = exit->weight; other;) {
            const int64_t rest = unit % other;
            unit = other;
            other = rest;
        }
    }
    return unit;
}

// A client numbers the rooms that it makes from 1 and fills the gaps; a game's ids are scattered.
static IdSource find_ids(const Draft *draft) {
    uint64_t highest = 0;
    for (guint i = 0; i < draft->rooms->len; i++) {
        const DraftRoom *room = &g_array_index(draft->rooms, DraftRoom, i);
        if (room->details.game_id)
            return IDS_STATED;
        highest = MAX(highest, room->number);
    }
    const bool scattered = highest * 4 > (uint64_t)draft->rooms->len * 5;
    return draft->numbers_are_ids || scattered ? IDS_NUMBERS : IDS_NONE;
}

static Exit finish_exit(Draft *draft, const DraftExit *exit, int64_t unit) {
    static const Tag unlock = {UNLOCK_TAG, 1};
    ReadReport *report = draft->report;
    report->scripts += exit->kind == COMMAND_SCRIPT;
    report->verbatim += exit->kind == COMMAND_VERBATIM;
    report->locked += exit->locked;
    report->outside += exit->to != NO_ROOM && !draft_room(draft, exit->to);
    const Way way = {
        .command = exit->command,
        .conditions = {&unlock, exit->locked},
        .cost = (int32_t)MIN(exit->weight / unit, INT32_MAX),
        .flags = exit->flags,
    };
    return (Exit){map_way(draft->map, &way), exit->to};
}

static void put_shortcuts(Map *map, const Exit *exits, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const Way *way = exits[i].way;
        map_put_record(map, &(Record){.kind = RECORD_SHORTCUT,
                                      .key = way->command,
                                      .command = way->command,
                                      .room = exits[i].to,
                                      .conditions = way->conditions,
                                      .cost = way->cost});
    }
}

static void put_room(Draft *draft, const DraftRoom *room, int64_t unit, Exit *exits) {
    static const Tag locked = {LOCKED_TAG, 1};
    uint32_t count = 0;
    for (uint32_t i = 0; i < room->exit_count; i++) {
        const DraftExit *exit = &g_array_index(draft->exits, DraftExit, room->first_exit + i);
        draft->report->lost_in_voids += exit->is_lost;
        if (!exit->is_lost)
            exits[count++] = finish_exit(draft, exit, unit);
    }
    const char *key = map_key(draft->map, room->id);
    RoomDetails details = room->details;
    details.data_count = room->datum_count;
    details.data = room->datum_count ? &g_array_index(draft->data, Datum, room->first_datum) : NULL;
    if (draft->report->ids == IDS_NUMBERS)
        details.game_id = key;
    map_put_room(draft->map, &(Room){.key = key,
                                     .name = room->name,
                                     .group = room->group,
                                     .exits = exits,
                                     .exit_count = count,
                                     .tags = {&locked, room->locked},
                                     .details = &details});
    if (room->id == draft->global)
        put_shortcuts(draft->map, exits, count);
}

Map *draft_finish(Draft *draft, GError **error) {
    if (draft->rooms->len == 0) {
        fail(error, "the file holds no rooms");
        return NULL;
    }
    const int64_t unit = settle_exits(draft);
    draft->report->step_cost = (uint32_t)(draft->step_weight / unit);
    draft->report->ids = find_ids(draft);
    g_autofree Exit *exits = g_new(Exit, MOST_ROOM_EXITS);
    for (guint i = 0; i < draft->rooms->len; i++) {
        const DraftRoom *room = &g_array_index(draft->rooms, DraftRoom, i);
        draft->report->voids += room->is_void;
        if (is_kept(draft, room))
            put_room(draft, room, unit, exits);
    }
    map_set_loading(draft->map, false);
    return g_steal_pointer(&draft->map);
}
