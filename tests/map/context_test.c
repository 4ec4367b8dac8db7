#include "sketch.h"

TEST(context, an_entry_gives_way_to_the_one_it_hid) {
    g_autoptr(Map) map = map_new();
    g_autoptr(Context) context = context_new(map);
    g_autoptr(GPtrArray) tags = g_ptr_array_new();
    context_set_tag(context, "ride", 1, FOR_GOOD);
    context_set_tag(context, "ride", 2, (Lease){.set = "quest"});
    context_set_tag(context, "ride", 0, (Lease){5 * SECOND});
    g_assert_cmpint(context_tag(context, "ride"), ==, 0);
    g_assert_cmpint(context_next_expiry(context), ==, 5 * SECOND);
    context_advance(context, 5 * SECOND);
    g_assert_cmpint(context_tag(context, "ride"), ==, 2);
    g_assert_cmpint(context_next_expiry(context), ==, NEVER);
    context_drop_set(context, "quest");
    g_assert_cmpint(context_tag(context, "ride"), ==, 1);

    context_set_tag(context, "ride", 3, (Lease){9 * SECOND});
    context_entries(context, ENTRY_TAG, tags);
    g_assert_cmpuint(tags->len, ==, 1);
    context_remove(context, tags->pdata[0]);
    g_assert_cmpint(context_tag(context, "ride"), ==, 0);
}

TEST(context, a_shorter_ban_does_not_lift_a_longer_one) {
    g_autoptr(Map) map = map_new();
    g_autoptr(Context) context = context_new(map);
    RoomId a = map_id(map, "a"), b = map_id(map, "b");
    context_ban(context, a, b, (Lease){100 * SECOND});
    context_ban(context, a, b, (Lease){5 * SECOND});
    g_assert_cmpint(context_banned_until(context, a, b), ==, 100 * SECOND);
    g_assert_cmpint(context_banned_until(context, b, a), ==, 0);
    context_unban(context, a, b);
    g_assert_cmpint(context_banned_until(context, a, b), ==, 0);
}

TEST(context, paths_and_rooms_shadow_without_touching_the_map) {
    g_autoptr(Map) map = map_new();
    g_autoptr(Context) context = context_new(map);
    RoomId a = sketch_room(map, "a", "Road", "north>b e>c");
    map_forget_changes(map);
    context_put_path(context, a, sketch_exit(map, "n", "x", 1), true, FOR_GOOD);
    context_put_path(context, a, sketch_exit(map, "n", "y", 1), true, (Lease){SECOND});
    assert_exits(context, "a", "e>c n>y");
    context_advance(context, SECOND);
    assert_exits(context, "a", "e>c n>x");
    context_put_room(context, &(Room){.key = "a"}, FOR_GOOD);
    assert_exits(context, "a", "n>x");
    g_assert_false(map_has_changes(map));
    context_clear(context);
    assert_exits(context, "a", "north>b e>c");
}

TEST(context, resolves_keys_then_markers_then_names) {
    g_autoptr(Map) map = map_new();
    g_autoptr(Context) context = context_new(map);
    g_autoptr(GArray) ids = room_ids_new();
    g_autoptr(GError) error = NULL;
    RoomId a = sketch_room(map, "a", "Temple", "");
    RoomId b = sketch_room(map, "b", "temple", "");
    context_put_room(context, &(Room){.key = "c", .name = "Temple"}, FOR_GOOD);
    map_put_record(map, &(Record){RECORD_MARKER, .key = "b", .room = a});
    map_put_record(map, &(Record){RECORD_MARKER, .key = "home", .room = a});
    context_put_marker(context, "home", b, FOR_GOOD);
    const char *cases[][2] = {{"b", "b"}, {"home", "b"}, {"Temple", "a c"}, {"TEMPLE", "a b c"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_assert_true(context_resolve(context, cases[i][0], ids, NULL));
        assert_keys(map, ids, cases[i][1]);
    }
    g_assert_false(context_resolve(context, "hone", ids, &error));
    g_assert_cmpstr(error->message, ==, "no room or marker is called 'hone'; did you mean 'home'?");
}
