// The #map commands that make, change, merge and delete rooms.
#include "map_edit.h"

#include <string.h>

typedef struct {
    Room room;
    RoomDetails details;
} Draft;

static bool draft_room(const Call *call, const char *word, Draft *draft, GError **error) {
    RoomId id;
    if (!find_stored_room(call, word, &id, error))
        return false;
    draft->room = *map_room(map_of(call), id);
    draft->details = *draft->room.details;
    draft->room.details = &draft->details;
    return true;
}

// Words the edit as "VERB WHAT of ROOM".
static bool put_draft(const Call *call, const Draft *draft, const char *verb, const char *what) {
    g_autofree char *name = describe_room(session_context(call->session), draft->room.id);
    char *words = edit_begin(call, "%s %s of %s", verb, what, name);
    map_put_room(map_of(call), &draft->room);
    return edit_end(call, words);
}

static const char **text_field(Draft *draft, const char *name) {
    if (is_word(name, "name"))
        return &draft->room.name;
    if (is_word(name, "group"))
        return &draft->room.group;
    if (is_word(name, "description"))
        return &draft->details.description;
    return is_word(name, "note") ? &draft->details.note : NULL;
}

bool set_room_fields(const Call *call, GError **error) {
    Draft draft;
    if (!has_pairs(call, 2, error) || !draft_room(call, call->words[1], &draft, error))
        return false;
    g_autoptr(ListReader) reader = list_reader_new(map_of(call));
    g_autoptr(GStringChunk) copies = g_string_chunk_new(256);
    g_autoptr(GString) names = g_string_new(NULL);
    for (unsigned i = 2; i < call->count; i += 2) {
        const char *name = call->words[i], *value = call->words[i + 1];
        const char **text = text_field(&draft, name);
        if (text)
            *text = value;
        else if (is_word(name, "data"))
            list_read_data(reader, copy_list(copies, value), &draft.details);
        else if (!is_word(name, "tags"))
            return fail(error,
                        "a room has no '%s'; it has name, group, description, note, tags, data",
                        name);
        else if (!list_read_tags(reader, copy_list(copies, value), &draft.room.tags, error))
            return false;
        g_string_append_printf(names, "%s%s", names->len > 0 ? ", " : "", name);
    }
    return put_draft(call, &draft, "set the", names->str);
}

static bool set_text_here(const Call *call, const char *field, GError **error) {
    Draft draft;
    if (!draft_room(call, NULL, &draft, error))
        return false;
    *text_field(&draft, field) = call->words[0];
    return put_draft(call, &draft, *call->words[0] ? "set the" : "cleared the", field);
}

static bool run_name(const Call *call, GError **error) {
    return set_text_here(call, "name", error);
}

static bool run_group(const Call *call, GError **error) {
    return set_text_here(call, "group", error);
}

static bool run_note(const Call *call, GError **error) {
    return set_text_here(call, "note", error);
}

// A copy of a list of Tag or Datum, both of which start with their key, without those of `key`.
static GArray *without_key(const void *items, uint32_t count, guint size, const char *key) {
    GArray *kept = g_array_new(FALSE, FALSE, size);
    for (size_t i = 0; i < count; i++) {
        const void *item = (const char *)items + i * size;
        if (!g_str_equal(*(const char *const *)item, key))
            g_array_append_vals(kept, item, 1);
    }
    return kept;
}

// A NULL `tag` or `datum` removes the one that the first word names.
static bool change_tag(const Call *call, const char *room, const Tag *tag, GError **error) {
    Draft draft;
    if (!draft_room(call, room, &draft, error))
        return false;
    const Tags old = draft.room.tags;
    g_autoptr(GArray) tags = without_key(old.items, old.count, sizeof(Tag), call->words[0]);
    if (!tag && tags->len == old.count)
        return fail(error, "the room has no tag %s", call->words[0]);
    g_array_append_vals(tags, tag, tag != NULL);
    draft.room.tags = (Tags){(const Tag *)tags->data, tags->len};
    return put_draft(call, &draft, tag ? "set the tag" : "removed the tag", call->words[0]);
}

static bool run_tag(const Call *call, GError **error) {
    int value = 1;
    if (call->count > 1 && !parse_integer(call->words[1], INT_MIN, INT_MAX, &value, error))
        return false;
    return change_tag(call, word_at(call, 2), &(Tag){call->words[0], value}, error);
}

static bool run_untag(const Call *call, GError **error) {
    return change_tag(call, word_at(call, 1), NULL, error);
}

// Points `details` at the list that it returns.
static GArray *replace_datum(RoomDetails *details, const char *key, const char *value) {
    GArray *data = without_key(details->data, details->data_count, sizeof(Datum), key);
    g_array_append_vals(data, &(Datum){key, value}, value != NULL);
    details->data = (const Datum *)data->data;
    details->data_count = data->len;
    return data;
}

static bool change_datum(const Call *call, const char *room, const char *value, GError **error) {
    Draft draft;
    if (!draft_room(call, room, &draft, error))
        return false;
    const uint32_t count = draft.details.data_count;
    g_autoptr(GArray) data = replace_datum(&draft.details, call->words[0], value);
    if (!value && data->len == count)
        return fail(error, "the room has no data called %s", call->words[0]);
    return put_draft(call, &draft, value ? "set the data" : "removed the data", call->words[0]);
}

static bool run_data(const Call *call, GError **error) {
    return change_datum(call, word_at(call, 2), call->words[1], error);
}

static bool run_undata(const Call *call, GError **error) {
    return change_datum(call, word_at(call, 1), NULL, error);
}

static bool run_new(const Call *call, GError **error) {
    Map *map = map_of(call);
    const char *key = word_at(call, 1);
    if (key && (!*key || g_str_equal(key, UNMAPPED_KEY)))
        return fail(error, "'%s' cannot be a room's key", key);
    if (key && context_room(session_context(call->session), map_find_id(map, key)))
        return fail(error, "there is a room with the key %s already", key);
    key = key ? key : map_key(map, map_fresh_id(map));
    char *words = edit_begin(call, "made the room %s (%s)", call->words[0], key);
    map_put_room(map, &(Room){.key = key, .name = call->words[0]});
    return edit_end(call, words);
}

static bool run_delete(const Call *call, GError **error) {
    RoomId room;
    if (!find_stored_room(call, word_at(call, 0), &room, error))
        return false;
    g_autofree char *name = describe_room(session_context(call->session), room);
    char *words = edit_begin(call, "deleted %s", name);
    const unsigned records = forget_room_in_records(map_of(call), room);
    remove_room(call, room, NO_ROOM);
    edit_end(call, words);
    if (records > 0)
        session_notice(call->session, "%u record%s named it; #map undo brings all back.", records,
                       records == 1 ? "" : "s");
    return true;
}

static bool run_merge(const Call *call, GError **error) {
    const Context *context = session_context(call->session);
    RoomId kept;
    Draft gone;
    if (!find_stored_room(call, call->words[0], &kept, error) ||
        !draft_room(call, word_at(call, 1), &gone, error))
        return false;
    g_autofree char *kept_name = describe_room(context, kept);
    g_autofree char *gone_name = describe_room(context, gone.room.id);
    if (kept == gone.room.id)
        return fail(error, "%s cannot be merged with itself", kept_name);
    char *words = edit_begin(call, "merged %s into %s", gone_name, kept_name);
    GArray *data = replace_datum(&gone.details, TWIN_DATUM, NULL);
    map_put_room(map_of(call), &gone.room);
    g_array_unref(data);
    remove_room(call, gone.room.id, kept);
    return edit_end(call, words);
}

const Command map_room_commands[] = {
    {.name = "map new",
     .usage = "NAME [KEY]",
     .summary = "Make a room by hand",
     .example = "#map new {Wine Cellar} cellar",
     .least = 1,
     .most = 2,
     .run = run_new},
    {.name = "map delete",
     .usage = "[ROOM]",
     .summary = "Delete a room, and what names it",
     .help = "Exits that led to it stay, as not mapped.",
     .example = "#map delete 2440",
     .most = 1,
     .takes_rest = true,
     .run = run_delete},
    {.name = "map merge",
     .usage = "KEPT [OTHER]",
     .summary = "Say that this room, or OTHER, is the room KEPT",
     .help = "KEPT gains the exits, tags and details that it lacks, and all that named the other.",
     .example = "#map merge 17",
     .least = 1,
     .most = 2,
     .run = run_merge},
    {.name = "map name",
     .usage = "TEXT",
     .summary = "Rename this room",
     .example = "#map name Wine Cellar",
     .least = 1,
     .most = 1,
     .takes_rest = true,
     .run = run_name},
    {.name = "map group",
     .usage = "TEXT",
     .summary = "Put this room in a group",
     .example = "#map group harbour",
     .least = 1,
     .most = 1,
     .takes_rest = true,
     .run = run_group},
    {.name = "map note",
     .usage = "TEXT",
     .summary = "Write a note on this room; {} clears it",
     .example = "#map note buys furs",
     .least = 1,
     .most = 1,
     .takes_rest = true,
     .run = run_note},
    {.name = "map tag",
     .usage = "NAME [VALUE [ROOM]]",
     .summary = "Give a room a tag",
     .example = "#map tag outdoor",
     .least = 1,
     .most = 3,
     .run = run_tag},
    {.name = "map untag",
     .usage = "NAME [ROOM]",
     .summary = "Take a tag from a room",
     .example = "#map untag outdoor",
     .least = 1,
     .most = 2,
     .run = run_untag},
    {.name = "map data",
     .usage = "NAME VALUE [ROOM]",
     .summary = "Keep a piece of text with a room",
     .example = "#map data keeper {Old Wen}",
     .least = 2,
     .most = 3,
     .run = run_data},
    {.name = "map undata",
     .usage = "NAME [ROOM]",
     .summary = "Remove a piece of a room's data",
     .example = "#map undata keeper",
     .least = 1,
     .most = 2,
     .run = run_undata},
    {0},
};
