// What the files of the #map commands share.
#pragma once

#include "mapper.h"
#include "wend/base/error.h"
#include "wend/map/notation.h"

// The last edit that took the player's room away, so that undoing it can put them back.
// It is Call.data in every #map command.
typedef struct {
    RoomId from, to;
    uint64_t version; // of the map just after it
} Displacement;

extern const Command map_exit_commands[], map_record_commands[], map_room_commands[],
    map_show_commands[];

Map *map_of(const Call *call);
// The word at `index`, or NULL past the last.
const char *word_at(const Call *call, unsigned index);
bool is_word(const char *typed, const char *word);
// As find_place, but refuses a temporary room. NULL stands for the player's room.
bool find_stored_room(const Call *call, const char *word, RoomId *room, GError **error);
// Reads the name of a kind of record, singular or plural.
bool parse_kind(const char *word, RecordKind *kind, GError **error);
// Reads the identifying fields of a record of the kind that the first word names. *used becomes
// the number of words read.
bool parse_identity(const Call *call, Record *identity, unsigned *used, GError **error);
// NULL, with an error, if the map has no such record.
const Record *existing_record(const Map *map, const Record *identity, GError **error);
// Checks that the words from `first` on are one or more pairs of a field and a value.
bool has_pairs(const Call *call, unsigned first, GError **error);
// A copy of a typed list, without the spaces around its items, that lives as long as `copies`.
char *copy_list(GStringChunk *copies, const char *typed);
// "marker bank". The caller frees it.
char *describe_record(const Map *map, const Record *record);

// Appends a line in which map text can neither break the line nor steer the terminal.
void add_line(GString *text, const char *format, ...) G_GNUC_PRINTF(2, 3);

// An edit is one undo group. Its words complete both "Done: " and "Undone: ".
// They are kept by edit_begin for edit_end, which frees them.
char *edit_begin(const Call *call, const char *format, ...) G_GNUC_PRINTF(2, 3);
bool edit_end(const Call *call, char *words);
// What the mapper learns from here on, such as a door, is no part of the edit. edit_end calls it.
void edit_close(Map *map);
// Merges a room into `heir`, or deletes it if that is NO_ROOM. A player in it goes the same way.
void remove_room(const Call *call, RoomId gone, RoomId heir);

// The forms of #map set and #map remove for what is no record.
bool set_room_fields(const Call *call, GError **error);
bool set_exit_fields(const Call *call, GError **error);
bool remove_exit(const Call *call, GError **error);
// Takes a room out of every record. Returns how many were changed or removed.
unsigned forget_room_in_records(Map *map, RoomId room);
