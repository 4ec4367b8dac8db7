#include <string.h>

#include "hmm_extras.h"
#include "reading.h"
#include "wend/base/bom.h"
#include "wend/base/error.h"
#include "wend/map/changes.h"
#include "wend/map/hmm.h"
#include "wend/map/notation.h"

enum {
    ROOM_KEY,
    ROOM_NAME,
    ROOM_GROUP,
    ROOM_DESCRIPTION,
    ROOM_TAGS,
    ROOM_EXITS,
    ROOM_DATA,
    ROOM_FIELD_COUNT,
    MOST_FIELDS = 8,
};

typedef struct {
    Map *map;
    ListReader *lists;
    Lines lines;
    ReadReport *report;
} Reader;

static bool read_header(Lines *lines, MapCharset *charset, GError **error) {
    if (lines_skip_mark(lines, "\xff\xfe") || lines_skip_mark(lines, "\xfe\xff"))
        return fail(error, "this is UTF-16; save it as UTF-8");
    // An editor that saves a file again as UTF-8 adds the mark and leaves the first line alone.
    bool marked_utf8 = lines_skip_mark(lines, BYTE_ORDER_MARK);
    lines_skip_mark(lines, "\x84\x31\x95\x33");
    if (!lines_next(lines))
        return fail(error, "the file is empty");
    const char *header = g_strchomp(lines->line->str);
    bool gb18030 = g_ascii_strcasecmp(header, "HMM1.0>GB18030") == 0;
    if (!gb18030 && g_ascii_strcasecmp(header, "HMM1.0>UTF8") != 0)
        return fail(error, "a .hmm map begins with HMM1.0>UTF8 or HMM1.0>GB18030");
    *charset = gb18030 && !marked_utf8 ? MAP_CHARSET_GB18030 : MAP_CHARSET_UTF8;
    return true;
}

static bool decode_line(GString *line, GIConv converter, GError **error) {
    if (converter) {
        gsize size;
        g_autofree char *text =
            g_convert_with_iconv(line->str, (gssize)line->len, converter, NULL, &size, NULL);
        if (!text)
            return fail(error, "this is not GB18030, which the first line names");
        g_string_append_len(g_string_truncate(line, 0), text, (gssize)size);
    }
    return g_utf8_validate_len(line->str, line->len, NULL) ||
           fail(error, strlen(line->str) < line->len
                           ? "a zero byte is no text"
                           : "this is not UTF-8: the file is cut off, or in another encoding");
}

static void skip(Reader *reader) {
    report_skipped(reader->report, reader->lines.number);
}

static bool fail_cut_off(GError **error) {
    return fail(error, "the file is cut off: its last line lacks both fields and a line end");
}

static bool split_fields(Reader *reader, char *body, char **fields, uint32_t count,
                         GError **error) {
    g_assert(count <= MOST_FIELDS);
    bool whole = true;
    for (uint32_t i = 0; i < count; i++) {
        whole = body != NULL;
        fields[i] = notation_cut(&body, '|');
    }
    if (body && body[strspn(body, "| \t")])
        skip(reader);
    // Real files end without a line end, and short lines are allowed, but not both at once.
    return whole || reader->lines.ended || fail_cut_off(error);
}

static bool read_room(Reader *reader, char *body, GError **error) {
    char *fields[ROOM_FIELD_COUNT];
    if (!split_fields(reader, body, fields, ROOM_FIELD_COUNT, error))
        return false;
    RoomDetails details = {.description = notation_unescape(fields[ROOM_DESCRIPTION])};
    Room room = {
        .key = notation_unescape(fields[ROOM_KEY]),
        .name = notation_unescape(fields[ROOM_NAME]),
        .group = notation_unescape(fields[ROOM_GROUP]),
        .details = &details,
    };
    if (!*room.key)
        return fail(error, "the room has no key");
    list_read_data(reader->lists, fields[ROOM_DATA], &details);
    if (!list_read_tags(reader->lists, fields[ROOM_TAGS], &room.tags, error) ||
        !list_read_exits(reader->lists, fields[ROOM_EXITS], &room, error) ||
        !hmm_take_extras(reader->map, &room, &details, error))
        return false;
    map_put_room(reader->map, &room);
    return true;
}

static bool read_record(Reader *reader, RecordKind kind, char *body, GError **error) {
    const RecordSchema *schema = record_schema(kind);
    uint32_t count = schema->field_count;
    char *fields[MOST_FIELDS];
    if (!split_fields(reader, body, fields, count, error))
        return false;
    Record record = {.kind = kind};
    for (uint32_t i = 0; i < count; i++) {
        const RecordField *field = &schema->fields[i];
        char *text = field_is_plain(field) ? notation_unescape(fields[i]) : fields[i];
        if (!list_read_field(reader->lists, text, field, &record, error))
            return false;
    }
    map_put_record(reader->map, &record);
    return true;
}

static bool ends_in_escape(const GString *line) {
    size_t count = 0;
    while (count < line->len && line->str[line->len - 1 - count] == '\\')
        count++;
    return count % 2;
}

static bool read_line(Reader *reader, GError **error) {
    if (ends_in_escape(reader->lines.line))
        return fail(error, "the line ends in a lone backslash");
    char *body = reader->lines.line->str;
    const char *name = notation_cut(&body, '>');
    if (!body && !reader->lines.ended)
        return fail_cut_off(error);
    if (body && g_ascii_strcasecmp(name, "room") == 0)
        return read_room(reader, body, error);
    for (RecordKind kind = 0; body && kind < RECORD_KIND_COUNT; kind++)
        if (g_ascii_strcasecmp(name, record_schema(kind)->name) == 0)
            return read_record(reader, kind, body, error);
    skip(reader);
    return true;
}

static bool read_lines(Reader *reader, GError **error) {
    MapCharset charset = MAP_CHARSET_UTF8;
    if (!read_header(&reader->lines, &charset, error))
        return false;
    // No byte inside a GB18030 character is a line end, so lines can be decoded one by one.
    GIConv converter = charset == MAP_CHARSET_GB18030 ? g_iconv_open("UTF-8", "GB18030") : NULL;
    if (converter == (GIConv)-1)
        return fail(error, "this system's iconv lacks GB18030");
    bool ok = true;
    while (ok && lines_next(&reader->lines))
        ok = decode_line(reader->lines.line, converter, error) && read_line(reader, error);
    if (converter)
        g_iconv_close(converter);
    return ok;
}

Map *hmm_read(const char *bytes, size_t size, ReadReport *report, GError **error) {
    ReadReport unwanted;
    report = report ?: &unwanted;
    if (!reading_begin(size, report, error))
        return NULL;
    g_autoptr(Map) map = map_new();
    g_autoptr(ListReader) lists = list_reader_new(map);
    g_autoptr(GString) line = g_string_new(NULL);
    Reader reader = {map, lists, lines_of(bytes, size, line, report), report};
    map_set_loading(map, true);
    if (!read_lines(&reader, error)) {
        if (reader.lines.number)
            g_prefix_error(error, "line %u: ", reader.lines.number);
        return NULL;
    }
    map_set_loading(map, false);
    return g_steal_pointer(&map);
}
