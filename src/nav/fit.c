#include "fit.h"

#include <string.h>

// Map makers tell twins apart by putting one of these after the name.
static const char NAME_SUFFIXES[] = "*0123456789 ";

static bool is_suffixed(const char *stored, const char *shown) {
    const size_t length = strlen(shown);
    return strncmp(stored, shown, length) == 0 && stored[length] && !stored[length + 1] &&
           strchr(NAME_SUFFIXES, stored[length]) && shown[length - 1] & 0x80;
}

void fit_rooms_named(Map *map, const char *name, guint most, GArray *found) {
    if (!*name)
        return;
    map_latest_rooms_named(map, name, most, found);
    g_autofree char *longer = g_strconcat(name, " ", NULL);
    for (const char *suffix = NAME_SUFFIXES; *suffix; suffix++) {
        longer[strlen(name)] = *suffix;
        if (is_suffixed(longer, name))
            map_latest_rooms_named(map, longer, most, found);
    }
}

// Only the first paragraph counts, since weather and the like follow it. Wrapping does not.
static bool same_opening(const char *stored, const char *shown) {
    for (;; stored++, shown++) {
        stored += strspn(stored, " \t\r\n");
        shown += strspn(shown, " \t");
        if (!*stored || !*shown || *shown == '\n')
            return true;
        if (*stored != *shown)
            return false;
    }
}

static bool both_described(const Room *room, const char *description) {
    return *room->details->description && description && *description;
}

bool fit_describes(const Room *room, const char *description) {
    return both_described(room, description) &&
           same_opening(room->details->description, description);
}

static bool may_be_unlisted(const Way *way) {
    return way->flags & (WAY_DOOR | WAY_HIDDEN | WAY_STALE) || way->conditions.count > 0 ||
           (way->part_count > 1 && direction_parse(way->parts[0]) == DIR_NONE);
}

static DirectionSet all_directions(const Room *room) {
    DirectionSet directions = 0;
    for (uint32_t i = 0; i < room->exit_count; i++)
        directions |= DIRECTION_BIT(room->exits[i].way->direction);
    return directions & ~DIRECTION_BIT(DIR_NONE);
}

DirectionSet fit_listed_directions(const Room *room) {
    DirectionSet directions = 0;
    for (uint32_t i = 0; i < room->exit_count; i++) {
        const Way *way = room->exits[i].way;
        if (way->direction && !may_be_unlisted(way))
            directions |= DIRECTION_BIT(way->direction);
    }
    return directions;
}

static Fit fit_of_exits(const Room *room, const Sighting *seen) {
    if (!seen->exits_known)
        return FIT_FULL;
    const DirectionSet missing = fit_listed_directions(room) & ~seen->directions;
    const DirectionSet extra = seen->directions & ~all_directions(room);
    if (missing && extra)
        return FIT_LOOSE;
    if (!missing && !extra)
        return FIT_FULL;
    return missing && !seen->exits_complete ? FIT_SHUT : FIT_CLOSE;
}

// Copies of one room share an id, but not always their exits. Boats and the like come and go.
static bool is_another_copy(const Room *room, const Sighting *seen) {
    const DirectionSet compass = DIRECTION_BIT(DIR_U) - DIRECTION_BIT(DIR_N);
    const DirectionSet differing = (fit_listed_directions(room) & ~seen->directions) |
                                   (seen->directions & ~all_directions(room));
    return seen->id_shared && (!g_str_equal(room->name, seen->name) ||
                               (differing & compass && fit_of_exits(room, seen) == FIT_LOOSE));
}

Fit fit_of(const Room *room, const Sighting *seen) {
    if (*room->details->game_id && seen->game_id) {
        const bool same = g_str_equal(room->details->game_id, seen->game_id);
        return same && !is_another_copy(room, seen) ? FIT_ID : FIT_NONE;
    }
    if (!*room->name || !*seen->name)
        return FIT_CLOSE;
    const Fit exits = fit_of_exits(room, seen);
    const bool redescribed =
        both_described(room, seen->description) && !fit_describes(room, seen->description);
    if (g_str_equal(room->name, seen->name) || is_suffixed(room->name, seen->name))
        return redescribed ? FIT_LOOSE : exits;
    return exits == FIT_FULL && seen->directions && !redescribed ? FIT_RENAMED : FIT_NONE;
}

bool fit_alike(const Room *a, const Room *b) {
    if (*a->details->game_id && *b->details->game_id)
        return g_str_equal(a->details->game_id, b->details->game_id);
    return g_str_equal(a->name, b->name) &&
           (!both_described(a, b->details->description) ||
            fit_describes(a, b->details->description)) &&
           !(fit_listed_directions(a) & ~all_directions(b)) &&
           !(fit_listed_directions(b) & ~all_directions(a));
}

bool commands_equal(const char *a, const char *b) {
    const Direction direction = direction_parse(a);
    return direction ? direction == direction_parse(b) : g_ascii_strcasecmp(a, b) == 0;
}

const char *way_last_part(const Way *way) {
    return way->part_count > 0 ? way->parts[way->part_count - 1] : "";
}

bool way_is_taken_by(const Way *way, const char *command) {
    if (way->scripted || !commands_equal(way_last_part(way), command))
        return false;
    for (uint32_t i = 0; i + 1 < way->part_count; i++)
        if (direction_parse(way->parts[i]) || commands_equal(way->parts[i], command))
            return false;
    return true;
}

uint32_t room_find_exit(const Room *room, const char *command) {
    uint32_t index = 0;
    while (index < room->exit_count && !way_is_taken_by(room->exits[index].way, command))
        index++;
    return index;
}

RoomId room_neighbour(const Room *room, Direction direction) {
    for (uint32_t i = 0; direction && i < room->exit_count; i++)
        if (room->exits[i].way->direction == direction && room->exits[i].way->part_count == 1)
            return room->exits[i].to;
    return NO_ROOM;
}

bool way_is_open(const Context *context, const Way *way) {
    for (uint32_t i = 0; i < way->conditions.count; i++) {
        const Tag *condition = &way->conditions.items[i];
        if ((context_tag(context, condition->key) >= condition->value) == condition->negated)
            return false;
    }
    return true;
}
