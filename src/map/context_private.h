#pragma once

#include "map_private.h"
#include "spaces.h"
#include "wend/map/context.h"

typedef struct Entry Entry;
struct Entry {
    ContextEntry public;
    bool hidden;           // by a newer entry for the same thing
    Entry *older;          // the next under the same key
    GList link;            // in Context.entries
    GSequenceIter *expiry; // in Context.expiring, or NULL
    Room room[];           // of an ENTRY_ROOM
};

struct Context {
    Map *map;
    uint64_t serial; // tells it from the map's other contexts, past and present
    Micros now;
    GHashTable *newest; // the newest entry under each key
    GQueue entries[ENTRY_KIND_COUNT];
    GSequence *expiring; // soonest first
    char *last_set;      // a GRefString, which the entries of one set share
    // When the entries of each kind, and any entry, last changed.
    uint64_t changed[ENTRY_KIND_COUNT], version;
    Spaces spaces;
};

// The entries in force, oldest first.
#define FOR_ENTRIES(entry, context, kind)                                                          \
    for (const ContextEntry *(entry) = entry_in_force((context)->entries[kind].head); entry;       \
         (entry) = entry_in_force(((const Entry *)(entry))->link.next))

static inline const ContextEntry *entry_in_force(const GList *link) {
    while (link && ((const Entry *)link->data)->hidden)
        link = link->next;
    return link ? link->data : NULL;
}

static inline bool context_has(const Context *context, EntryKind kind) {
    return context->entries[kind].length > 0;
}

// The newest entry under the probe's key, or NULL. The key is the room
// that a path leaves, the name of a marker, and the name and both rooms of anything else.
const Entry *context_find(const Context *context, ContextEntry probe);

// As context_room and context_exits, leaving out the rooms and exits that are computed.
const Room *context_laid_room(const Context *context, RoomId id);
void context_laid_exits(const Context *context, RoomId id, GArray *exits);

typedef struct {
    Exit exit;
    Tags room_conditions;
} Shortcut;

// Appends the stored and temporary Shortcuts.
void context_all_shortcuts(const Context *context, GArray *shortcuts);
