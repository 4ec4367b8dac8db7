#include <string.h>
#include <sys/stat.h>

#include "../files.h"
#include "actions.h"
#include "progress.h"
#include "wend/base/error.h"
#include "wend/map/changes.h"
#include "wend/map/foreign.h"
#include "wend/map/join.h"
#include "wend/store/store.h"

typedef struct {
    const MapArguments *arguments;
    const MapFormat *format;
    ReadReport read;
    JoinReport join;
    uint32_t replaced; // rooms that had another name
    size_t saved;      // rows
} Import;

static bool convert(const Import *import, char **bytes, size_t *size, GError **error) {
    const char *charset = import->arguments->charset_name;
    if (import->format->read != tintin_read)
        return fail(error, "--charset is for TinTin++ maps; this format names its own");
    char *converted = g_convert(*bytes, (gssize)*size, "UTF-8", charset, NULL, size, NULL);
    g_free(*bytes);
    *bytes = converted;
    return converted || fail(error, "it cannot be read as %s", charset);
}

static Map *read_map(Import *import, Progress *progress, GError **error) {
    const char *path = import->arguments->files[0];
    g_autofree char *bytes = NULL;
    size_t size = 0;
    if (!map_file_read(path, &bytes, &size, error))
        return NULL;
    import->format = map_format_of_file(path, bytes, size, error);
    Map *map = NULL;
    if (import->format &&
        (!import->arguments->charset_name || convert(import, &bytes, &size, error))) {
        progress_stage(progress, "Reading", &import->read.position, size);
        map = import->format->read(bytes, size, &import->read, error);
    }
    g_prefix_error(error, "%s: ", path);
    return map;
}

static void override_ids(Map *map, ReadReport *report, bool numbers_are_ids) {
    if (numbers_are_ids == (report->ids == IDS_NUMBERS))
        return;
    report->ids = numbers_are_ids ? IDS_NUMBERS : IDS_NONE;
    map_set_loading(map, true);
    for (RoomId id = NO_ROOM + 1; id < map_id_limit(map); id++) {
        if (!map_room(map, id))
            continue;
        Room room = *map_room(map, id);
        RoomDetails details = *room.details;
        details.game_id = numbers_are_ids ? room.key : NULL;
        room.details = &details;
        map_put_room(map, &room);
    }
}

static uint32_t count_replaced(const Map *stored, const Map *map) {
    uint32_t count = 0;
    for (RoomId id = NO_ROOM + 1; id < map_id_limit(map); id++) {
        const Room *new = map_room(map, id);
        const Room *old = new ? map_room(stored, map_find_id(stored, new->key)) : NULL;
        count += old && strcmp(old->name, new->name) != 0;
    }
    return count;
}

// May put another map in the place of `*map`.
static bool meet_stored_rooms(Import *import, Map **map, GError **error) {
    const char *database = import->arguments->files[1];
    struct stat status;
    if (stat(database, &status) != 0 || status.st_size == 0)
        return true;
    g_autoptr(Map) stored = store_load(database, error);
    if (!stored)
        return false;
    if (!import->format->numbered || import->arguments->replace) {
        import->replaced = count_replaced(stored, *map);
    } else if (map_room_count(stored) > 0) {
        g_autoptr(Map) file = *map;
        *map = map_join(stored, file, import->read.ids == IDS_NUMBERS, &import->join);
    }
    return true;
}

static void print_report(const Import *import) {
    const ReadReport *read = &import->read;
    if (read->ids == IDS_NUMBERS && import->format->read != mmp_read && !import->arguments->ids)
        print_line("The room numbers look like the game's ids, and are kept as such (--ids no if "
                   "they are not).");
    if (read->ids == IDS_NONE && import->format->numbered && !import->arguments->ids)
        print_line("The file has no game ids (--ids yes if its room numbers are the game's).");
    if (read->step_cost > 1)
        print_line("An ordinary step costs %u, which keeps the weights in proportion.",
                   read->step_cost);
    print_count("Rooms that the map already had", import->join.known, "");
    if (import->join.renamed)
        print_line("Rooms under new keys, to spare other rooms: %u, such as %s.",
                   import->join.renamed, import->join.first_renamed);
    print_count("Rooms that replaced one of another name", import->replaced, "");
    print_count("Scripted exits", read->scripts,
                import->format->read == tintin_read ? " Walks use them after #handle tintin."
                                                    : " Walks use them after #handle mudlet.");
    print_count("Exits whose text wend's notation would change", read->verbatim,
                " Walks send them as they are.");
    print_count("Locked exits", read->locked, " Walks use them after #tag " UNLOCK_TAG " 1.");
    print_count("Exits to rooms outside the file", read->outside, "");
    print_count("Void rooms collapsed", read->voids, "");
    print_count("Skipped exits that end in void rooms", read->lost_in_voids, "");
    print_count("Skipped rooms whose number came again", read->repeated, "");
    print_count("Skipped markers and shortcuts whose names were taken", import->join.taken_names,
                "");
    if (read->first_skipped_line)
        print_line("Skipped unknown records or extra fields: %u, first on line %u.", read->skipped,
                   read->first_skipped_line);
    else
        print_count("Skipped labels and unknown fields", read->skipped, "");
}

bool action_import(const MapArguments *arguments, GError **error) {
    const char *database = arguments->files[1];
    Import import = {arguments};
    g_autoptr(Progress) progress = progress_new();
    g_autoptr(Map) map = read_map(&import, progress, error);
    if (!map)
        return false;
    progress_stage(progress, "Joining", NULL, 0);
    if (arguments->ids && import.format->numbered)
        override_ids(map, &import.read, strcmp(arguments->ids, "yes") == 0);
    if (!meet_stored_rooms(&import, &map, error))
        return false;
    progress_stage(progress, "Saving", &import.saved, map_room_count(map));
    if (!store_import(database, map, &import.saved, error))
        return false;
    g_clear_pointer(&progress, progress_free);
    g_autofree char *contents = describe_contents(until_exit(g_steal_pointer(&map)));
    print_line("Imported %s into %s.", contents, database);
    print_report(&import);
    return true;
}
