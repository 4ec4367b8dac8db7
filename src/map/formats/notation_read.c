#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "notation_private.h"
#include "wend/base/error.h"

enum {
    RECENT_WAYS = 256
};

struct ListReader {
    Map *map;
    GArray *tags, *conditions; // of Tag
    GArray *data;              // of Datum
    GArray *exits;             // of Exit
    GArray *rooms;             // of RoomId
    GArray *items;             // of RegionItem
    const Way *recent[RECENT_WAYS];
};

static inline char *cut(char **rest, char separator, bool *has_escape) {
    char *piece = *rest;
    if (!piece)
        return (char *)""; // safe: nothing here writes to empty text
    char *at = piece;
    for (; *at && *at != separator; at++) {
        if (at[0] == '\\' && at[1]) {
            *has_escape = true;
            at++;
        }
    }
    *rest = *at ? at + 1 : NULL;
    if (*at)
        *at = '\0';
    return piece;
}

char *notation_cut(char **rest, char separator) {
    bool has_escape;
    return cut(rest, separator, &has_escape);
}

char *notation_take(char **rest, char separator) {
    bool has_escape = false;
    char *piece = cut(rest, separator, &has_escape);
    return has_escape ? notation_unescape(piece) : piece;
}

// The next item of a list that is not empty, or NULL.
static char *next_item(char **rest, char separator) {
    while (*rest) {
        char *item = notation_cut(rest, separator);
        if (*item)
            return item;
    }
    return NULL;
}

char *notation_unescape(char *text) {
    char *to = strchr(text, '\\');
    if (!to)
        return text;
    for (const char *from = to; *from; from++) {
        bool escaped = from[0] == '\\' && from[1];
        from += escaped;
        *to++ = (char)(escaped && *from == 'n' ? '\n' : *from);
    }
    *to = '\0';
    return text;
}

// Empty text is 0. `what` names the number in the error.
static bool read_number(const char *text, const char *what, int64_t least, int64_t most,
                        int64_t *number, GError **error) {
    // Nearly every number in a map is one digit, and a large map has millions.
    if (!text[0] || (g_ascii_isdigit(text[0]) && !text[1])) {
        *number = text[0] ? text[0] - '0' : 0;
        if (*number >= least && *number <= most)
            return true;
    }
    char *end;
    errno = 0;
    *number = strtoll(text, &end, 10);
    if (end != text && !errno && !end[strspn(end, " \t\r\n")] && *number >= least &&
        *number <= most)
        return true;
    if (least == INT64_MIN)
        return fail(error, "the %s \"%.40s\" is not a whole number", what, text);
    return fail(error,
                "the %s \"%.40s\" is not a whole number from %" G_GINT64_FORMAT
                " to %" G_GINT64_FORMAT,
                what, text, least, most);
}

bool notation_read_coordinate(const char *text, int32_t *coordinate, GError **error) {
    int64_t number = 0;
    bool ok = read_number(text, "coordinate", INT32_MIN, INT32_MAX, &number, error);
    *coordinate = (int32_t)number;
    return ok;
}

bool notation_read_flags(char *text, uint32_t *flags, GError **error) {
    *flags = 0;
    for (const char *name; (name = next_item(&text, '&'));) {
        size_t i = 0;
        while (i < G_N_ELEMENTS(FLAGS) && strcmp(name, FLAGS[i].name) != 0)
            i++;
        if (i == G_N_ELEMENTS(FLAGS))
            return fail(error, "\"%.40s\" is no flag of an exit", name);
        *flags |= FLAGS[i].flag;
    }
    return true;
}

ListReader *list_reader_new(Map *map) {
    ListReader *reader = g_new(ListReader, 1);
    *reader = (ListReader){
        .map = map,
        .tags = g_array_new(false, false, sizeof(Tag)),
        .conditions = g_array_new(false, false, sizeof(Tag)),
        .data = g_array_new(false, false, sizeof(Datum)),
        .exits = g_array_new(false, false, sizeof(Exit)),
        .rooms = room_ids_new(),
        .items = g_array_new(false, false, sizeof(RegionItem)),
    };
    return reader;
}

void list_reader_free(ListReader *reader) {
    g_array_unref(reader->tags);
    g_array_unref(reader->conditions);
    g_array_unref(reader->data);
    g_array_unref(reader->exits);
    g_array_unref(reader->rooms);
    g_array_unref(reader->items);
    g_free(reader);
}

static void empty(GArray *array) {
    if (array->len)
        g_array_set_size(array, 0);
}

static bool read_tags(GArray *items, char *text, TagSeparators separators, Tags *tags,
                      GError **error) {
    empty(items);
    for (char *item; (item = next_item(&text, separators.between));) {
        Tag tag = {.negated = *item == '!', .value = 1};
        item += tag.negated;
        tag.key = notation_take(&item, separators.equals);
        if (item && *item && !read_number(item, "value", INT64_MIN, INT64_MAX, &tag.value, error))
            return false;
        g_array_append_val(items, tag);
    }
    *tags = (Tags){(const Tag *)items->data, items->len};
    return true;
}

bool list_read_tags(ListReader *reader, char *text, Tags *tags, GError **error) {
    return read_tags(reader->tags, text, IN_FIELD, tags, error);
}

void list_read_data(ListReader *reader, char *text, RoomDetails *details) {
    empty(reader->data);
    for (char *item; (item = next_item(&text, ';'));) {
        if (!item[strspn(item, " \t")]) // an editor's spaces at the end of the line
            continue;
        Datum datum = {.key = notation_take(&item, '=')};
        datum.value = item ? notation_unescape(item) : "";
        g_array_append_val(reader->data, datum);
    }
    details->data = (const Datum *)reader->data->data;
    details->data_count = reader->data->len;
}

static bool read_cost(const char *text, int64_t *cost, GError **error) {
    return read_number(text, "cost", 0, INT32_MAX, cost, error);
}

// Nearly all exits are one of a few plain ways, which this finds sooner than map_way does.
static const Way *find_way(ListReader *reader, const Way *draft) {
    if (draft->conditions.count || draft->flags || draft->opener)
        return map_way(reader->map, draft);
    const Way **recent =
        &reader->recent[(g_str_hash(draft->command) + (guint)draft->cost) % RECENT_WAYS];
    if (!*recent || (*recent)->cost != draft->cost ||
        strcmp((*recent)->command, draft->command) != 0)
        *recent = map_way(reader->map, draft);
    return *recent;
}

static bool read_exit(ListReader *reader, char *text, Exit *exit, GError **error) {
    Way way = {.command = notation_take(&text, ',')};
    const char *target = notation_take(&text, ',');
    int64_t cost;
    if (!read_tags(reader->conditions, notation_cut(&text, ','), IN_EXIT, &way.conditions, error) ||
        !read_cost(notation_cut(&text, ','), &cost, error))
        return false;
    way.cost = (int32_t)cost;
    if (text) {
        if (!notation_read_flags(notation_cut(&text, ','), &way.flags, error))
            return false;
        way.opener = text ? notation_unescape(text) : NULL;
    }
    *exit = (Exit){find_way(reader, &way), map_target_id(reader->map, target)};
    return true;
}

bool list_read_exits(ListReader *reader, char *text, Room *room, GError **error) {
    GArray *exits = reader->exits; // it only grows, which saves a call for each exit
    uint32_t count = 0;
    for (char *item; (item = next_item(&text, ';'));) {
        if (count == exits->len)
            g_array_set_size(exits, count + 1);
        if (!read_exit(reader, item, &g_array_index(exits, Exit, count++), error))
            return false;
    }
    room->exits = (const Exit *)exits->data;
    room->exit_count = count;
    return true;
}

static RoomList read_rooms(ListReader *reader, char *text) {
    empty(reader->rooms);
    for (char *key; (key = next_item(&text, ';'));) {
        RoomId id = map_id(reader->map, notation_unescape(key));
        g_array_append_val(reader->rooms, id);
    }
    return room_list(reader->rooms);
}

static bool read_items(ListReader *reader, char *text, RegionItems *items, GError **error) {
    empty(reader->items);
    for (char *rest; (rest = next_item(&text, ';'));) {
        RegionItem item = {.negated = *rest == '!'};
        rest += item.negated;
        const char *type = notation_cut(&rest, ':');
        item.is_group = g_ascii_strcasecmp(type, "Zone") == 0;
        if (!rest || (!item.is_group && g_ascii_strcasecmp(type, "Room") != 0))
            return fail(error, "the item \"%.40s\" is neither Room:KEY nor Zone:GROUP", type);
        item.name = notation_unescape(rest);
        g_array_append_val(reader->items, item);
    }
    *items = (RegionItems){(const RegionItem *)reader->items->data, reader->items->len};
    return true;
}

bool field_is_plain(const RecordField *field) {
    return field->type == FIELD_TEXT || field->type == FIELD_ROOM;
}

bool list_read_field(ListReader *reader, char *text, const RecordField *field, Record *record,
                     GError **error) {
    switch (field->type) {
    case FIELD_TEXT:
        RECORD_FIELD(const char *, record, field) = text;
        break;
    case FIELD_ROOM:
        RECORD_FIELD(RoomId, record, field) = map_target_id(reader->map, text);
        break;
    case FIELD_ROOMS:
        RECORD_FIELD(RoomList, record, field) = read_rooms(reader, text);
        break;
    case FIELD_NUMBER:
        if (field->offset == offsetof(Record, cost))
            return read_cost(text, &record->cost, error);
        return read_number(text, field->name, INT64_MIN, INT64_MAX,
                           &RECORD_FIELD(int64_t, record, field), error);
    case FIELD_TAGS:
        if (field->offset == offsetof(Record, conditions))
            return read_tags(reader->conditions, text, IN_FIELD, &record->conditions, error);
        return list_read_tags(reader, text, &RECORD_FIELD(Tags, record, field), error);
    case FIELD_ITEMS:
        return read_items(reader, text, &RECORD_FIELD(RegionItems, record, field), error);
    }
    return true;
}
