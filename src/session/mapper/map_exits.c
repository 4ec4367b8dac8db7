// The #map commands that link rooms and change exits.
#include "map_edit.h"

// The exit that sends this command, else one that goes its direction; exit_count if there is none.
static uint32_t find_exit(Map *map, RoomId id, const char *command) {
    const Way *typed = map_way(map, &(Way){.command = command, .cost = 1});
    const Room *room = map_room(map, id);
    const Direction direction = direction_parse(command);
    uint32_t fallback = room->exit_count;
    for (uint32_t i = 0; i < room->exit_count; i++) {
        if (ways_send_same(room->exits[i].way, typed))
            return i;
        if (direction && room->exits[i].way->direction == direction)
            fallback = MIN(fallback, i);
    }
    return fallback;
}

typedef struct {
    RoomId room;
    uint32_t index;
    Way way;
    RoomId to;
} ExitDraft;

// A new exit if the room has none with this command.
static ExitDraft draft_exit(Map *map, RoomId id, const char *command) {
    const uint32_t index = find_exit(map, id, command);
    const Room *room = map_room(map, id);
    if (index < room->exit_count)
        return (ExitDraft){id, index, *room->exits[index].way, room->exits[index].to};
    const Direction direction = direction_parse(command);
    const Way way = {.command = direction ? direction_short_name(direction) : command, .cost = 1};
    return (ExitDraft){id, index, way, NO_ROOM};
}

static bool draft_known_exit(const Call *call, const char *room, const char *command,
                             ExitDraft *draft, GError **error) {
    RoomId id;
    if (!find_stored_room(call, room, &id, error))
        return false;
    *draft = draft_exit(map_of(call), id, command);
    g_autofree char *name = describe_room(session_context(call->session), id);
    return draft->index < map_room(map_of(call), id)->exit_count ||
           fail(error, "%s has no exit %s", name, command);
}

static void put_exit(Map *map, const ExitDraft *draft) {
    map_put_exit(map, draft->room, draft->index, (Exit){map_way(map, &draft->way), draft->to});
}

static void aim(ExitDraft *draft, RoomId to) {
    draft->to = to;
    draft->way.flags &= ~(WAY_GUESSED | WAY_BY_HAND);
    if (to)
        draft->way.flags = (draft->way.flags | WAY_BY_HAND) & ~WAY_STALE;
}

static bool has_listed_exit(const Room *room) {
    for (uint32_t i = 0; i < room->exit_count; i++)
        if (!(room->exits[i].way->flags & WAY_BY_HAND))
            return true;
    return false;
}

static void link_exit(Map *map, RoomId from, const char *command, RoomId to) {
    ExitDraft draft = draft_exit(map, from, command);
    // A direction that the mapper never saw listed must not stop it from knowing the room.
    const Room *room = map_room(map, from);
    if (draft.index == room->exit_count && direction_parse(command) &&
        (*room->details->description || has_listed_exit(room)))
        draft.way.flags |= WAY_HIDDEN;
    aim(&draft, to);
    put_exit(map, &draft);
}

// The command that undoes `command` in the room `there`; NULL if it is no direction.
static const char *way_back(Map *map, const char *command, RoomId there) {
    const Direction direction = direction_parse(command);
    if (direction == DIR_OUT && find_exit(map, there, "in") < map_room(map, there)->exit_count)
        return "in";
    return direction ? direction_short_name(direction_opposite(direction)) : NULL;
}

static bool run_link(const Call *call, GError **error) {
    const Context *context = session_context(call->session);
    const char *command = call->words[0], *back = word_at(call, 2);
    RoomId from, to;
    if (!*command || (back && !*back))
        return fail(error, "an exit needs a command");
    if (!find_stored_room(call, NULL, &from, error) ||
        !find_stored_room(call, call->words[1], &to, error))
        return false;
    if (is_word(back, "both")) {
        back = way_back(map_of(call), command, to);
        if (!back)
            return fail(error, "%s has no opposite; give the command that leads back", command);
    }
    g_autofree char *start = describe_room(context, from), *end = describe_room(context, to);
    char *words = edit_begin(call, "linked %s by %s to %s%s%s", start, command, end,
                             back ? ", and back by " : "", back ? back : "");
    link_exit(map_of(call), from, command, to);
    if (back)
        link_exit(map_of(call), to, back, from);
    return edit_end(call, words);
}

static char *begin_exit_edit(const Call *call, const ExitDraft *draft, const char *verb,
                             const char *more) {
    g_autofree char *name = describe_room(session_context(call->session), draft->room);
    return edit_begin(call, "%s the exit %s of %s%s", verb, draft->way.command, name, more);
}

// The exit of `there` that leads to `here`: the opposite one if that does, else the first.
static bool draft_way_back(Map *map, const ExitDraft *there, ExitDraft *back) {
    const Room *room = map_room(map, there->to);
    const char *opposite = room ? way_back(map, there->way.command, there->to) : NULL;
    if (opposite) {
        *back = draft_exit(map, there->to, opposite);
        if (back->to == there->room)
            return true;
    }
    for (uint32_t i = 0; room && i < room->exit_count; i++) {
        *back = (ExitDraft){room->id, i, *room->exits[i].way, room->exits[i].to};
        if (back->to == there->room)
            return true;
    }
    return false;
}

static bool run_unlink(const Call *call, GError **error) {
    ExitDraft draft, back;
    if (call->count > 1 && !is_word(call->words[1], "both"))
        return fail(error, "#map unlink takes a command and perhaps both, not '%s'",
                    call->words[1]);
    if (!draft_known_exit(call, NULL, call->words[0], &draft, error))
        return false;
    if (!draft.to)
        return fail(error, "that exit is not linked; #map remove exit takes it away altogether");
    const bool both = call->count > 1 && draft_way_back(map_of(call), &draft, &back);
    char *words = begin_exit_edit(call, &draft, "unlinked", both ? ", and the way back" : "");
    aim(&draft, NO_ROOM);
    put_exit(map_of(call), &draft);
    if (both) {
        aim(&back, NO_ROOM);
        put_exit(map_of(call), &back);
    }
    return edit_end(call, words);
}

static bool set_exit_field(const Call *call, unsigned at, ListReader *reader, GStringChunk *copies,
                           ExitDraft *draft, GError **error) {
    const char *name = call->words[at], *value = call->words[at + 1];
    if (is_word(name, "cost"))
        return parse_integer(value, 0, INT32_MAX, &draft->way.cost, error);
    if (is_word(name, "conditions"))
        return list_read_tags(reader, copy_list(copies, value), &draft->way.conditions, error);
    if (is_word(name, "opener")) {
        draft->way.opener = value;
        draft->way.flags |= *value ? WAY_DOOR : 0;
        return true;
    }
    if (!is_word(name, "to"))
        return fail(error, "an exit has no '%s'; it has to, cost, conditions, opener", name);
    RoomId to;
    if (!find_stored_room(call, value, &to, error))
        return false;
    aim(draft, to);
    return true;
}

bool set_exit_fields(const Call *call, GError **error) {
    ExitDraft draft;
    if (!has_pairs(call, 3, error) ||
        !draft_known_exit(call, call->words[1], call->words[2], &draft, error))
        return false;
    g_autoptr(ListReader) reader = list_reader_new(map_of(call));
    g_autoptr(GStringChunk) copies = g_string_chunk_new(256);
    for (unsigned i = 3; i < call->count; i += 2)
        if (!set_exit_field(call, i, reader, copies, &draft, error))
            return false;
    char *words = begin_exit_edit(call, &draft, "changed", "");
    put_exit(map_of(call), &draft);
    return edit_end(call, words);
}

bool remove_exit(const Call *call, GError **error) {
    ExitDraft draft;
    if (call->count != 3)
        return fail(error, "usage: #map remove exit ROOM COMMAND");
    if (!draft_known_exit(call, call->words[1], call->words[2], &draft, error))
        return false;
    char *words = begin_exit_edit(call, &draft, "removed", "");
    map_remove_exit(map_of(call), draft.room, draft.index);
    return edit_end(call, words);
}

const Command map_exit_commands[] = {
    {.name = "map link",
     .usage = "COMMAND ROOM [both | BACK]",
     .summary = "Say where a command leads from this room; the mapper leaves the link alone",
     .help = "both also links the opposite direction back, and BACK does so with that command.",
     .example = "#map link {climb tree} treetop down",
     .least = 2,
     .most = 3,
     .run = run_link},
    {.name = "map unlink",
     .usage = "COMMAND [both]",
     .summary = "Forget where an exit of this room leads, so that it can be mapped anew",
     .example = "#map unlink north both",
     .least = 1,
     .most = 2,
     .run = run_unlink},
    {0},
};
