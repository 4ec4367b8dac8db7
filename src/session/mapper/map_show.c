// #map find, list, info and show.
#include "map_edit.h"

#include <string.h>

#include "wend/map/find.h"

enum {
    MOST_OF_ONE_KIND = 50, // when a kind was asked for
    MOST_OF_EACH_KIND = 10,
    BRIEF_LETTERS = 70,
    FULL_LETTERS = 2000
};

// The caller frees it.
static char *shorten(const char *text, long letters) {
    if (g_utf8_strlen(text, -1) <= letters)
        return g_strdup(text);
    return g_strdup_printf("%.*s…", (int)(g_utf8_offset_to_pointer(text, letters) - text), text);
}

static void add_rest(GString *out, uint32_t total, uint32_t most, const char *kind) {
    if (total > most)
        add_line(out, "… and %u more %s%s", total - most, kind, total - most == 1 ? "" : "s");
}

static void list_rooms(const Call *call, const char *text, uint32_t most, GString *out) {
    Context *context = session_context(call->session);
    const RoomId here = nav_position(session_nav(call->session));
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(FoundRoom));
    const uint32_t total = find_rooms(context, text, here, most, found);
    for (guint i = 0; i < found->len; i++) {
        const FoundRoom *item = &g_array_index(found, FoundRoom, i);
        g_autofree char *name = describe_room(context, item->room);
        g_autofree char *excerpt = shorten(item->text, BRIEF_LETTERS);
        g_autoptr(GString) line = g_string_new(name);
        if (item->room == here)
            g_string_append(line, ", here");
        else if (item->cost != FOUND_NO_WAY)
            g_string_append_printf(line, ", %" G_GINT64_FORMAT " away", item->cost);
        else if (here)
            g_string_append(line, ", no way there");
        if (!g_str_equal(item->field, "name"))
            g_string_append_printf(line, "; %s: %s", item->field, excerpt);
        add_line(out, "room %s", line->str);
    }
    add_rest(out, total, most, "room");
}

// NULL for a field that is empty or is part of the record's name. The caller frees it.
static char *field_text(const Call *call, const Record *record, const RecordField *field,
                        long letters) {
    if (field->identifies)
        return NULL;
    if (field->type == FIELD_ROOM)
        return describe_room(session_context(call->session), record->room);
    g_autoptr(GString) text = g_string_new(NULL);
    notation_write_field(text, map_of(call), record, field);
    return text->len > 0 ? shorten(text->str, letters) : NULL;
}

static void add_record(const Call *call, const Record *record, GString *out) {
    const RecordSchema *schema = record_schema(record->kind);
    g_autofree char *name = describe_record(map_of(call), record);
    g_autofree char *brief = shorten(name, BRIEF_LETTERS);
    g_autoptr(GString) line = g_string_new(brief);
    for (uint32_t i = 0; i < schema->field_count; i++) {
        g_autofree char *text = field_text(call, record, &schema->fields[i], BRIEF_LETTERS);
        if (text)
            g_string_append_printf(line, ", %s: %s", schema->fields[i].name, text);
    }
    add_line(out, "%s", line->str);
}

static void add_records(const Call *call, const GPtrArray *records, RecordKind kind, uint32_t most,
                        GString *out) {
    for (guint i = 0; i < MIN(records->len, most); i++)
        add_record(call, records->pdata[i], out);
    add_rest(out, records->len, most, record_schema(kind)->name);
}

static void list_records(const Call *call, RecordKind kind, const char *text, uint32_t most,
                         GString *out) {
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    find_records(map_of(call), kind, text, found);
    add_records(call, found, kind, most, out);
}

static bool list_kind(const Call *call, const char *word, const char *text, GString *out,
                      GError **error) {
    RecordKind kind;
    if (is_word(word, "room") || is_word(word, "rooms"))
        list_rooms(call, text, MOST_OF_ONE_KIND, out);
    else if (parse_kind(word, &kind, error))
        list_records(call, kind, text, MOST_OF_ONE_KIND, out);
    else
        return false;
    return true;
}

static bool run_find(const Call *call, G_GNUC_UNUSED GError **error) {
    g_autoptr(GString) out = g_string_new(NULL);
    if (call->count == 1 || !list_kind(call, call->words[0], call->words[1], out, NULL)) {
        const bool says_all = call->count > 1 && is_word(call->words[0], "all");
        g_autofree char *text = g_strjoinv(" ", (char **)call->words + says_all);
        list_rooms(call, text, MOST_OF_EACH_KIND, out);
        for (RecordKind kind = 0; kind < RECORD_KIND_COUNT; kind++)
            list_records(call, kind, text, MOST_OF_EACH_KIND, out);
    }
    session_notice(call->session, "%s", out->len > 0 ? out->str : "Nothing found.");
    return true;
}

static bool run_list(const Call *call, GError **error) {
    g_autoptr(GString) out = g_string_new(NULL);
    if (!list_kind(call, call->words[0], "", out, error))
        return false;
    session_notice(call->session, "%s", out->len > 0 ? out->str : "The map has none.");
    return true;
}

static void add_field(GString *out, const char *name, const char *text) {
    if (text && *text)
        add_line(out, "  %s: %s", name, text);
}

static void add_exit(const Context *context, Exit exit, GString *out) {
    const Way *way = exit.way;
    g_autofree char *target = exit.to ? describe_room(context, exit.to) : g_strdup("not mapped");
    g_autoptr(GString) line = g_string_new(target);
    if (way->cost != 1)
        g_string_append_printf(line, ", cost %d", way->cost);
    if (way->conditions.count > 0)
        notation_write_tags(g_string_append(line, ", needs "), way->conditions);
    if (way->flags)
        notation_write_flags(g_string_append(line, ", "), way->flags);
    if (*way->opener)
        g_string_append_printf(line, ", opened by %s", way->opener);
    add_line(out, "  exit %s: %s", way->command, line->str);
}

static bool show_room(const Call *call, const char *word, GError **error) {
    const Context *context = session_context(call->session);
    RoomId id;
    if (!find_place(call, word ? word : "here", &id, error))
        return false;
    const Room *room = context_room(context, id);
    if (!room)
        return fail(error, "that room is no longer on the map");
    g_autoptr(GString) out = g_string_new(NULL), tags = g_string_new(NULL);
    g_autofree char *name = describe_room(context, id);
    add_line(out, "%s%s", name, context_is_temporary(context, id) ? ", temporary" : "");
    notation_write_tags(tags, room->tags);
    add_field(out, "group", room->group);
    add_field(out, "description", room->details->description);
    add_field(out, "note", room->details->note);
    add_field(out, "game id", room->details->game_id);
    add_field(out, "tags", tags->str);
    for (uint32_t i = 0; i < room->details->data_count; i++)
        add_line(out, "  data %s: %s", room->details->data[i].key, room->details->data[i].value);

    g_autoptr(GArray) exits = g_array_new(FALSE, FALSE, sizeof(Exit));
    context_exits(context, id, exits);
    for (guint i = 0; i < exits->len; i++)
        add_exit(context, g_array_index(exits, Exit, i), out);
    for (RecordKind kind = 0; kind < RECORD_KIND_COUNT; kind++) {
        g_autoptr(GPtrArray) records = g_ptr_array_new();
        map_records_at(map_of(call), kind, id, records);
        add_records(call, records, kind, MOST_OF_EACH_KIND, out);
    }
    session_notice(call->session, "%s", out->str);
    return true;
}

static bool run_info(const Call *call, GError **error) {
    return show_room(call, word_at(call, 0), error);
}

static bool run_show(const Call *call, GError **error) {
    if (is_word(call->words[0], "room"))
        return show_room(call, word_at(call, 1), error);
    Record identity;
    unsigned used;
    if (!parse_identity(call, &identity, &used, error))
        return false;
    const Record *record = existing_record(map_of(call), &identity, error);
    if (!record)
        return false;
    const RecordSchema *schema = record_schema(record->kind);
    g_autoptr(GString) out = g_string_new(NULL);
    g_autofree char *name = describe_record(map_of(call), record);
    add_line(out, "%s", name);
    for (uint32_t i = 0; i < schema->field_count; i++) {
        g_autofree char *text = field_text(call, record, &schema->fields[i], FULL_LETTERS);
        add_field(out, schema->fields[i].name, text);
    }
    session_notice(call->session, "%s", out->str);
    return true;
}

const Command map_show_commands[] = {
    {.name = "map find",
     .usage = "[KIND] TEXT",
     .summary = "Search the map's rooms and records, the nearest rooms first",
     .help = "KIND is all, room, marker, route, trace, region, landmark, variable, snapshot or "
             "shortcut. Letter case does not matter.",
     .example = "#map find room bank",
     .least = 1,
     .most = 2,
     .takes_rest = true,
     .run = run_find},
    {.name = "map list",
     .usage = "KIND",
     .summary = "List the rooms, or the records of one kind",
     .example = "#map list markers",
     .least = 1,
     .most = 1,
     .run = run_list},
    {.name = "map info",
     .usage = "[ROOM]",
     .summary = "Show all that the map knows of a room",
     .example = "#map info bank",
     .most = 1,
     .takes_rest = true,
     .run = run_info},
    {.name = "map show",
     .usage = "KIND NAME...",
     .summary = "Show a record in full",
     .example = "#map show trace pedlar",
     .least = 1,
     .most = 4,
     .run = run_show},
    {0},
};
