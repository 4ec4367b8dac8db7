#include "feature.h"

#include <string.h>

#include "outskirts.h"
#include "wend/base/bom.h"
#include "wend/base/error.h"
#include "wend/map/context.h"
#include "wend/map/formats.h"

static Map *read_map(const char *path, GError **error) {
    const MapFormat *format = map_format_of(path, error);
    g_autoptr(GMappedFile) file = format ? g_mapped_file_new(path, false, error) : NULL;
    if (!file)
        return NULL;
    const char *bytes = g_mapped_file_get_contents(file);
    Map *map = format->read(bytes ? bytes : "", g_mapped_file_get_length(file), NULL, error);
    if (!map)
        g_prefix_error(error, "%s: ", path);
    return map;
}

static bool read_features(World *world, const char *path, GError **error) {
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, error))
        return false;
    const char *start = text + bom_size(text, strlen(text));
    if (!g_key_file_load_from_data(file, start, strlen(start), G_KEY_FILE_KEEP_TRANSLATIONS, error))
        return false;
    g_auto(GStrv) groups = g_key_file_get_groups(file, NULL);
    for (char **group = groups; *group; group++) {
        Feature *feature = feature_read(file, *group, world->language, world->map, error);
        if (!feature) {
            g_prefix_error(error, "[%s]: ", *group);
            return false;
        }
        g_ptr_array_add(world->features[feature->kind], feature);
    }
    return true;
}

static void copy_rooms(Map *into, const Map *from) {
    for (RoomId id = 1; id < map_id_limit(from); id++) {
        const Room *room = map_room(from, id);
        if (!room)
            continue;
        g_autofree Exit *exits = g_new(Exit, room->exit_count);
        for (uint32_t i = 0; i < room->exit_count; i++)
            exits[i] = (Exit){map_way(into, room->exits[i].way),
                              map_target_id(into, map_key(from, room->exits[i].to))};
        Room draft = *room;
        draft.exits = exits;
        map_put_room(into, &draft);
    }
}

static bool add_place(World *world, const Feature *place, const char *beside, GError **error) {
    g_autofree char *folder = g_path_get_dirname(beside);
    g_autofree char *name = g_path_get_basename(place->map);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    if (place->kind == FEATURE_WILDERNESS)
        return world_add_wilderness(world, place, path, error);
    if (place->kind == FEATURE_TOWER) {
        world_add_tower(world, place);
        return true;
    }
    g_autoptr(Map) rooms = read_map(path, error);
    if (rooms)
        copy_rooms(world->map, rooms);
    return rooms != NULL;
}

// Those whose rooms are not on the chart.
static bool add_places(World *world, const char *beside, GError **error) {
    static const FeatureKind kinds[] = {FEATURE_HOUSE, FEATURE_UNMAPPED, FEATURE_WILDERNESS,
                                        FEATURE_TOWER};
    const Feature *place;
    for (size_t kind = 0; kind < G_N_ELEMENTS(kinds); kind++)
        for (unsigned i = 0; (place = world_feature(world, kinds[kind], i)); i++)
            if (!add_place(world, place, beside, error))
                return false;
    return true;
}

static bool check_rooms(const Map *map, const GArray *rooms, GError **error) {
    for (unsigned i = 0; i < rooms->len; i++) {
        RoomId id = g_array_index(rooms, RoomId, i);
        if (!map_room(map, id))
            return fail(error, "the map has no room `%s`", map_key(map, id));
    }
    return true;
}

static bool check_features(const World *world, GError **error) {
    const Feature *feature;
    for (FeatureKind kind = 0; kind < FEATURE_KIND_COUNT; kind++)
        for (unsigned i = 0; (feature = world_feature(world, kind, i)); i++)
            if (!check_rooms(world->map, feature->at, error) ||
                !check_rooms(world->map, feature->to, error))
                return false;
    return true;
}

// A chart gets the names alone: descriptions are for the player to find.
static void put_words(const World *world, Map *map) {
    for (RoomId id = 1; id < map_id_limit(map); id++) {
        const Room *room = map_room(map, id);
        if (!room)
            continue;
        const Feature *words = world_feature_named(world, FEATURE_ROOM, room->key);
        if (!words && !(words = world_feature_named(world, FEATURE_ROOM, room->name)))
            continue;
        Room draft = *room;
        RoomDetails details = *room->details;
        draft.details = &details;
        if (*words->name)
            draft.name = words->name;
        if (*words->text && map != world->chart)
            details.description = words->text;
        map_put_room(map, &draft);
    }
}

static bool read_behaviour(World *world, const char *map_path, GError **error) {
    g_autofree char *stem = g_strndup(map_path, (size_t)(strrchr(map_path, '.') - map_path));
    g_autofree char *path = g_strconcat(stem, ".ini", NULL);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return true;
    if (!(world->chart = read_map(map_path, error)))
        return false;
    if (!read_features(world, path, error) || !add_places(world, path, error) ||
        !check_features(world, error)) {
        g_prefix_error(error, "%s: ", path);
        return false;
    }
    put_words(world, world->map);
    put_words(world, world->chart);
    const Feature *start = world_feature(world, FEATURE_START, 0);
    if (start)
        world->start = g_array_index(start->at, RoomId, 0);
    return true;
}

static void tag_clear(void *tag) {
    g_free((char *)((Tag *)tag)->key);
}

World *world_of_map(Map *map, Language language, GError **error) {
    g_autoptr(World) world = g_new(World, 1);
    *world = (World){language, map, map, .tags = g_array_new(false, false, sizeof(Tag))};
    g_array_set_clear_func(world->tags, tag_clear);
    for (FeatureKind kind = 0; kind < FEATURE_KIND_COUNT; kind++)
        world->features[kind] = g_ptr_array_new_with_free_func((GDestroyNotify)feature_free);
    for (world->start = 1; world->start < map_id_limit(map); world->start++)
        if (map_room(map, world->start))
            return g_steal_pointer(&world);
    fail(error, "the map has no rooms");
    return NULL;
}

World *world_load(const char *path, Language language, GError **error) {
    Map *map = read_map(path, error);
    g_autoptr(World) world = map ? world_of_map(map, language, error) : NULL;
    return world && read_behaviour(world, path, error) ? g_steal_pointer(&world) : NULL;
}

void world_free(World *world) {
    for (FeatureKind kind = 0; kind < FEATURE_KIND_COUNT; kind++)
        g_ptr_array_unref(world->features[kind]);
    g_array_unref(world->tags);
    if (world->chart != world->map)
        g_clear_pointer(&world->chart, map_free);
    map_free(world->map);
    g_free(world);
}

void world_set_hazard(World *world, HazardKind kind, Hazard hazard) {
    world->hazards[kind] = hazard;
}

bool world_set_start(World *world, const char *place, GError **error) {
    g_autoptr(Context) context = context_new(world->map);
    g_autoptr(GArray) found = room_ids_new();
    if (!context_resolve(context, place, found, error))
        return false;
    if (found->len > 1)
        return fail(error, "%u rooms are called %s; start at a key", found->len, place);
    world->start = g_array_index(found, RoomId, 0);
    return true;
}

void world_grant_tag(World *world, const char *key, int64_t value) {
    g_array_append_vals(world->tags, &(Tag){g_strdup(key), value}, 1);
}

const Map *world_chart(const World *world) {
    return world->chart;
}
