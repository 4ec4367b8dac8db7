// #temp map: a map file as temporary rooms.
#include "context_commands.h"

#include "../internal.h"
#include "wend/map/record.h"

// How the file's rooms hang on the map.
typedef struct {
    RoomId at;
    const Way *in, *out;
    const char *entry; // a key
} Doorway;

static Exit copy_exit(Map *map, const Map *file, Exit exit) {
    return (Exit){map_way(map, exit.way), map_target_id(map, map_key(file, exit.to))};
}

// The first room with this exit, else the first room.
static RoomId find_entry(Map *file, const Way *out) {
    const Way *wanted = map_way(file, out);
    RoomId first = NO_ROOM;
    for (RoomId id = 1; id < map_id_limit(file); id++) {
        const Room *room = map_room(file, id);
        for (uint32_t i = 0; room && i < room->exit_count; i++)
            if (ways_send_same(room->exits[i].way, wanted) && !map_room(file, room->exits[i].to))
                return id;
        if (room && !first)
            first = id;
    }
    return first;
}

static bool read_doorway(const Call *call, Map *file, Doorway *door, GError **error) {
    if (!find_place(call, call->words[1], &door->at, error) ||
        !(door->in = read_way(call, 2, (Way){.cost = 1}, error)) ||
        !(door->out = read_way(call, 3, (Way){.cost = 1}, error)))
        return false;
    const char *at = map_key(context_map(session_context(call->session)), door->at);
    if (map_room(file, map_find_id(file, at)))
        return fail(error, "%s has a room %s of its own, and cannot be attached there",
                    call->words[0], at);
    const char *named = call->words[4];
    RoomId entry = named ? map_find_id(file, named) : find_entry(file, door->out);
    if (named && !map_room(file, entry))
        entry = map_marker(file, named);
    door->entry = map_key(file, entry);
    return map_room(file, entry) ||
           fail(error, "%s has no room or marker called %s", call->words[0], named);
}

// Returns how many stored rooms they shadow.
static unsigned copy_rooms(Context *context, const Map *file, Lease lease) {
    Map *map = context_map(context);
    g_autoptr(GArray) exits = g_array_new(false, false, sizeof(Exit));
    unsigned shadowed = 0;
    for (RoomId id = 1; id < map_id_limit(file); id++) {
        if (!map_room(file, id))
            continue;
        Room draft = *map_room(file, id);
        g_array_set_size(exits, draft.exit_count);
        for (uint32_t i = 0; i < draft.exit_count; i++)
            g_array_index(exits, Exit, i) = copy_exit(map, file, draft.exits[i]);
        draft.exits = (const Exit *)(void *)exits->data;
        shadowed += map_room(map, context_put_room(context, &draft, lease)) != NULL;
    }
    return shadowed;
}

static void copy_records(Context *context, const Map *file, Lease lease) {
    Map *map = context_map(context);
    g_autoptr(GPtrArray) records = g_ptr_array_new();
    map_records(file, RECORD_MARKER, records);
    map_records(file, RECORD_SHORTCUT, records);
    for (guint i = 0; i < records->len; i++) {
        const Record *record = records->pdata[i];
        const RoomId room = map_target_id(map, map_key(file, record->room));
        if (room && record->kind == RECORD_MARKER)
            context_put_marker(context, record->key, room, lease);
        else if (room)
            context_put_shortcut(context, (Exit){map_way(map, record->way), room},
                                 record->room_conditions, lease);
    }
}

bool run_temp_map(const Call *call, GError **error) {
    const SessionHost *host = &call->session->host;
    const char *name = call->words[0];
    if (call->count == 2 || call->count == 3)
        return fail(error, "give the room to attach %s at, the command in and the command out",
                    name);
    if (!host->read_map)
        return fail(error, "map files cannot be read here");
    g_autoptr(Map) file = host->read_map(name, error, host->data);
    if (!file)
        return false;
    if (map_room_count(file) == 0)
        return fail(error, "%s has no rooms", name);
    Doorway door = {0};
    if (call->count > 1 && !read_doorway(call, file, &door, error))
        return false;

    Context *context = session_context(call->session);
    Lease lease = lease_for(call, door.at, NO_ROOM);
    if (!lease.set) {
        lease.set = name;
        drop_set(call->data, name);
    }
    const unsigned shadowed = copy_rooms(context, file, lease);
    copy_records(context, file, lease);
    if (door.at) {
        const RoomId entry = map_id(context_map(context), door.entry);
        context_put_path(context, door.at, (Exit){door.in, entry}, true, lease);
        context_put_path(context, entry, (Exit){door.out, door.at}, true, lease);
    }
    if (shadowed)
        session_notice(call->session, "%s shadows %u stored room%s; #context drop %s undoes it.",
                       name, shadowed, shadowed == 1 ? "" : "s", lease.set);
    return true;
}
