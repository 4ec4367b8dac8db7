#include "feature.h"

#include <string.h>

#include "wend/base/error.h"
#include "wend/text/print.h"

#define MOST_AMOUNT 1000000

static const struct {
    const char *name;
    const char *required[6];
} kinds[FEATURE_KIND_COUNT] = {
    [FEATURE_START] = {"start", {"at"}},
    [FEATURE_ROOM] = {"room"},
    [FEATURE_HINT] = {"hint", {"at", "text"}},
    [FEATURE_HELP] = {"help", {"name", "text"}},
    [FEATURE_GUARD] = {"guard", {"at", "to", "text"}},
    [FEATURE_BUSY] = {"busy", {"at", "to", "amount", "text"}},
    [FEATURE_DOOR] = {"door", {"at", "to", "name"}},
    [FEATURE_FERRY] = {"ferry", {"at", "to", "amount", "text"}},
    [FEATURE_BOX_MAZE] = {"box-maze", {"at", "to", "command", "name"}},
    [FEATURE_NODE_MAZE] = {"node-maze", {"at", "to", "command", "name"}},
    [FEATURE_SCENE] = {"scene", {"at", "text"}},
    [FEATURE_TAG] = {"tag", {"name"}},
    [FEATURE_DEED] = {"deed", {"command", "tag", "amount", "limit", "text"}},
    [FEATURE_HOUSE] = {"house", {"at", "to", "map", "command", "name", "text"}},
    [FEATURE_ERRAND] = {"errand", {"at", "to", "command", "name", "amount"}},
    [FEATURE_NPC] = {"npc", {"at", "text"}},
    [FEATURE_CHAT] = {"chat", {"name", "text"}},
    [FEATURE_CHEST] = {"chest", {"at", "amount", "text"}},
    [FEATURE_UNMAPPED] = {"unmapped", {"map"}},
    [FEATURE_WILDERNESS] = {"wilderness", {"map", "name"}},
    [FEATURE_TOWER] = {"tower", {"at", "to", "name"}},
};

typedef struct {
    GKeyFile *file;
    const char *group, *locale;
} Entry;

static char *read_text(const Entry *entry, const char *key) {
    g_autofree char *text =
        g_key_file_get_locale_string(entry->file, entry->group, key, entry->locale, NULL);
    char *printable = text_printable(text ? text : "");
    return g_strstrip(printable);
}

static char **read_list(const Entry *entry, const char *key) {
    g_autofree char *text = read_text(entry, key);
    return g_strsplit(text, ";", -1);
}

static GArray *read_rooms(const Entry *entry, const char *key, Map *map) {
    g_auto(GStrv) keys = read_list(entry, key);
    GArray *rooms = room_ids_new();
    for (char **each = keys; *each; each++) {
        if (!*g_strstrip(*each))
            continue;
        RoomId room = map_id(map, *each);
        g_array_append_val(rooms, room);
    }
    return rooms;
}

static bool read_number(const Entry *entry, const char *key, int *number, GError **error) {
    g_autofree char *text = read_text(entry, key);
    gint64 value = 0;
    if (*text && !g_ascii_string_to_signed(text, 10, -MOST_AMOUNT, MOST_AMOUNT, &value, error))
        return false;
    *number = (int)value;
    return true;
}

static bool check_required(const Entry *entry, FeatureKind kind, GError **error) {
    for (size_t i = 0; i < G_N_ELEMENTS(kinds[kind].required) && kinds[kind].required[i]; i++) {
        g_autofree char *value = read_text(entry, kinds[kind].required[i]);
        if (!value[strspn(value, "; ")])
            return fail(error, "`%s` is missing", kinds[kind].required[i]);
    }
    return true;
}

static bool check_maze(const Feature *feature, GError **error) {
    if (feature->kind != FEATURE_BOX_MAZE && feature->kind != FEATURE_NODE_MAZE)
        return true;
    Direction direction = direction_parse(feature->command);
    return (direction >= DIR_N && direction <= DIR_W) ||
           fail(error, "a maze's command must be n, s, e or w");
}

Feature *feature_read(GKeyFile *file, const char *group, Language language, Map *map,
                      GError **error) {
    const Entry entry = {file, group, language == LANGUAGE_CHINESE ? "zh" : "en"};
    size_t length = strcspn(group, " ");
    g_autofree char *kind_name = g_strndup(group, length);
    FeatureKind kind = 0;
    while (kind < FEATURE_KIND_COUNT && g_ascii_strcasecmp(kinds[kind].name, kind_name) != 0)
        kind++;
    if (kind == FEATURE_KIND_COUNT) {
        fail(error, "there is no such kind of entry");
        return NULL;
    }

    Feature *feature = g_new(Feature, 1);
    *feature = (Feature){
        .kind = kind,
        .id = g_strstrip(text_printable(group + length)),
        .name = read_text(&entry, "name"),
        .text = read_text(&entry, "text"),
        .command = read_text(&entry, "command"),
        .tag = read_text(&entry, "tag"),
        .map = read_text(&entry, "map"),
        .words = read_list(&entry, "words"),
        .at = read_rooms(&entry, "at", map),
        .to = read_rooms(&entry, "to", map),
    };
    if (check_required(&entry, kind, error) && check_maze(feature, error) &&
        read_number(&entry, "amount", &feature->amount, error) &&
        read_number(&entry, "limit", &feature->limit, error))
        return feature;
    feature_free(feature);
    return NULL;
}

void feature_free(Feature *feature) {
    g_free(feature->id);
    g_free(feature->name);
    g_free(feature->text);
    g_free(feature->command);
    g_free(feature->tag);
    g_free(feature->map);
    g_strfreev(feature->words);
    g_array_unref(feature->at);
    g_array_unref(feature->to);
    g_free(feature);
}

bool rooms_include(const GArray *rooms, RoomId room) {
    for (unsigned i = 0; i < rooms->len; i++)
        if (g_array_index(rooms, RoomId, i) == room)
            return true;
    return false;
}

const Feature *world_feature(const World *world, FeatureKind kind, unsigned index) {
    return index < world->features[kind]->len ? world->features[kind]->pdata[index] : NULL;
}

const Feature *world_feature_named(const World *world, FeatureKind kind, const char *id) {
    const Feature *feature;
    for (unsigned i = 0; (feature = world_feature(world, kind, i)); i++)
        if (g_ascii_strcasecmp(feature->id, id) == 0)
            break;
    return feature;
}

const Feature *world_feature_at(const World *world, FeatureKind kind, RoomId room) {
    const Feature *feature;
    for (unsigned i = 0; (feature = world_feature(world, kind, i)); i++)
        if (rooms_include(feature->at, room))
            break;
    return feature;
}

const Feature *world_feature_between(const World *world, FeatureKind kind, RoomId from, RoomId to) {
    const Feature *feature;
    for (unsigned i = 0; (feature = world_feature(world, kind, i)); i++)
        if (rooms_include(feature->at, from) && rooms_include(feature->to, to))
            break;
    return feature;
}
