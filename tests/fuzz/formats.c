#include "wend/map/formats.h"
#include "recording.h"
#include "targets.h"
#include "wend/map/grid.h"

static void check_same_bytes(GBytes *first, GBytes *second) {
    g_autoptr(GString) a =
        g_string_new_len(g_bytes_get_data(first, NULL), (gssize)g_bytes_get_size(first));
    g_autoptr(GString) b =
        g_string_new_len(g_bytes_get_data(second, NULL), (gssize)g_bytes_get_size(second));
    check_same(a, b);
}

static Map *read_back(GBytes *written, const MapFormat *format) {
    g_autoptr(GError) error = NULL;
    Map *map =
        format->read(g_bytes_get_data(written, NULL), g_bytes_get_size(written), NULL, &error);
    g_assert_no_error(error);
    return map;
}

void check_exports(const Map *map) {
    const MapFormat *hmm = map_format_of(".hmm", NULL), *tintin = map_format_of(".map", NULL);
    g_autoptr(GBytes) written = hmm->write(map, MAP_CHARSET_UTF8, NULL);
    g_autoptr(Map) copy = read_back(written, hmm);
    g_assert_cmpuint(map_room_count(copy), ==, map_room_count(map));
    g_autoptr(GBytes) rewritten = hmm->write(copy, MAP_CHARSET_UTF8, NULL);
    check_same_bytes(written, rewritten);
    if (map_room_count(map) == 0)
        return;
    g_autoptr(GBytes) converted = tintin->write(map, MAP_CHARSET_UTF8, NULL);
    g_autoptr(Map) theirs = read_back(converted, tintin);
    // Shortcuts take a room of their own there.
    g_assert_cmpuint(map_room_count(theirs) - map_room_count(map), <=, 1);
}

void fuzz_map(Input input) {
    g_autofree char *name = g_strconcat("map.", input.target, NULL);
    g_autoptr(GError) error = NULL;
    const MapFormat *format = map_format_of(name, &error);
    g_assert_no_error(error);
    map_format_of_file("unnamed", input.bytes, input.size, NULL);
    g_autoptr(Map) map = format->read(input.bytes, input.size, &(ReadReport){0}, &error);
    check_outcome(map, error);
    if (map)
        check_exports(map);
}

static void check_grid_round_trip(const Grid *grid, const char *name) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) written = grid_write(grid, name, &error);
    check_outcome(written, error);
    if (!written)
        return;
    g_autoptr(Grid) copy =
        grid_read(name, g_bytes_get_data(written, NULL), g_bytes_get_size(written), &error);
    g_assert_no_error(error);
    g_autoptr(GBytes) rewritten = grid_write(copy, name, &error);
    g_assert_no_error(error);
    check_same_bytes(written, rewritten);
}

// The input is read in both formats, and what either gives is written in both.
void fuzz_grid(Input input) {
    static const char *const names[] = {"honeycomb.json", "picture.txt"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(Grid) grid = grid_read(names[i], input.bytes, input.size, &error);
        check_outcome(grid, error);
        for (size_t j = 0; grid && j < G_N_ELEMENTS(names); j++)
            check_grid_round_trip(grid, names[j]);
    }
}

// Time never runs backwards, and no record holds more than the file did.
void fuzz_recording(Input input) {
    if (input.size == 0)
        return; // fmemopen may refuse it
    Playback *playback = playback_new(fmemopen((char *)input.bytes, input.size, "r"), "recording");
    g_autoptr(GError) error = NULL;
    Micros time = 0;
    for (const Record *record; (record = playback_next(playback, &error)); time = record->time) {
        g_assert_no_error(error);
        g_assert_cmpint(record->time, >=, time);
        g_assert_cmpuint(record->length, <, input.size);
    }
    playback_free(playback);
}
