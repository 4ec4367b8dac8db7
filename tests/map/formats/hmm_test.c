#include <string.h>

#include "../../support/test.h"
#include "wend/map/hmm.h"
#include "wend/map/record.h"

#define HEADER "HMM1.0>UTF8\n"

// In the order and form in which it is written.
static const char EVERY_KIND[] =
    HEADER "Info>山谷|1700000000|two\\nlines\n"
           "Room>a\\|1|门\\>厅|town|\\\\\\:\\;\\=\\,\\@\\&\\^\\`\\!|safe=;!lit=0;deep=-3|"
           "n,b,key^&!rank^20,12;open\\&e,-1,,0|owner=me\\;you;empty=\n"
           "Room>b||||||\n"
           "Shortcut>fly|air|up|!indoors=|fly home|b|wings=2|4\n"
           "Marker>home|b|g|d|m\n"
           "Route>r|g|d|b;a\\|1;b|m\n"
           "Trace>t|g|d|b;elsewhere|m\n"
           "Region>z|g|d|Zone:town;!Room:a\\|1|m\n"
           "Landmark>b|sign|Inn|g|d\n"
           "Variable>v|1\\|2|g|d\n"
           "Snapshot>b|look|x|g|1700000001|3\n"
           "Snapshot>b|look|y|g|1700000002|1\n";

static Map *read_text(const char *text) {
    g_autoptr(GError) error = NULL;
    Map *map = hmm_read(text, strlen(text), NULL, &error);
    g_assert_no_error(error);
    return map;
}

static char *text_of(const Map *map) {
    g_autoptr(GBytes) bytes = hmm_write(map, MAP_CHARSET_UTF8, NULL);
    return g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

static void assert_becomes(const char *text, const char *expected) {
    g_autoptr(Map) map = read_text(text);
    g_autofree char *written = text_of(map);
    g_assert_cmpstr(written, ==, expected);
}

static void assert_refused(const char *name, const char *bytes, size_t size, const char *pattern) {
    g_autoptr(GError) error = NULL;
    g_assert_null(map_format_of(name, NULL)->read(bytes, size, NULL, &error));
    if (!g_pattern_match_simple(pattern, error->message))
        g_error("\"%s\" is not like \"%s\"", error->message, pattern);
}

static Map *through(const Map *map, const char *name, MapCharset charset) {
    const MapFormat *format = map_format_of(name, NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = format->write(map, charset, &error);
    g_assert_no_error(error);
    Map *copy = format->read(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), NULL, &error);
    g_assert_no_error(error);
    return copy;
}

TEST(hmm, reads_fields_into_their_places) {
    g_autoptr(Map) map = read_text(EVERY_KIND);
    const Room *room = map_room(map, map_find_id(map, "a|1"));
    g_assert_cmpstr(room->name, ==, "门>厅");
    g_assert_cmpstr(room->group, ==, "town");
    g_assert_cmpstr(room->details->description, ==, "\\:;=,@&^`!");
    g_assert_cmpstr(room->details->data[0].value, ==, "me;you");
    g_assert_cmpint(room->tags.items[0].value, ==, 1);
    g_assert_cmpint(room->exits[0].way->cost, ==, 12);
    g_assert_true(room->exits[0].way->conditions.items[1].negated);
    g_assert_cmpuint(room->exits[1].to, ==, NO_ROOM);
    const Record *fly = map_record(map, &(Record){RECORD_SHORTCUT, .key = "fly"});
    g_assert_cmpstr(fly->room_conditions.items[0].key, ==, "indoors");
    g_assert_cmpstr(fly->conditions.items[0].key, ==, "wings");
    g_assert_cmpuint(map_marker(map, "home"), ==, fly->room);
}

TEST(hmm, keeps_every_kind_in_every_form) {
    g_autoptr(Map) map = read_text(EVERY_KIND);
    const char *names[] = {"a.hmm", "b.HMZ"};
    for (int form = 0; form < 4; form++) {
        g_autoptr(Map) copy = through(map, names[form / 2], form % 2);
        g_autofree char *written = text_of(copy);
        g_assert_cmpstr(written, ==, EVERY_KIND);
    }
}

TEST(hmm, sorts_fills_in_and_replaces) {
    assert_becomes(HEADER "Marker>m|1\nRoom>b|old\nRoom>a|||||n,b\nRoom>b|new\n",
                   HEADER "Room>a|||||n,b,,0|\nRoom>b|new|||||\nMarker>m|1|||\n");
}

TEST(hmm, reads_files_as_editors_save_them) {
    const char *clean = HEADER "Room>a|甲|||||\n";
    assert_becomes("\xef\xbb\xbf\r\nHMM1.0>UTF8 \r\n\r\nRoom>a|甲|||||\r\n \r\n", clean);
    assert_becomes(HEADER "Room>a|甲||||| ", clean);
    assert_becomes("HMM1.0>UTF8\rRoom>a|甲|||||\r", clean);
    assert_becomes("\xef\xbb\xbfHMM1.0>GB18030\nRoom>a|甲\n", clean);
    // The second bytes of these two characters are | and backslash.
    assert_becomes("HMM1.0>GB18030\nRoom>a|\x81|\x81\\|g\n", HEADER "Room>a|亅乗|g||||\n");
}

TEST(hmm, reports_what_it_skips) {
    const char *text = HEADER "Room>a\n\nPortal>x|y\nMarker>m|a||||extra\n";
    ReadReport report;
    g_autoptr(Map) map = hmm_read(text, strlen(text), &report, NULL);
    g_assert_cmpuint(map_marker(map, "m"), ==, map_find_id(map, "a"));
    g_assert_cmpuint(report.skipped, ==, 2);
    g_assert_cmpuint(report.first_skipped_line, ==, 4);
}

TEST(hmm, refuses_bad_files_by_line) {
    const char *cases[][2] = {
        {"", "the file is empty"},
        {"<html>", "line 1: *HMM1.0>UTF8*"},
        {"\xff\xfeH", "*UTF-16*"},
        {HEADER "Room>a\nRoom>b|\xe6\x9f", "line 3: *not UTF-8*"},
        {"HMM1.0>GB18030\n\nRoom>b|\x81\n", "line 3: *not GB18030*"},
        {HEADER "Room>a|A||||n,1", "line 2: *cut off*"},
        {HEADER "Room>a\nRoo", "line 3: *cut off*"},
        {HEADER "Room>a|A\\\n", "line 2: *backslash"},
        {HEADER "Room>|A\n", "line 2: *no key"},
        {HEADER "Room>a|||||n,b,,x\n", "line 2: the cost \"x\"*"},
        {HEADER "Shortcut>s||||go|a||-1\n", "line 2: the cost \"-1\"*"},
        {HEADER "Room>a||||t=99999999999999999999\n", "line 2: the value*"},
        {HEADER "Region>z|||Hall:1\n", "line 2: *Hall*"},
        {HEADER "Room>a||||||wend.at=1\\,up\n", "line 2: the coordinate \"up\"*"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_refused("a.hmm", cases[i][0], strlen(cases[i][0]), cases[i][1]);
    assert_refused("a.hmm", HEADER "Room>a\0b\n", sizeof HEADER + 8, "line 2: *zero byte*");
    assert_refused("a.hmm", HEADER, MAP_FILE_LIMIT + 1, "*at most 256 MiB");
}

TEST(hmm, carries_what_only_wend_knows) {
    g_autoptr(Map) map = map_new();
    Way door = {"n", "unlock gate; open gate", .flags = WAY_DOOR | WAY_GUESSED};
    Exit exits[] = {{map_way(map, &(Way){"n"})}, {map_way(map, &door)}};
    RoomDetails details = {.note = "a|b", .game_id = "77", .placed = true, .x = -1, .z = 30};
    map_put_room(map, &(Room){"a", .exits = exits, .exit_count = 2, .details = &details});

    g_autoptr(Map) copy = through(map, "a.hmm", MAP_CHARSET_UTF8);
    const Room *room = map_room(copy, map_find_id(copy, "a"));
    g_assert_cmpstr(room->details->note, ==, "a|b");
    g_assert_cmpstr(room->details->game_id, ==, "77");
    g_assert_true(room->details->placed && room->details->x == -1 && room->details->z == 30);
    g_assert_cmpuint(room->details->data_count, ==, 0);
    g_assert_cmpuint(room->exits[0].way->flags, ==, 0);
    g_assert_cmpuint(room->exits[1].way->flags, ==, door.flags);
    g_assert_cmpstr(room->exits[1].way->opener, ==, door.opener);
}

TEST(hmm, follows_an_exit_that_another_editor_moved) {
    assert_becomes(HEADER "Room>a|||||s,b,,1;n,b,,1|wend.exit.1=n\\,door\\,\n",
                   HEADER "Room>a|||||s,b,,1;n,b,,1|wend.exit.2=n\\,door\\,\n");
}

TEST(hmm, keeps_any_text) {
    const char *pieces[] = {"\\", "n", "\n", "\r", "|", ";", "=",
                            ",",  "&", "^",  "!",  ">", " ", "龙"};
    for (int round = 0; round < 300; round++) {
        g_autoptr(GString) random = g_string_new(NULL);
        for (int left = g_test_rand_int_range(1, 6); left > 0; left--)
            g_string_append(random, pieces[g_test_rand_int_range(0, G_N_ELEMENTS(pieces))]);
        const char *text = random->str;
        g_autoptr(Map) map = map_new();
        Tags tags = {&(Tag){text, 1}, 1};
        Exit exit = {map_way(map, &(Way){text, text, tags}), map_id(map, text)};
        RoomDetails details = {.data = &(Datum){text, text}, .data_count = 1};
        map_put_room(map, &(Room){text, text, text, &exit, 1, .tags = tags, .details = &details});
        map_put_record(map, &(Record){RECORD_MARKER, exit.to, text, .message = text});

        g_autoptr(Map) copy = through(map, "a.hmm", round % 2);
        const Room *room = map_room(copy, map_marker(copy, text));
        const Way *way = room->exits[0].way;
        const char *kept[] = {
            room->key,
            room->name,
            room->tags.items[0].key,
            room->details->data[0].key,
            room->details->data[0].value,
            way->command,
            way->opener,
            way->conditions.items[0].key,
            map_record(copy, &(Record){RECORD_MARKER, .key = text})->message,
        };
        for (size_t i = 0; i < G_N_ELEMENTS(kept); i++)
            g_assert_cmpstr(kept[i], ==, text);
    }
}

TEST(hmz, refuses_damage_and_false_sizes) {
    g_autoptr(Map) map = read_text(EVERY_KIND);
    gsize size;
    g_autofree char *zip = g_bytes_unref_to_data(hmz_write(map, MAP_CHARSET_UTF8, NULL), &size);
    assert_refused("a.hmz", zip, size - 30, "no zip archive*");
    assert_refused("a.hmz", zip, 0, "*holds no map.hmm");

    char *entry = memmem(zip, size, "PK\1\2", 4);
    char *checksum = entry + 16, *stated_size = entry + 24, *name = entry + 46;
    *checksum ^= 1;
    assert_refused("a.hmz", zip, size, "*damaged*");
    *checksum ^= 1;
    stated_size[1] = 0;
    assert_refused("a.hmz", zip, size, "*damaged*");
    stated_size[3] = 0x7f;
    assert_refused("a.hmz", zip, size, "*more than 256 MiB");
    *name = 'n';
    assert_refused("a.hmz", zip, size, "*holds no map.hmm");
}

TEST(formats, lists_the_known_extensions) {
    g_autoptr(GError) error = NULL;
    g_assert_null(map_format_of("maps.hmm/town", &error));
    g_assert_true(g_str_has_suffix(error->message, ".hmm, .hmz, .map, .tin, .json, .xml"));
}
