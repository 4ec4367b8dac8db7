#include "mapper.h"

#include "fit.h"

static const char *stored_command(const char *command) {
    const Direction direction = direction_parse(command);
    return direction ? direction_short_name(direction) : command;
}

// NULL for text that a map would read as more than one plain command.
static const Way *plain_way(Map *map, const char *command, uint32_t flags) {
    const Way draft = {.command = stored_command(command), .cost = 1, .flags = flags};
    const Way *way = map_way(map, &draft);
    return way->part_count == 1 && !way->scripted && !way->alone ? way : NULL;
}

static const Way *with_flags(Map *map, const Way *way, uint32_t set, uint32_t cleared) {
    Way draft = *way;
    draft.flags = (draft.flags | set) & ~cleared;
    return draft.flags == way->flags ? way : map_way(map, &draft);
}

static void put_exit(Map *map, RoomId id, uint32_t index, Exit exit) {
    const Room *room = map_room(map, id);
    if (index < room->exit_count && room->exits[index].way == exit.way &&
        room->exits[index].to == exit.to)
        return;
    map_put_exit(map, id, index, exit);
}

static RoomId room_with_game_id(Map *map, const char *game_id) {
    g_autoptr(GArray) found = room_ids_new();
    map_rooms_with_game_id(map, game_id, found);
    return found->len == 1 ? g_array_index(found, RoomId, 0) : NO_ROOM;
}

static uint32_t find_listed_exit(const Room *room, const SeenExit *seen) {
    const uint32_t found = room_find_exit(room, seen->command);
    for (uint32_t i = 0; found == room->exit_count && seen->direction && i < room->exit_count; i++)
        if (room->exits[i].way->direction == seen->direction)
            return i;
    return found;
}

static void learn_exit(Map *map, RoomId id, const SeenExit *seen) {
    const Room *room = map_room(map, id);
    const uint32_t index = find_listed_exit(room, seen);
    Exit exit =
        index < room->exit_count ? room->exits[index] : (Exit){plain_way(map, seen->command, 0)};
    if (!exit.way)
        return;
    exit.way = with_flags(map, exit.way, seen->closed ? WAY_DOOR : 0, WAY_STALE);
    const RoomId named = seen->target_id ? room_with_game_id(map, seen->target_id) : NO_ROOM;
    if (named && (!exit.to || exit.way->flags & WAY_GUESSED))
        exit = (Exit){with_flags(map, exit.way, 0, WAY_GUESSED), named};
    put_exit(map, id, index, exit);
}

static bool fill(const char **field, const char *value) {
    if (**field || !value || !*value)
        return false;
    *field = value;
    return true;
}

void mapper_refresh(Map *map, RoomId id, const Sighting *seen) {
    Room draft = *map_room(map, id);
    RoomDetails details = *draft.details;
    draft.details = &details;
    bool changed = fill(&draft.name, seen->name);
    changed |= fill(&draft.group, seen->area);
    changed |= fill(&details.description, seen->description);
    changed |= fill(&details.game_id, seen->game_id);
    if (changed)
        map_put_room(map, &draft);
    for (guint i = 0; i < seen->exits->len; i++)
        learn_exit(map, id, &g_array_index(seen->exits, SeenExit, i));
}

RoomId mapper_add_room(Map *map, const Sighting *seen, bool may_be_twin) {
    const Datum twin = {TWIN_DATUM, "maybe"};
    const RoomDetails details = {.data = &twin, .data_count = may_be_twin};
    const Room draft = {.key = map_key(map, map_fresh_id(map)), .details = &details};
    const RoomId id = map_put_room(map, &draft);
    mapper_refresh(map, id, seen);
    return id;
}

static void guess_way_back(Map *map, RoomId from, Direction direction, RoomId to) {
    const Room *room = map_room(map, to);
    const char *back = direction_short_name(direction_opposite(direction));
    if (direction == DIR_OUT && room_find_exit(room, back) == room->exit_count)
        back = direction_short_name(DIR_IN);
    const uint32_t index = room_find_exit(room, back);
    if (index < room->exit_count && !room->exits[index].to)
        put_exit(map, to, index,
                 (Exit){with_flags(map, room->exits[index].way, WAY_GUESSED, 0), from});
    else if (index == room->exit_count && !*room->name)
        put_exit(map, to, index, (Exit){plain_way(map, back, WAY_GUESSED), from});
}

void mapper_link(Map *map, RoomId from, const char *command, RoomId to) {
    const Room *room = map_room(map, from);
    const uint32_t index = room_find_exit(room, command);
    const Direction direction = direction_parse(command);
    if (index < room->exit_count) {
        const Exit old = room->exits[index];
        if (old.way->flags & WAY_BY_HAND && old.to)
            return;
        put_exit(map, from, index,
                 (Exit){with_flags(map, old.way, 0, WAY_GUESSED | WAY_STALE), to});
        if (old.to == to)
            return;
    } else {
        const Way *way = plain_way(map, command, direction && *room->name ? WAY_HIDDEN : 0);
        if (!way)
            return;
        put_exit(map, from, index, (Exit){way, to});
    }
    if (direction && from != to)
        guess_way_back(map, from, direction, to);
}

void mapper_flag_exit(Map *map, RoomId id, const char *command, uint32_t set, const char *opener) {
    const Room *room = map_room(map, id);
    const uint32_t index = room ? room_find_exit(room, command) : 0;
    if (!room || index == room->exit_count)
        return;
    Way draft = *room->exits[index].way;
    draft.flags |= set;
    draft.opener = opener ? opener : draft.opener;
    put_exit(map, id, index, (Exit){map_way(map, &draft), room->exits[index].to});
}

bool mapper_may_be_twin(const Room *room) {
    const RoomDetails *details = room->details;
    return details->data_count == 1 && g_str_equal(details->data[0].key, TWIN_DATUM);
}

RoomId mapper_merge_twins(Map *map, RoomId a, RoomId b) {
    const bool keep_b = mapper_may_be_twin(map_room(map, a));
    const RoomId kept = keep_b ? b : a, gone = keep_b ? a : b;
    Room draft = *map_room(map, gone);
    RoomDetails details = *draft.details;
    details.data_count = 0;
    draft.details = &details;
    map_put_room(map, &draft);
    map_merge_rooms(map, kept, gone);
    return kept;
}
