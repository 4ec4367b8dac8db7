#include "sketch.h"

TEST(direction, names_and_opposites_agree) {
    for (Direction direction = DIR_N; direction < DIR_COUNT; direction++) {
        g_assert_cmpint(direction_parse(direction_short_name(direction)), ==, direction);
        g_assert_cmpint(direction_parse(direction_long_name(direction)), ==, direction);
        Offset there = direction_offset(direction),
               back = direction_offset(direction_opposite(direction));
        g_assert_true(there.x == -back.x && there.y == -back.y && there.z == -back.z);
    }
    g_assert_cmpint(direction_parse("NorthUp"), ==, DIR_NU);
    g_assert_cmpint(direction_parse("nor"), ==, DIR_NONE);
}

TEST(map, splits_commands_and_shares_ways) {
    g_autoptr(Map) map = map_new();
    const Way *way = map_way(map, &(Way){.command = "open door、n。&say 2*3"});
    g_assert_cmpuint(way->part_count, ==, 3);
    g_assert_cmpstr(way->parts[1], ==, "n");
    g_assert_cmpstr(way->parts[2], ==, "say 2*3");
    g_assert_true(way->alone && !way->scripted && way->direction == DIR_N);
    g_assert_true(way == map_way(map, way));
    g_assert_true(map_way(map, &(Way){.command = "n&#sail"})->scripted);
}

TEST(map, keeps_indexes_up_to_date) {
    g_autoptr(Map) map = map_new();
    g_autoptr(GArray) ids = room_ids_new();
    sketch_room(map, "a", "Road", "");
    RoomId b = sketch_room(map, "b", "Road", "");
    map_rooms_named(map, "Road", ids);
    assert_keys(map, ids, "a b");
    map_rooms_with_game_id(map, "", ids);
    assert_keys(map, ids, "");

    sketch_room(map, "c", "Road", "");
    map_put_room(map,
                 &(Room){.key = "a", .name = "Inn", .details = &(RoomDetails){.game_id = "7"}});
    map_remove_room(map, b);
    map_rooms_named(map, "Road", ids);
    map_rooms_with_game_id(map, "7", ids);
    assert_keys(map, ids, "c a");
    g_assert_cmpuint(map_room_count(map), ==, 2);
}

TEST(map, merges_removes_and_takes_both_back) {
    g_autoptr(Map) map = map_new();
    g_autoptr(Context) context = context_new(map);
    g_autoptr(GArray) ids = room_ids_new();
    RoomId a = sketch_room(map, "a", "", "n>-1 e>c"),
           b = sketch_room(map, "b", "Inn", "north>c w>b");
    RoomId c = sketch_room(map, "c", "", "s>b w>a");
    map_put_record(map, &(Record){RECORD_MARKER, .key = "inn", .room = b});
    map_put_record(map, &(Record){RECORD_LANDMARK, .type = "sign", .room = b});
    Record route = {RECORD_ROUTE, .key = "round", .rooms = {(RoomId[]){c, b}, 2}};
    map_put_record(map, &route);

    map_begin_change(map, "merge");
    map_merge_rooms(map, a, b);
    assert_exits(context, "a", "north>c e>c w>a");
    assert_exits(context, "c", "s>a w>a");
    g_assert_cmpstr(map_room(map, a)->name, ==, "Inn");
    g_assert_cmpuint(map_marker(map, "inn"), ==, a);
    g_assert_nonnull(map_record(map, &(Record){RECORD_LANDMARK, .type = "sign", .room = a}));
    map_record_rooms(map, map_record(map, &route), ids);
    assert_keys(map, ids, "c a");

    map_begin_change(map, "delete");
    map_remove_room(map, a);
    assert_exits(context, "c", "s>-1 w>-1");
    map_begin_change(map, "nothing");

    g_assert_cmpstr(map_undo(map), ==, "delete");
    g_assert_cmpstr(map_undo(map), ==, "merge");
    g_assert_null(map_undo(map));
    assert_exits(context, "a", "n>-1 e>c");
    assert_exits(context, "b", "north>c w>b");
    assert_exits(context, "c", "s>b w>a");
    g_assert_cmpuint(map_marker(map, "inn"), ==, b);
    g_assert_null(map_record(map, &(Record){RECORD_LANDMARK, .type = "sign", .room = a}));
}

TEST(map, bounds_the_journal) {
    g_autoptr(Map) map = map_new();
    for (int i = 0; i < 1500; i++) {
        map_begin_change(map, "room");
        map_put_room(map, &(Room){.key = map_key(map, map_fresh_id(map))});
    }
    while (map_undo(map))
        continue;
    g_assert_cmpuint(map_room_count(map), ==, 500);
}

TEST(map, loading_is_no_change_and_is_never_undone) {
    g_autoptr(Map) map = map_new();
    map_begin_change(map, "mine");
    RoomId a = sketch_room(map, "a", "Mine", "n>b");
    map_put_record(map, &(Record){RECORD_VARIABLE, .key = "v"});
    map_remove_record(map, &(Record){RECORD_VARIABLE, .key = "v"});
    g_assert_cmpuint(map_changed_rooms(map).count, ==, 1);
    g_assert_true(map_record_changed(map, &(Record){RECORD_VARIABLE, .key = "v"}));
    map_forget_changes(map);
    map_put_room(map, map_room(map, a));

    map_set_loading(map, true);
    sketch_room(map, "a", "Theirs", "");
    map_put_record(map, &(Record){RECORD_INFO, .key = "world"});
    map_set_loading(map, false);
    g_assert_false(map_has_changes(map));
    g_assert_null(map_undo(map));
    g_assert_cmpstr(map_room(map, a)->name, ==, "Theirs");
}

static uint64_t count_by_tens(void *last) {
    return *(uint64_t *)last += 10;
}

TEST(map, fresh_keys_skip_those_mentioned) {
    g_autoptr(Map) map = map_new();
    uint64_t last = 0;
    sketch_room(map, "10", "", "n>20");
    map_set_key_source(map, count_by_tens, &last);
    g_assert_cmpstr(map_key(map, map_fresh_id(map)), ==, "30");
}

TEST(map, applies_region_items_in_order) {
    g_autoptr(Map) map = map_new();
    g_autoptr(GArray) ids = room_ids_new();
    map_put_room(map, &(Room){.key = "a", .group = "town"});
    map_put_room(map, &(Room){.key = "b", .group = "town"});
    map_put_room(map, &(Room){.key = "c"});
    RegionItem items[] = {{"c"}, {"town", .is_group = true}, {"a", .negated = true}, {"missing"}};
    map_record_rooms(
        map, map_put_record(map, &(Record){RECORD_REGION, .key = "r", .items = {items, 4}}), ids);
    assert_keys(map, ids, "b c");
}
