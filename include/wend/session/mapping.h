// What the mapper's commands do, for callers whose words are data and must not be parsed.
#pragma once

#include "wend/map/record.h"
#include "wend/session/session.h"

// The one room that a key, a marker, a name or `here` means.
bool mapping_find_place(Session *session, const char *word, RoomId *room, GError **error);
// The same, refusing a temporary room.
bool mapping_find_stored(Session *session, const char *word, RoomId *room, GError **error);
// Reads the name of a kind of record, singular or plural.
bool mapping_parse_kind(const char *word, RecordKind *kind, GError **error);

// Brackets an edit that `#map undo` takes back as one, and names: "stored room inn".
void mapping_begin_edit(Session *session, const char *verb, const char *noun, const char *name);
void mapping_end_edit(Session *session);

// The lease for an entry about these rooms, either of which may be NO_ROOM.
Lease mapping_lease(Session *session, Lease wanted, RoomId from, RoomId to);
// Removes the entries of the pattern's kind that agree with each of `name`, `from` and `to` that it
// sets. False if there was none.
bool mapping_remove_entries(Session *session, ContextEntry pattern);
