// Lists as one line of text, in HellMapManager's notation, which .hmm files and the store share:
//
//     tags   [!]key=value;...
//     data   key=value;...
//     exits  command,target,[!]key^value&...,cost[,flag&...,opener];...
//     rooms  key;...
//     items  [!]Room:key;[!]Zone:group;...
//
// An exit's last two fields are wend's own. A backslash escapes any separator, and \n is a line
// break.
#pragma once

#include "wend/map/record.h"

// Reading works in place: it cuts up the text, and what it returns points into it.

// The text up to the next unescaped `separator`, still escaped; moves *rest past it. After the last
// piece *rest is NULL, and further pieces are empty.
char *notation_cut(char **rest, char separator);
char *notation_unescape(char *text);
// Cuts a piece and unescapes it.
char *notation_take(char **rest, char separator);
bool notation_read_coordinate(const char *text, int32_t *coordinate, GError **error);
bool notation_read_flags(char *text, uint32_t *flags, GError **error);

// Holds the lists that were read, each until the next of its kind.
typedef struct ListReader ListReader;

// Ways and keys are entered in `map`.
ListReader *list_reader_new(Map *map);
void list_reader_free(ListReader *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ListReader, list_reader_free)

bool list_read_tags(ListReader *reader, char *text, Tags *tags, GError **error);
void list_read_data(ListReader *reader, char *text, RoomDetails *details);
bool list_read_exits(ListReader *reader, char *text, Room *room, GError **error);
// Whether the field is one plain string, which the two functions for fields neither escape nor
// unescape.
bool field_is_plain(const RecordField *field);
bool list_read_field(ListReader *reader, char *text, const RecordField *field, Record *record,
                     GError **error);

// Writing appends to `out`.

void notation_write_text(GString *out, const char *text);
void notation_write_flags(GString *out, uint32_t flags);
void notation_write_tags(GString *out, Tags tags);
void notation_write_data(GString *out, const Datum *data, uint32_t count);
// Flags and openers are written only when `extended`, and only for exits that have them.
void notation_write_exits(GString *out, const Map *map, const Room *room, bool extended);
void notation_write_field(GString *out, const Map *map, const Record *record,
                          const RecordField *field);
