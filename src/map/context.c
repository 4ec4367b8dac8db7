// The entries of a context and their leases. context_graph.c lays them over the map.
#include "context_private.h"

static ContextEntry key_of(const ContextEntry *entry) {
    bool keyed_by_target = entry->kind != ENTRY_PATH && entry->kind != ENTRY_MARKER;
    return (ContextEntry){.kind = entry->kind,
                          .name = entry->name,
                          .from = entry->from,
                          .to = keyed_by_target ? entry->to : NO_ROOM};
}

static guint hash_key(gconstpointer entry) {
    ContextEntry key = key_of(entry);
    return (key.from * 2654435761U + key.to) * ENTRY_KIND_COUNT + key.kind +
           (key.name ? g_str_hash(key.name) : 0);
}

static gboolean same_key(gconstpointer left, gconstpointer right) {
    ContextEntry a = key_of(left), b = key_of(right);
    return a.kind == b.kind && a.from == b.from && a.to == b.to && g_strcmp0(a.name, b.name) == 0;
}

// For two entries under one key.
static bool hides(const ContextEntry *newer, const ContextEntry *older) {
    switch (newer->kind) {
    case ENTRY_ROOM_CONDITION:
        return newer->negated == older->negated && newer->value == older->value;
    case ENTRY_PATH:
        return newer->overrides
                   ? ways_send_same(newer->way, older->way)
                   : !older->overrides && newer->way == older->way && newer->to == older->to;
    case ENTRY_SHORTCUT:
        return newer->way == older->way &&
               newer->room_conditions.items == older->room_conditions.items;
    default:
        return true;
    }
}

static Micros end_of(Lease lease) {
    return lease.until ?: NEVER;
}

// Whether a hidden entry can never show again.
static bool outlasts(Lease newer, Lease older) {
    return end_of(newer) >= end_of(older) && (!newer.set || g_strcmp0(newer.set, older.set) == 0);
}

static gint by_expiry(gconstpointer left, gconstpointer right, G_GNUC_UNUSED gpointer data) {
    Micros a = ((const ContextEntry *)left)->lease.until,
           b = ((const ContextEntry *)right)->lease.until;
    return (a > b) - (a < b);
}

static void note_change(Context *context, EntryKind kind) {
    context->changed[kind] = ++context->version;
}

// Leaves the chain of its key to the caller.
static void free_entry(Context *context, Entry *entry) {
    note_change(context, entry->public.kind);
    g_queue_unlink(&context->entries[entry->public.kind], &entry->link);
    if (entry->expiry)
        g_sequence_remove(entry->expiry);
    if (entry->public.lease.set)
        g_ref_string_release((char *)entry->public.lease.set);
    if (entry->public.kind == ENTRY_ROOM)
        room_release(entry->room);
    g_free((char *)entry->public.name);
    g_free(entry);
}

static void remove_entry(Context *context, Entry *entry) {
    Entry *newest = g_hash_table_lookup(context->newest, entry), **link = &newest;
    while (*link != entry)
        link = &(*link)->older;
    *link = entry->older;
    if (newest)
        g_hash_table_add(context->newest, newest);
    else
        g_hash_table_remove(context->newest, entry);
    for (Entry *older = entry->older; older; older = older->older) {
        const Entry *newer = newest;
        while (older->hidden && newer != older && !hides(&newer->public, &older->public))
            newer = newer->older;
        older->hidden &= newer != older;
    }
    free_entry(context, entry);
}

static const char *share_set_name(Context *context, const char *set) {
    if (!set)
        return NULL;
    if (g_strcmp0(set, context->last_set) != 0) {
        g_clear_pointer(&context->last_set, g_ref_string_release);
        context->last_set = g_ref_string_new(set);
    }
    return g_ref_string_acquire(context->last_set);
}

// Hides what the entry hides, and frees those of them that `lease` outlasts.
static void cover_older(Context *context, Entry *entry, Lease lease) {
    for (Entry **link = &entry->older, *older; (older = *link);) {
        bool hidden = hides(&entry->public, &older->public);
        if (hidden && outlasts(lease, older->public.lease)) {
            *link = older->older;
            free_entry(context, older);
        } else {
            older->hidden |= hidden;
            link = &older->older;
        }
    }
}

// Takes over `room`, which only an ENTRY_ROOM has.
static void add_entry(Context *context, ContextEntry draft, Lease lease, const Room *room) {
    Entry *entry = g_malloc(sizeof(Entry) + (room ? sizeof(Room) : 0));
    *entry = (Entry){.public = draft, .link.data = entry};
    if (room)
        entry->room[0] = *room;
    // Not in the map's pool, which never forgets: a bot may make up names for weeks.
    entry->public.name = g_strdup(draft.name);
    entry->public.lease = (Lease){lease.until, share_set_name(context, lease.set)};
    if (end_of(lease) != NEVER)
        entry->expiry = g_sequence_insert_sorted(context->expiring, entry, by_expiry, NULL);
    g_queue_push_tail_link(&context->entries[draft.kind], &entry->link);
    note_change(context, draft.kind);

    entry->older = g_hash_table_lookup(context->newest, entry);
    g_hash_table_add(context->newest, entry);
    cover_older(context, entry, entry->public.lease);
}

const Entry *context_find(const Context *context, ContextEntry probe) {
    return context_has(context, probe.kind) ? g_hash_table_lookup(context->newest, &probe) : NULL;
}

Context *context_new(Map *map) {
    Context *context = g_new(Context, 1);
    *context = (Context){.map = map,
                         .serial = ++map->contexts_made,
                         .newest = g_hash_table_new(hash_key, same_key),
                         .expiring = g_sequence_new(NULL)};
    return context;
}

// Leaves the map alone, which may be gone by now.
void context_free(Context *context) {
    if (!context)
        return;
    context_clear(context);
    g_clear_pointer(&context->last_set, g_ref_string_release);
    spaces_clear(&context->spaces);
    g_sequence_free(context->expiring);
    g_hash_table_unref(context->newest);
    g_free(context);
}

void context_clear(Context *context) {
    if (g_hash_table_size(context->newest) == 0)
        return;
    g_hash_table_remove_all(context->newest);
    for (EntryKind kind = 0; kind < ENTRY_KIND_COUNT; kind++)
        while (context_has(context, kind))
            free_entry(context, context->entries[kind].head->data);
}

Map *context_map(const Context *context) {
    return context->map;
}

uint64_t context_version(const Context *context) {
    return context->version + context->map->version;
}

Micros context_now(const Context *context) {
    return context->now;
}

static Entry *next_to_expire(const Context *context) {
    return g_sequence_is_empty(context->expiring)
               ? NULL
               : g_sequence_get(g_sequence_get_begin_iter(context->expiring));
}

Micros context_next_expiry(const Context *context) {
    const Entry *entry = next_to_expire(context);
    return entry ? entry->public.lease.until : NEVER;
}

void context_advance(Context *context, Micros now) {
    context->now = now;
    for (Entry *entry; (entry = next_to_expire(context)) && entry->public.lease.until <= now;)
        remove_entry(context, entry);
    context_reclaim_ids(context);
}

void context_drop_set(Context *context, const char *set) {
    for (EntryKind kind = 0; kind < ENTRY_KIND_COUNT; kind++) {
        for (GList *link = context->entries[kind].head; link;) {
            Entry *entry = link->data;
            link = link->next;
            if (entry->public.lease.set && g_str_equal(entry->public.lease.set, set))
                remove_entry(context, entry);
        }
    }
}

void context_entries(const Context *context, EntryKind kind, GPtrArray *found) {
    FOR_ENTRIES(entry, context, kind)
    g_ptr_array_add(found, (ContextEntry *)entry);
}

void context_remove(Context *context, const ContextEntry *entry) {
    cover_older(context, (Entry *)entry, (Lease){0});
    remove_entry(context, (Entry *)entry);
}

void context_set_tag(Context *context, const char *key, int64_t value, Lease lease) {
    add_entry(context, (ContextEntry){.kind = ENTRY_TAG, .name = key, .value = value}, lease, NULL);
}

void context_require(Context *context, Tag condition, Lease lease) {
    ContextEntry entry = {.kind = ENTRY_ROOM_CONDITION,
                          .name = condition.key,
                          .value = condition.value,
                          .negated = condition.negated};
    add_entry(context, entry, lease, NULL);
}

RoomId context_put_room(Context *context, const Room *draft, Lease lease) {
    Room room = room_copy(&context->map->pool, draft, NULL);
    room.id = map_id(context->map, draft->key ?: "");
    room.key = map_key(context->map, room.id);
    add_entry(context, (ContextEntry){.kind = ENTRY_ROOM, .to = room.id}, lease, &room);
    return room.id;
}

void context_put_path(Context *context, RoomId from, Exit exit, bool overrides, Lease lease) {
    ContextEntry entry = {
        .kind = ENTRY_PATH, .from = from, .to = exit.to, .way = exit.way, .overrides = overrides};
    add_entry(context, entry, lease, NULL);
}

void context_put_marker(Context *context, const char *name, RoomId room, Lease lease) {
    add_entry(context, (ContextEntry){.kind = ENTRY_MARKER, .name = name, .to = room}, lease, NULL);
}

void context_put_shortcut(Context *context, Exit exit, Tags room_conditions, Lease lease) {
    ContextEntry entry = {.kind = ENTRY_SHORTCUT,
                          .to = exit.to,
                          .way = exit.way,
                          .room_conditions = pool_tags(&context->map->pool, room_conditions)};
    add_entry(context, entry, lease, NULL);
}

void context_allow(Context *context, RoomId room, Lease lease) {
    add_entry(context, (ContextEntry){.kind = ENTRY_ALLOWED, .to = room}, lease, NULL);
}

void context_avoid(Context *context, RoomId room, Lease lease) {
    add_entry(context, (ContextEntry){.kind = ENTRY_AVOIDED, .to = room}, lease, NULL);
}

void context_set_cost(Context *context, const char *command, RoomId to, int32_t cost, Lease lease) {
    add_entry(context, (ContextEntry){.kind = ENTRY_COST, .name = command, .to = to, .value = cost},
              lease, NULL);
}

void context_ban(Context *context, RoomId from, RoomId to, Lease lease) {
    add_entry(context, (ContextEntry){.kind = ENTRY_BAN, .from = from, .to = to}, lease, NULL);
}

static const Entry *find_ban(const Context *context, RoomId from, RoomId to) {
    if (!context_has(context, ENTRY_BAN))
        return NULL;
    return context_find(context, (ContextEntry){.kind = ENTRY_BAN, .from = from, .to = to});
}

void context_unban(Context *context, RoomId from, RoomId to) {
    const Entry *ban = find_ban(context, from, to);
    if (ban)
        context_remove(context, &ban->public);
}

Micros context_banned_until(const Context *context, RoomId from, RoomId to) {
    Micros until = 0;
    for (const Entry *ban = find_ban(context, from, to); ban; ban = ban->older)
        until = MAX(until, end_of(ban->public.lease));
    return until;
}
