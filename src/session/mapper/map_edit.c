#include "map_edit.h"

#include <string.h>

Map *map_of(const Call *call) {
    return context_map(session_context(call->session));
}

const char *word_at(const Call *call, unsigned index) {
    return index < call->count ? call->words[index] : NULL;
}

bool is_word(const char *typed, const char *word) {
    return typed && g_ascii_strcasecmp(typed, word) == 0;
}

bool find_stored_room(const Call *call, const char *word, RoomId *room, GError **error) {
    const Context *context = session_context(call->session);
    if (!find_place(call, word ? word : "here", room, error))
        return false;
    if (map_room(map_of(call), *room) && !context_is_temporary(context, *room))
        return true;
    g_autofree char *name = describe_room(context, *room);
    return fail(error, "%s is a temporary room, which the stored map cannot hold", name);
}

bool parse_kind(const char *word, RecordKind *kind, GError **error) {
    g_autoptr(GString) known = g_string_new("room");
    for (*kind = 0; *kind < RECORD_KIND_COUNT; ++*kind) {
        const char *name = record_schema(*kind)->name;
        g_autofree char *plural = g_strconcat(name, "s", NULL);
        if (is_word(word, name) || is_word(word, plural))
            return true;
        g_string_append_printf(known, ", %s", name);
    }
    return fail(error, "a map holds no '%s'; the kinds are %s", word, known->str);
}

bool parse_identity(const Call *call, Record *identity, unsigned *used, GError **error) {
    *identity = (Record){0};
    *used = 1;
    if (!parse_kind(call->words[0], &identity->kind, error))
        return false;
    const RecordSchema *schema = record_schema(identity->kind);
    for (uint32_t i = 0; i < schema->field_count; i++) {
        const RecordField *field = &schema->fields[i];
        if (!field->identifies)
            continue;
        const char *word = word_at(call, (*used)++);
        if (!word)
            return fail(error, "give the %s of the %s", field->name, schema->name);
        if (field->type == FIELD_TEXT) {
            RECORD_FIELD(const char *, identity, field) = word;
            continue;
        }
        // A record may outlive its room, and must still be within reach.
        g_autoptr(GPtrArray) kept = g_ptr_array_new();
        identity->room = map_find_id(map_of(call), word);
        map_records_at(map_of(call), identity->kind, identity->room, kept);
        if (kept->len == 0 && !find_stored_room(call, word, &identity->room, error))
            return false;
    }
    return true;
}

const Record *existing_record(const Map *map, const Record *identity, GError **error) {
    const Record *record = map_record(map, identity);
    if (!record) {
        g_autofree char *name = describe_record(map, identity);
        fail(error, "there is no %s", name);
    }
    return record;
}

bool has_pairs(const Call *call, unsigned first, GError **error) {
    return (call->count > first && (call->count - first) % 2 == 0) ||
           fail(error, "give pairs of a field and its value, with {} around a value of many words");
}

char *copy_list(GStringChunk *copies, const char *typed) {
    g_auto(GStrv) items = g_strsplit(typed, ";", 0);
    for (char **item = items; *item; item++)
        g_strstrip(*item);
    g_autofree char *joined = g_strjoinv(";", items);
    return g_string_chunk_insert(copies, joined);
}

char *describe_record(const Map *map, const Record *record) {
    const RecordSchema *schema = record_schema(record->kind);
    GString *text = g_string_new(schema->name);
    for (uint32_t i = 0; i < schema->field_count; i++)
        if (schema->fields[i].identifies)
            notation_write_field(g_string_append_c(text, ' '), map, record, &schema->fields[i]);
    return g_string_free(text, false);
}

void add_line(GString *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *raw = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *line = g_utf8_make_valid(raw, -1);
    if (text->len > 0)
        g_string_append_c(text, '\n');
    for (const char *at = line; *at; at = g_utf8_next_char(at)) {
        const gunichar letter = g_utf8_get_char(at);
        g_string_append_unichar(text, g_unichar_iscntrl(letter) ? ' ' : letter);
    }
}

char *edit_begin(const Call *call, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *raw = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    GString *words = g_string_new(NULL);
    add_line(words, "%s", raw);
    map_begin_change(map_of(call), words->str);
    return g_string_free(words, false);
}

void edit_close(Map *map) {
    map_begin_change(map, "mapping an exit");
}

bool edit_end(const Call *call, char *words) {
    edit_close(map_of(call));
    session_notice(call->session, "Done: %s.", words);
    g_free(words);
    return true;
}

void remove_room(const Call *call, RoomId gone, RoomId heir) {
    Nav *nav = session_nav(call->session);
    const RoomId before = nav_position(nav);
    const RoomList candidates = nav_candidates(nav);
    bool affected = false, elsewhere = false;
    for (uint32_t i = 0; i < candidates.count; i++) {
        affected |= candidates.ids[i] == gone;
        elsewhere |= candidates.ids[i] != gone && candidates.ids[i] != heir;
    }
    if (heir)
        map_merge_rooms(map_of(call), heir, gone);
    else
        map_remove_room(map_of(call), gone);
    if (!affected)
        return;
    const Displacement moved = {before, elsewhere ? NO_ROOM : heir, map_version(map_of(call))};
    *(Displacement *)call->data = moved;
    nav_place(nav, moved.to);
}
