#include "sketch.h"

Exit sketch_exit(Map *map, const char *command, const char *to, int32_t cost) {
    return (Exit){map_way(map, &(Way){.command = command, .cost = cost}), map_target_id(map, to)};
}

RoomId sketch_room(Map *map, const char *key, const char *name, const char *exits) {
    RoomId id = map_put_room(map, &(Room){.key = key, .name = name});
    g_auto(GStrv) words = g_strsplit(exits, " ", -1);
    for (uint32_t i = 0; words[i]; i++) {
        g_auto(GStrv) sides = g_strsplit(words[i], ">", 2);
        map_put_exit(map, id, i, sketch_exit(map, sides[0], sides[1], 1));
    }
    return id;
}

GArray *new_ids(void) {
    return room_ids_new();
}

RoomList list_of(const GArray *ids) {
    return room_list(ids);
}

void assert_keys(const Map *map, GArray *ids, const char *expected) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < ids->len; i++)
        g_string_append_printf(text, "%s ", map_key(map, g_array_index(ids, RoomId, i)));
    g_assert_cmpstr(g_strchomp(text->str), ==, expected);
    g_array_set_size(ids, 0);
}

void assert_exits(const Context *context, const char *key, const char *expected) {
    const Map *map = context_map(context);
    g_autoptr(GArray) exits = g_array_new(false, false, sizeof(Exit));
    context_exits(context, map_find_id(map, key), exits);
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < exits->len; i++) {
        Exit exit = g_array_index(exits, Exit, i);
        g_string_append_printf(text, "%s>%s ", exit.way->command, map_key(map, exit.to));
    }
    g_assert_cmpstr(g_strchomp(text->str), ==, expected);
}
