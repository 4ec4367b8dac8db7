#include "room_copy.h"

#include <string.h>

static const RoomDetails no_details = {.description = "", .note = "", .game_id = ""};

bool conditions_hold(Tags conditions, Tags tags) {
    for (uint32_t i = 0; i < conditions.count; i++) {
        const Tag *condition = &conditions.items[i];
        int64_t value = 0;
        for (uint32_t j = 0; j < tags.count; j++)
            if (strcmp(tags.items[j].key, condition->key) == 0)
                value = tags.items[j].value;
        if ((value >= condition->value) == condition->negated)
            return false;
    }
    return true;
}

bool ways_send_same(const Way *a, const Way *b) {
    if (a->part_count != b->part_count)
        return false;
    for (uint32_t i = 0; i < a->part_count; i++) {
        if (a->parts[i] == b->parts[i])
            continue;
        Direction direction = direction_parse(a->parts[i]);
        if (direction == DIR_NONE || direction != direction_parse(b->parts[i]))
            return false;
    }
    return true;
}

static bool details_equal(const RoomDetails *a, const RoomDetails *b) {
    if (a->data_count != b->data_count || a->placed != b->placed || a->x != b->x || a->y != b->y ||
        a->z != b->z || strcmp(a->description, b->description) != 0 ||
        strcmp(a->note, b->note) != 0 || strcmp(a->game_id, b->game_id) != 0)
        return false;
    return a->data_count == 0 || memcmp(a->data, b->data, a->data_count * sizeof(Datum)) == 0;
}

static const RoomDetails *copy_details(Pool *pool, const RoomDetails *draft, const char *key) {
    if (!draft)
        return &no_details;
    RoomDetails details = *draft;
    details.description = pool_string(pool, draft->description);
    details.note = pool_string(pool, draft->note);
    // Imported rooms are often keyed by their ids, which would double the pool.
    details.game_id =
        key && g_strcmp0(draft->game_id, key) == 0 ? key : pool_string(pool, draft->game_id);
    if (details_equal(&details, &no_details))
        return &no_details;
    RoomDetails *copy = g_malloc(sizeof details + draft->data_count * sizeof(Datum));
    Datum *data = (Datum *)(copy + 1);
    for (uint32_t i = 0; i < draft->data_count; i++)
        data[i] =
            (Datum){pool_string(pool, draft->data[i].key), pool_string(pool, draft->data[i].value)};
    *copy = details;
    copy->data = data;
    return copy;
}

Room room_copy(Pool *pool, const Room *draft, const char *key) {
    return (Room){
        .name = pool_string(pool, draft->name),
        .group = pool_string(pool, draft->group),
        .exits =
            draft->exit_count ? g_slice_copy(draft->exit_count * sizeof(Exit), draft->exits) : NULL,
        .exit_count = draft->exit_count,
        .tags = pool_tags(pool, draft->tags),
        .details = copy_details(pool, draft->details, key),
    };
}

void room_release(Room *room) {
    if (room->exit_count)
        g_slice_free1(room->exit_count * sizeof(Exit), (Exit *)room->exits);
    if (room->details != &no_details)
        g_free((RoomDetails *)room->details);
}

bool rooms_equal(const Room *a, const Room *b) {
    if (a->name != b->name || a->group != b->group || a->tags.items != b->tags.items ||
        a->exit_count != b->exit_count)
        return false;
    for (uint32_t i = 0; i < a->exit_count; i++)
        if (a->exits[i].way != b->exits[i].way || a->exits[i].to != b->exits[i].to)
            return false;
    return a->details == b->details || details_equal(a->details, b->details);
}
