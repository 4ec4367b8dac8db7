#include <glib/gstdio.h>

#include "../support/test.h"
#include "practice.h"

TEST(world, every_direction_fits_one_grid) {
    g_autoptr(World) world = load_practice(LANGUAGE_ENGLISH);
    const Map *map = world_chart(world);
    Offset *places = g_new0(Offset, map_id_limit(map));
    bool *placed = g_new0(bool, map_id_limit(map));
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    GQueue pending = G_QUEUE_INIT;
    placed[map_marker(map, "square")] = true;
    g_queue_push_tail(&pending, GUINT_TO_POINTER(map_marker(map, "square")));
    while (pending.length > 0) {
        const Room *room = map_room(map, GPOINTER_TO_UINT(g_queue_pop_head(&pending)));
        Offset at = places[room->id];
        g_assert_true(g_hash_table_add(taken, g_strdup_printf("%d %d %d", at.x, at.y, at.z)));
        for (uint32_t i = 0; i < room->exit_count; i++) {
            Exit exit = room->exits[i];
            if (!map_room(map, exit.to) || exit.way->direction == DIR_NONE)
                continue;
            Offset step = direction_offset(exit.way->direction);
            Offset there = {at.x + step.x, at.y + step.y, at.z + step.z};
            if (!placed[exit.to]) {
                placed[exit.to] = true;
                places[exit.to] = there;
                g_queue_push_tail(&pending, GUINT_TO_POINTER(exit.to));
            }
            g_assert_cmpmem(&places[exit.to], sizeof there, &there, sizeof there);
        }
    }
    g_free(places);
    g_free(placed);
    g_assert_cmpuint(g_hash_table_size(taken), >=, 60);
}

TEST(world, every_room_has_a_chinese_name) {
    g_autoptr(World) world = load_practice(LANGUAGE_CHINESE);
    const Map *map = world_chart(world);
    g_assert_cmpuint(map_room_count(map), >=, 60);
    for (RoomId id = 1; id < map_id_limit(map); id++)
        if (map_room(map, id))
            g_assert_true(g_unichar_iswide(g_utf8_get_char(map_room(map, id)->name)));
}

// Loads a map of two rooms with this .ini file beside it.
static World *load_with(const char *behaviour, GError **error) {
    g_autofree char *folder = g_dir_make_tmp("wend-XXXXXX", NULL);
    g_autofree char *map = g_build_filename(folder, "two.hmm", NULL);
    g_autofree char *ini = g_build_filename(folder, "two.ini", NULL);
    g_assert_true(
        g_file_set_contents(map, "HMM1.0>UTF8\nRoom>a|A||||e,b,,1|\nRoom>b|B|||||\n", -1, NULL));
    if (behaviour)
        g_assert_true(g_file_set_contents(ini, behaviour, -1, NULL));
    World *world = world_load(map, LANGUAGE_ENGLISH, error);
    g_remove(map);
    g_remove(ini);
    g_rmdir(folder);
    return world;
}

TEST(world, a_map_alone_is_a_world) {
    g_autoptr(World) world = load_with(NULL, NULL);
    g_assert_cmpuint(map_room_count(world_chart(world)), ==, 2);
}

TEST(world, a_windows_file_is_read) {
    g_autoptr(GError) error = NULL;
    g_autoptr(World) world = load_with("\xEF\xBB\xBF[Room a]\r\n\r\nname = Attic \r\n", &error);
    g_assert_no_error(error);
    const Map *map = world_chart(world);
    g_assert_cmpstr(map_room(map, map_find_id(map, "a"))->name, ==, "Attic");
}

TEST(world, a_bad_entry_is_named) {
    const char *const cases[][2] = {
        {"[dragon red]\n", "*two.ini: [dragon red]: there is no such kind*"},
        {"[guard gate]\nat=a\ntext=No.\n", "*[guard gate]: `to` is missing"},
        {"[start]\nat=c\n", "*no room `c`"},
        {"[scene x]\nat=a\ntext=Ow.\namount=lots\n", "*[scene x]*lots*"},
        {"[box-maze x]\nat=a\nto=b\nname=X\ncommand=u\n", "*must be n, s, e or w"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(load_with(cases[i][0], &error));
        g_assert_true(g_pattern_match_simple(cases[i][1], error->message));
    }
}
