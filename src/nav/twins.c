// A wrong merge does more harm than a duplicate, so a room is taken for a known one only on one of
// these grounds, in this order:
//
// 1. the known room's way back leads to where we came from;
// 2. counting steps puts us on the spot where it lies;
// 3. the rooms just walked repeat a known stretch that ends in it, and are merged with that;
// 4. no other room looks like it, and counting steps does not speak against it, or is outweighed:
//    the area is no grid, or one room's description names the other.
#include "twins.h"

#include "fit.h"
#include "mapper.h"

// Bounds that keep the work for one move small on any map.
enum {
    SURVEYED_ROOMS = 400,
    MOST_NAMESAKES = 256,
    FEW_NAMESAKES = 16,
    MOST_PAIRS = 64
};
// What a pair of rooms that look alike counts for, and how much it takes to merge.
enum {
    COMMON_LOOK = 1,
    RARE_LOOK = 4,
    ENOUGH_EVIDENCE = 5,
    ENOUGH_ON_A_GRID = 8,
    // Few places bend so sharply that so short a walk comes round.
    SHORT_LOOP = 3,
    FOR_A_SHORT_LOOP = 4
};

typedef struct {
    RoomId room;
    Offset at;
    int steps;
} Spot;

typedef struct {
    Spot spots[SURVEYED_ROOMS];
    unsigned count;
    bool is_grid;   // every loop closed on the spot where it began
    unsigned links; // counted from both ends
} Survey;

typedef struct {
    RoomId a, b;
} Pair;

typedef struct {
    Pair pairs[MOST_PAIRS];
    unsigned count;
} Pairing;

static bool same_offset(Offset a, Offset b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static bool has_geometry(Direction direction) {
    return !same_offset(direction_offset(direction), (Offset){0});
}

static void survey_around(Map *map, RoomId origin, Survey *survey) {
    g_autoptr(GHashTable) spot_of = g_hash_table_new(NULL, NULL);
    survey->spots[0] = (Spot){origin};
    survey->count = 1;
    survey->links = 0;
    survey->is_grid = true;
    g_hash_table_insert(spot_of, GUINT_TO_POINTER(origin), &survey->spots[0]);
    for (unsigned next = 0; next < survey->count; next++) {
        const Spot here = survey->spots[next];
        const Room *room = map_room(map, here.room);
        for (uint32_t i = 0; i < room->exit_count; i++) {
            const Exit exit = room->exits[i];
            if (exit.way->part_count != 1 || !has_geometry(exit.way->direction) ||
                exit.to == here.room || !map_room(map, exit.to))
                continue;
            const Offset at = offset_moved(here.at, exit.way->direction);
            const Spot *known = g_hash_table_lookup(spot_of, GUINT_TO_POINTER(exit.to));
            survey->links++;
            if (known) {
                survey->is_grid &= same_offset(known->at, at);
            } else if (survey->count < SURVEYED_ROOMS) {
                Spot *added = &survey->spots[survey->count++];
                *added = (Spot){exit.to, at, here.steps + 1};
                g_hash_table_insert(spot_of, GUINT_TO_POINTER(exit.to), added);
            }
        }
    }
}

static const Spot *surveyed(const Survey *survey, RoomId room) {
    for (unsigned i = 0; i < survey->count; i++)
        if (survey->spots[i].room == room)
            return &survey->spots[i];
    return NULL;
}

// Whether the map already says that `direction` from `from` does not lead to this room.
static bool is_ruled_out(Map *map, RoomId from, Direction direction, const Room *room) {
    const RoomId back = room_neighbour(room, direction_opposite(direction));
    if (room->id == from || (has_geometry(direction) && back && back != from))
        return true;
    const Room *origin = map_room(map, from);
    for (uint32_t i = 0; has_geometry(direction) && i < origin->exit_count; i++) {
        const Direction other = origin->exits[i].way->direction;
        if (origin->exits[i].to == room->id && other != direction && has_geometry(other))
            return true;
    }
    return false;
}

static GArray *rooms_named(Map *map, const char *name) {
    GArray *found = room_ids_new();
    // The newest are the likeliest to be near.
    fit_rooms_named(map, name, MOST_NAMESAKES, found);
    return found;
}

static bool is_told_apart(const Room *room, const char *description) {
    return description && *description && *room->details->description &&
           !fit_describes(room, description);
}

// Authors say where exits lead: "the market lies to the north".
static bool mentions(const Room *room, const Room *other) {
    g_autofree char *description = g_ascii_strdown(room->details->description, -1);
    g_autofree char *name = g_ascii_strdown(other->name, -1);
    return !strstr(room->name, other->name) &&
           strstr(description, g_str_has_prefix(name, "the ") ? name + 4 : name);
}

static RoomId by_way_back(Map *map, RoomId from, Direction direction, const Sighting *seen,
                          const GArray *namesakes) {
    RoomId found = NO_ROOM;
    for (guint i = 0; i < namesakes->len; i++) {
        const Room *room = map_room(map, g_array_index(namesakes, RoomId, i));
        if (room->id == from || room_neighbour(room, direction_opposite(direction)) != from ||
            fit_of(room, seen) < FIT_CLOSE)
            continue;
        if (found)
            return NO_ROOM;
        found = room->id;
    }
    return found;
}

static RoomId by_spot(Map *map, RoomId from, Direction direction, const Sighting *seen,
                      const Survey *survey) {
    for (unsigned i = 1; has_geometry(direction) && i < survey->count; i++) {
        if (!same_offset(survey->spots[i].at, direction_offset(direction)))
            continue;
        const Room *room = map_room(map, survey->spots[i].room);
        // In the dark the count is the only evidence, and nothing checks it between dark rooms.
        const bool both_seen = *room->name && *seen->name;
        const bool any_seen = *seen->name || *map_room(map, from)->name;
        if ((both_seen || (any_seen && survey->is_grid)) && fit_of(room, seen) >= FIT_CLOSE &&
            !is_ruled_out(map, from, direction, room))
            return room->id;
    }
    return NO_ROOM;
}

// False if the two cannot be one room, given the pairs so far.
static bool add_pair(Map *map, Pairing *pairing, RoomId a, RoomId b) {
    const Room *first = map_room(map, a), *second = map_room(map, b);
    if (a == b || !first || !second)
        return true;
    for (unsigned i = 0; i < pairing->count; i++) {
        const Pair pair = pairing->pairs[i];
        if (pair.a == a || pair.b == b || pair.a == b || pair.b == a)
            return (pair.a == a && pair.b == b) || (pair.a == b && pair.b == a);
    }
    if (pairing->count == MOST_PAIRS || !fit_alike(first, second) ||
        !(mapper_may_be_twin(first) || mapper_may_be_twin(second)))
        return false;
    pairing->pairs[pairing->count++] = (Pair){a, b};
    return true;
}

// If two rooms are one, so are their neighbours in each direction.
static bool pair_up(Map *map, RoomId a, RoomId b, Pairing *pairing) {
    pairing->count = 0;
    bool possible = add_pair(map, pairing, a, b);
    for (unsigned i = 0; possible && i < pairing->count; i++) {
        const Room *first = map_room(map, pairing->pairs[i].a);
        const Room *second = map_room(map, pairing->pairs[i].b);
        for (Direction d = DIR_N; possible && d < DIR_COUNT; d++)
            possible = add_pair(map, pairing, room_neighbour(first, d), room_neighbour(second, d));
    }
    return possible;
}

// A look counts for much unless the map has two rooms with it that cannot be one.
static int look_evidence(Map *map, const Room *room) {
    g_autoptr(GArray) namesakes = rooms_named(map, room->name);
    bool is_rare = *room->name && namesakes->len <= FEW_NAMESAKES;
    for (guint i = 0; is_rare && i < namesakes->len; i++) {
        const Room *other = map_room(map, g_array_index(namesakes, RoomId, i));
        is_rare = is_told_apart(other, room->details->description) ||
                  pair_up(map, room->id, other->id, &(Pairing){0});
    }
    return is_rare ? RARE_LOOK : COMMON_LOOK;
}

// A row of like rooms matches itself shifted by one, so only a change of look is evidence.
static int pairing_evidence(Map *map, const Pairing *pairing, const Room *reached) {
    int evidence = look_evidence(map, reached);
    const Room *last = reached;
    for (unsigned i = 0; i < pairing->count; i++) {
        const Room *room = map_room(map, pairing->pairs[i].b);
        if (!fit_alike(room, last))
            evidence += look_evidence(map, room);
        last = room;
    }
    return evidence;
}

static int evidence_needed(const Survey *survey, RoomId twin, guint namesakes) {
    if (!survey->is_grid)
        return ENOUGH_EVIDENCE;
    // Counting steps says that these are other rooms, and has been right about each loop so far.
    const int base = survey->links >= 2 * survey->count ? ENOUGH_ON_A_GRID : ENOUGH_EVIDENCE;
    // Each doubling of the stretches to compare with doubles the odds that one matches by chance.
    const int for_chance = (int)g_bit_storage(namesakes / 2) - 1;
    const Spot *spot = surveyed(survey, twin);
    return base + for_chance + (spot && spot->steps <= SHORT_LOOP ? FOR_A_SHORT_LOOP : 0);
}

static RoomId by_repeated_stretch(Map *map, RoomId *from, Direction direction, const Sighting *seen,
                                  const Survey *survey) {
    g_autoptr(GArray) namesakes = rooms_named(map, map_room(map, *from)->name);
    for (guint i = 0; i < namesakes->len; i++) {
        const RoomId twin = g_array_index(namesakes, RoomId, i);
        const Room *reached = map_room(map, room_neighbour(map_room(map, twin), direction));
        Pairing pairing;
        if (twin == *from || !reached || fit_of(reached, seen) < FIT_FULL ||
            !pair_up(map, *from, twin, &pairing) ||
            pairing_evidence(map, &pairing, reached) <
                evidence_needed(survey, twin, namesakes->len))
            continue;
        *from = mapper_merge_twins(map, *from, twin);
        for (unsigned p = 1; p < pairing.count; p++)
            mapper_merge_twins(map, pairing.pairs[p].a, pairing.pairs[p].b);
        return room_neighbour(map_room(map, *from), direction);
    }
    return NO_ROOM;
}

static RoomId by_unique_look(Map *map, RoomId from, Direction direction, const Sighting *seen,
                             const GArray *namesakes, const Survey *survey) {
    const Room *only = NULL;
    for (guint i = 0; i < namesakes->len; i++) {
        const Room *room = map_room(map, g_array_index(namesakes, RoomId, i));
        if (is_told_apart(room, seen->description) || fit_of(room, seen) == FIT_NONE)
            continue;
        if (only)
            return NO_ROOM;
        only = room;
    }
    if (!only || fit_of(only, seen) < FIT_FULL || is_ruled_out(map, from, direction, only))
        return NO_ROOM;
    const bool lies_elsewhere = has_geometry(direction) && surveyed(survey, only->id);
    const Room *origin = map_room(map, from);
    const bool is_vouched_for = mentions(origin, only) || mentions(only, origin) ||
                                (!survey->is_grid && namesakes->len == 1);
    return !lies_elsewhere || is_vouched_for ? only->id : NO_ROOM;
}

RoomId twins_identify(Map *map, RoomId *from, Direction direction, const Sighting *seen,
                      bool may_merge) {
    g_autoptr(GArray) namesakes = rooms_named(map, seen->name);
    RoomId found = by_way_back(map, *from, direction, seen, namesakes);
    if (found)
        return found;
    Survey survey;
    survey_around(map, *from, &survey);
    found = by_spot(map, *from, direction, seen, &survey);
    if (!found && may_merge && namesakes->len > 0)
        found = by_repeated_stretch(map, from, direction, seen, &survey);
    return found ? found : by_unique_look(map, *from, direction, seen, namesakes, &survey);
}

bool twins_exist(Map *map, const Sighting *seen) {
    g_autoptr(GArray) namesakes = rooms_named(map, seen->name);
    for (guint i = 0; i < namesakes->len; i++)
        if (fit_of(map_room(map, g_array_index(namesakes, RoomId, i)), seen) >= FIT_CLOSE)
            return true;
    return false;
}
