#include <string.h>

#include "notation_private.h"
#include "wend/base/append.h"

static const char RESERVED[] = "\\>|:;=,@&^`!\n";

void notation_write_text(GString *out, const char *text) {
    while (*text) {
        size_t plain = strcspn(text, RESERVED);
        append_bytes(out, text, plain);
        text += plain;
        if (*text) {
            g_string_append_c(out, '\\');
            g_string_append_c(out, *text == '\n' ? 'n' : *text);
            text++;
        }
    }
}

void notation_write_flags(GString *out, uint32_t flags) {
    size_t start = out->len;
    for (size_t i = 0; i < G_N_ELEMENTS(FLAGS); i++) {
        if (!(flags & FLAGS[i].flag))
            continue;
        if (out->len > start)
            g_string_append_c(out, '&');
        append_text(out, FLAGS[i].name);
    }
}

static void write_tags(GString *out, Tags tags, TagSeparators separators) {
    for (uint32_t i = 0; i < tags.count; i++) {
        const Tag *tag = &tags.items[i];
        if (i)
            g_string_append_c(out, separators.between);
        if (tag->negated)
            g_string_append_c(out, '!');
        notation_write_text(out, tag->key);
        g_string_append_c(out, separators.equals);
        if (tag->value != 1)
            append_number(out, tag->value);
    }
}

void notation_write_tags(GString *out, Tags tags) {
    write_tags(out, tags, IN_FIELD);
}

void notation_write_data(GString *out, const Datum *data, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (i)
            g_string_append_c(out, ';');
        notation_write_text(out, data[i].key);
        g_string_append_c(out, '=');
        notation_write_text(out, data[i].value);
    }
}

void notation_write_exits(GString *out, const Map *map, const Room *room, bool extended) {
    for (uint32_t i = 0; i < room->exit_count; i++) {
        const Exit *exit = &room->exits[i];
        const Way *way = exit->way;
        if (i)
            g_string_append_c(out, ';');
        notation_write_text(out, way->command);
        g_string_append_c(out, ',');
        notation_write_text(out, map_key(map, exit->to));
        g_string_append_c(out, ',');
        write_tags(out, way->conditions, IN_EXIT);
        g_string_append_c(out, ',');
        append_number(out, way->cost);
        if (extended && (way->flags || *way->opener)) {
            g_string_append_c(out, ',');
            notation_write_flags(out, way->flags);
            g_string_append_c(out, ',');
            notation_write_text(out, way->opener);
        }
    }
}

static void write_rooms(GString *out, const Map *map, RoomList rooms) {
    for (uint32_t i = 0; i < rooms.count; i++) {
        if (i)
            g_string_append_c(out, ';');
        notation_write_text(out, map_key(map, rooms.ids[i]));
    }
}

static void write_items(GString *out, RegionItems items) {
    for (uint32_t i = 0; i < items.count; i++) {
        const RegionItem *item = &items.items[i];
        g_string_append_printf(out, "%s%s%s:", i ? ";" : "", item->negated ? "!" : "",
                               item->is_group ? "Zone" : "Room");
        notation_write_text(out, item->name);
    }
}

void notation_write_field(GString *out, const Map *map, const Record *record,
                          const RecordField *field) {
    switch (field->type) {
    case FIELD_TEXT:
        append_text(out, RECORD_FIELD(const char *, record, field));
        break;
    case FIELD_ROOM:
        append_text(out, map_key(map, RECORD_FIELD(RoomId, record, field)));
        break;
    case FIELD_ROOMS:
        write_rooms(out, map, RECORD_FIELD(RoomList, record, field));
        break;
    case FIELD_NUMBER:
        append_number(out, RECORD_FIELD(int64_t, record, field));
        break;
    case FIELD_TAGS:
        notation_write_tags(out, RECORD_FIELD(Tags, record, field));
        break;
    case FIELD_ITEMS:
        write_items(out, RECORD_FIELD(RegionItems, record, field));
        break;
    }
}
