// Another client's map as it is read: numbered rooms with weights and locks. An exit's cost and
// lock depend on its target, so the Map is made only once every room is known.
#pragma once

#include "foreign_command.h"
#include "reading.h"

enum {
    WEIGHT_ONE = 1000, // weights count thousandths
    MOST_ROOM_EXITS = 4096,
    MOST_SHARED_NAME_BYTES = 256,
};

typedef struct {
    const char *command;
    int64_t weight;
    RoomId to;
    CommandKind kind;
    uint32_t flags;  // WayFlag
    uint8_t heading; // TinTin++'s `dir`
    bool locked;
    bool has_whole_weight; // its target's weight is not added
    bool is_lost;          // it never comes out of void rooms
} DraftExit;

typedef struct {
    RoomId id;
    uint32_t number;
    const char *name, *group;
    RoomDetails details; // without its data
    int64_t weight;
    uint32_t first_exit, exit_count, first_datum, datum_count;
    bool locked, is_void;
} DraftRoom;

typedef struct {
    Map *map; // holds only keys and records until draft_finish
    ReadReport *report, unwanted_report;
    GArray *rooms, *exits, *data; // of DraftRoom, DraftExit and Datum
    GArray *places;               // by RoomId: 1 + the room's index, or 0
    GStringChunk *texts;
    GString *command;     // what draft_add_exit takes
    int64_t step_weight;  // of an ordinary step
    bool numbers_are_ids; // by the format's definition
    RoomId global;        // the room whose exits work from anywhere
} Draft;

// NULL if the file is too large. `report` may be NULL.
Draft *draft_new(size_t file_size, ReadReport *report, GError **error);
void draft_free(Draft *draft);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Draft, draft_free)

// A copy that lives as long as the draft. NULL and "" give NULL.
const char *draft_text(Draft *draft, const char *text);
// The same for a name that every room may repeat, where a long one makes a small file a huge map.
bool draft_shared_name(Draft *draft, const char *text, const char **copy, GError **error);
RoomId draft_id(Draft *draft, uint32_t number);
// NULL if the file has no such room.
DraftRoom *draft_room(const Draft *draft, RoomId id);

// Valid until the next room is added. Exits and data go to the latest room.
DraftRoom *draft_add_room(Draft *draft, uint32_t number);
// Its command is draft->command. One without any is skipped.
bool draft_add_exit(Draft *draft, DraftExit exit, uint32_t line, GError **error);
// An empty value adds nothing.
void draft_add_datum(Draft *draft, const char *key, const char *value);

// `what` names the number in the error.
bool parse_whole(const char *text, const char *what, int64_t least, int64_t most, int64_t *number,
                 GError **error);
bool parse_room_number(const char *text, uint32_t *number, GError **error);
bool weight_of(double amount, int64_t *weight, GError **error);

// Fails if there is no room.
Map *draft_finish(Draft *draft, GError **error);
