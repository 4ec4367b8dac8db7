#include <expat.h>
#include <string.h>

#include "draft.h"
#include "wend/base/error.h"
#include "wend/map/foreign.h"

enum {
    MOST_DEPTH = 32
};

#define TERRAIN_KEY "terrain"

typedef struct {
    Draft *draft;
    XML_Parser parser;
    GError *error;
    uint32_t lines_before; // blank ones, which XML forbids ahead of its declaration
    uint32_t depth;
    DraftRoom *room; // the one that is open
    uint32_t room_depth;
    const char *map_name;
    GHashTable *areas, *environments; // id -> name
} Reader;

static const char *attribute(const char **attributes, const char *name) {
    for (; *attributes; attributes += 2)
        if (attributes[0][0] == name[0] && strcmp(attributes[0], name) == 0)
            return attributes[1];
    return "";
}

static bool is_set(const char **attributes, const char *name) {
    const char *value = attribute(attributes, name);
    return *value && strcmp(value, "0") != 0 && strcmp(value, "false") != 0;
}

static uint32_t line_of(const Reader *reader) {
    return reader->lines_before + (uint32_t)XML_GetCurrentLineNumber(reader->parser);
}

static bool read_room(Reader *reader, const char **attributes, GError **error) {
    Draft *draft = reader->draft;
    uint32_t number;
    if (!parse_room_number(attribute(attributes, "id"), &number, error))
        return false;
    reader->room = draft_add_room(draft, number);
    reader->room_depth = reader->depth;
    reader->room->name = draft_text(draft, attribute(attributes, "title"));
    reader->room->group = draft_text(draft, attribute(attributes, "area"));
    draft_add_datum(draft, TERRAIN_KEY, attribute(attributes, "environment"));
    report_position(draft->report, (size_t)XML_GetCurrentByteIndex(reader->parser));
    return true;
}

static bool read_place(RoomDetails *details, const char **attributes, GError **error) {
    static const char *const names[] = {"x", "y", "z"};
    int32_t *axes[] = {&details->x, &details->y, &details->z};
    for (size_t i = 0; i < G_N_ELEMENTS(axes); i++) {
        const char *text = attribute(attributes, names[i]);
        int64_t number;
        if (!parse_whole(*text ? text : "0", "coordinate", INT32_MIN, INT32_MAX, &number, error))
            return false;
        *axes[i] = (int32_t)number;
    }
    details->placed = true;
    return true;
}

static bool read_exit(Reader *reader, const char **attributes, GError **error) {
    Draft *draft = reader->draft;
    const char *command = attribute(attributes, "command");
    const char *target = attribute(attributes, "target");
    uint32_t to = 0;
    if (*target && !parse_room_number(target, &to, error))
        return false;
    const DraftExit exit = {
        .kind = command_of_mudlet(draft->command,
                                  *command ? command : attribute(attributes, "direction")),
        .to = *target ? draft_id(draft, to) : NO_ROOM,
        .flags = (is_set(attributes, "door") ? WAY_DOOR : 0) |
                 (is_set(attributes, "hidden") ? WAY_HIDDEN : 0),
    };
    return draft_add_exit(draft, exit, draft->command->len ? 0 : line_of(reader), error);
}

static bool read_name(Draft *draft, GHashTable *names, const char **attributes, GError **error) {
    const char *id = draft_text(draft, attribute(attributes, "id")), *name;
    if (!draft_shared_name(draft, attribute(attributes, "name"), &name, error))
        return false;
    if (id)
        g_hash_table_insert(names, (void *)id, (void *)name);
    return true;
}

static bool read_element(Reader *reader, const char *name, const char **attributes,
                         GError **error) {
    static const char *const lists[] = {"areas", "rooms", "environments", NULL};
    if (reader->depth > MOST_DEPTH)
        return fail(error, "elements may nest at most %d deep", MOST_DEPTH);
    if (reader->depth == 1) {
        if (strcmp(name, "map") != 0)
            return fail(error, "an MMP map begins with <map>, not <%.40s>", name);
        return draft_shared_name(reader->draft, attribute(attributes, "name"), &reader->map_name,
                                 error);
    }
    if (reader->room && strcmp(name, "exit") == 0)
        return read_exit(reader, attributes, error);
    if (reader->room && strcmp(name, "coord") == 0)
        return read_place(&reader->room->details, attributes, error);
    if (strcmp(name, "room") == 0)
        return read_room(reader, attributes, error);
    if (strcmp(name, "area") == 0)
        return read_name(reader->draft, reader->areas, attributes, error);
    if (strcmp(name, "environment") == 0)
        return read_name(reader->draft, reader->environments, attributes, error);
    if (!g_strv_contains(lists, name))
        report_skipped(reader->draft->report, line_of(reader));
    return true;
}

static void on_start(void *data, const char *name, const char **attributes) {
    Reader *reader = data;
    reader->depth++;
    if (!reader->error && !read_element(reader, name, attributes, &reader->error))
        XML_StopParser(reader->parser, false);
}

static void on_end(void *data, const char *name) {
    (void)name;
    Reader *reader = data;
    if (reader->depth-- == reader->room_depth)
        reader->room = NULL;
}

// Entities and default attributes are declared there, and either makes a small file a huge one.
static void on_doctype(void *data, const char *name, const char *system_id, const char *public_id,
                       int has_declarations) {
    (void)name, (void)system_id, (void)public_id;
    Reader *reader = data;
    if (has_declarations) {
        fail(&reader->error, "a map may not declare entities or anything else in its DOCTYPE");
        XML_StopParser(reader->parser, false);
    }
}

// Areas and environments may be listed after the rooms that use them.
static void replace_ids_by_names(const Reader *reader) {
    const Draft *draft = reader->draft;
    const char *only_area = g_hash_table_size(reader->areas) ? NULL : reader->map_name;
    for (guint i = 0; i < draft->rooms->len; i++) {
        DraftRoom *room = &g_array_index(draft->rooms, DraftRoom, i);
        room->group =
            only_area ?: g_hash_table_lookup(reader->areas, room->group ?: "") ?: room->group;
    }
    for (guint i = 0; i < draft->data->len; i++) {
        Datum *terrain = &g_array_index(draft->data, Datum, i);
        terrain->value =
            g_hash_table_lookup(reader->environments, terrain->value) ?: terrain->value;
    }
}

static bool parse(Reader *reader, const char *bytes, size_t size, GError **error) {
    const size_t start = leading_blank(bytes, size);
    for (size_t i = 0; i < start; i++)
        reader->lines_before += bytes[i] == '\n';
    XML_SetUserData(reader->parser, reader);
    XML_SetElementHandler(reader->parser, on_start, on_end);
    XML_SetStartDoctypeDeclHandler(reader->parser, on_doctype);
    if (XML_Parse(reader->parser, bytes + start, (int)(size - start), true) == XML_STATUS_OK)
        return true;
    if (!reader->error)
        fail(&reader->error, "this is not sound XML: %s",
             XML_ErrorString(XML_GetErrorCode(reader->parser)));
    g_propagate_prefixed_error(error, reader->error, "line %u: ", line_of(reader));
    return false;
}

Map *mmp_read(const char *bytes, size_t size, ReadReport *report, GError **error) {
    g_autoptr(Draft) draft = draft_new(size, report, error);
    if (!draft)
        return NULL;
    draft->numbers_are_ids = true;
    g_autoptr(GHashTable) areas = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) environments = g_hash_table_new(g_str_hash, g_str_equal);
    Reader reader = {draft, XML_ParserCreate(NULL), .areas = areas, .environments = environments};
    const bool ok = parse(&reader, bytes, size, error);
    XML_ParserFree(reader.parser);
    if (!ok)
        return NULL;
    replace_ids_by_names(&reader);
    return draft_finish(draft, error);
}
