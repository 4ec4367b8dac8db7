#include "wend/session/mapping.h"

#include "context_commands.h"
#include "map_edit.h"

bool mapping_find_place(Session *session, const char *word, RoomId *room, GError **error) {
    return find_place(&(Call){session}, word, room, error);
}

bool mapping_find_stored(Session *session, const char *word, RoomId *room, GError **error) {
    return find_stored_room(&(Call){session}, word, room, error);
}

bool mapping_parse_kind(const char *word, RecordKind *kind, GError **error) {
    return parse_kind(word, kind, error);
}

void mapping_begin_edit(Session *session, const char *verb, const char *noun, const char *name) {
    g_free(edit_begin(&(Call){session}, "%s %s %s", verb, noun, name));
}

void mapping_end_edit(Session *session) {
    edit_close(context_map(session_context(session)));
}

Lease mapping_lease(Session *session, Lease wanted, RoomId from, RoomId to) {
    return lease_for(&(Call){session, .data = &(ContextState){.lease = wanted}}, from, to);
}

bool mapping_remove_entries(Session *session, ContextEntry pattern) {
    return remove_entries(session_context(session), pattern);
}
