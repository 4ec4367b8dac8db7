// What the commands that change and show the context share.
#pragma once

#include "mapper.h"

enum {
    DEAREST_COMMAND = 1000 * 1000
};

typedef struct {
    Session *session;
    Lease lease;      // what the enclosing #for and #into ask for
    GPtrArray *joins; // of Join
} ContextState;

// A temporary path with an end at maze:entry or maze:exit, which is laid again in each diagram.
typedef struct {
    char *from, *to; // that marker, or a room's key
    const Way *way;
    Micros until;
    char *set;
    bool is_inherited; // from an earlier diagram
} Join;

extern const Command entry_commands[], temp_commands[];
// Its `data` is the Nav.
extern const Setting route_limit_settings[];

// The lease for an entry about these rooms, either of which may be NO_ROOM.
Lease lease_for(const Call *call, RoomId from, RoomId to);
// Reads `NAME`, `NAME=VALUE` or either after a `!`, cutting up `text`.
bool parse_condition(char *text, Tag *condition, GError **error);
// Removes the entries of the pattern's kind that agree with each of `name`, `from` and `to` that it
// sets. False if there was none.
bool remove_entries(Context *context, ContextEntry pattern);
// Finding none is an error, except in a trigger, which cannot know what is there.
bool remove_named(const Call *call, EntryKind kind, const char *name, const char *noun,
                  GError **error);
// Removes every entry of a set. False if there was none.
bool drop_set(ContextState *state, const char *set);
// The way whose command is this argument.
const Way *read_way(const Call *call, unsigned argument, Way draft, GError **error);

bool run_temp_map(const Call *call, GError **error);
bool run_context(const Call *call, GError **error);

bool lies_in_maze(const Context *context, RoomId id);
bool is_maze_door(const char *marker);
void join_free(void *item);
// Forgets the joins that a new path between these keys or markers replaces.
void joins_make_way(ContextState *state, const char *from, const char *to, const Way *way);
void joins_add(ContextState *state, const char *from, const char *to, const Way *way);
// For a new diagram.
void joins_lay(ContextState *state);
// These return false if there was none.
bool joins_remove_between(ContextState *state, const char *from, const char *to);
bool joins_remove_set(ContextState *state, const char *set);
void joins_expire(ContextState *state);
// Whether a join laid this entry.
bool joins_own(const ContextState *state, const ContextEntry *entry);
