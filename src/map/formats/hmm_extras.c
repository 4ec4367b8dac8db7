#include "hmm_extras.h"

#include <stdlib.h>
#include <string.h>

#include "wend/map/notation.h"

#define ID_KEY "wend.id"
#define NOTE_KEY "wend.note"
#define PLACE_KEY "wend.at"
#define EXIT_PREFIX "wend.exit."
#define DATA_PREFIX "wend.data."

static void write_extra(GString *out, size_t start, const char *key, const char *value) {
    if (!*value)
        return;
    if (out->len > start)
        g_string_append_c(out, ';');
    notation_write_data(out, &(Datum){key, value}, 1);
}

static bool is_reserved(const char *key) {
    return !strcmp(key, ID_KEY) || !strcmp(key, NOTE_KEY) || !strcmp(key, PLACE_KEY) ||
           g_str_has_prefix(key, EXIT_PREFIX) || g_str_has_prefix(key, DATA_PREFIX);
}

void hmm_write_data(GString *out, const Room *room) {
    const RoomDetails *details = room->details;
    size_t start = out->len;
    for (uint32_t i = 0; i < details->data_count; i++) {
        g_string_append(out, i ? ";" : "");
        g_string_append(out, is_reserved(details->data[i].key) ? DATA_PREFIX : "");
        notation_write_data(out, &details->data[i], 1);
    }
    write_extra(out, start, ID_KEY, details->game_id);
    write_extra(out, start, NOTE_KEY, details->note);
    if (details->placed) {
        g_autofree char *place = g_strdup_printf("%d,%d,%d", details->x, details->y, details->z);
        write_extra(out, start, PLACE_KEY, place);
    }
    for (uint32_t i = 0; i < room->exit_count; i++) {
        const Way *way = room->exits[i].way;
        if (!way->flags && !*way->opener)
            continue;
        g_autofree char *key = g_strdup_printf(EXIT_PREFIX "%u", i + 1);
        g_autoptr(GString) value = g_string_new(NULL);
        notation_write_text(value, way->command);
        g_string_append_c(value, ',');
        notation_write_flags(value, way->flags);
        g_string_append_c(value, ',');
        notation_write_text(value, way->opener);
        write_extra(out, start, key, value->str);
    }
}

static bool read_place(char *text, RoomDetails *details, GError **error) {
    int32_t *axes[] = {&details->x, &details->y, &details->z};
    for (size_t i = 0; i < G_N_ELEMENTS(axes); i++)
        if (!notation_read_coordinate(notation_cut(&text, ','), axes[i], error))
            return false;
    details->placed = true;
    return true;
}

// Another editor may have moved or deleted the exit, so its command has the last word.
// *by_command is made when it is first needed.
static Exit *find_exit(const Room *draft, unsigned long place, const char *command,
                       GHashTable **by_command) {
    Exit *exits = (Exit *)draft->exits;
    if (place >= 1 && place <= draft->exit_count && !strcmp(exits[place - 1].way->command, command))
        return &exits[place - 1];
    if (!*by_command) {
        *by_command = g_hash_table_new(g_str_hash, g_str_equal);
        for (uint32_t i = draft->exit_count; i-- > 0;)
            g_hash_table_insert(*by_command, (char *)exits[i].way->command, &exits[i]);
    }
    return g_hash_table_lookup(*by_command, command);
}

static bool read_exit_extra(Map *map, const Room *draft, const char *place, char *text,
                            GHashTable **by_command, GError **error) {
    const char *command = notation_take(&text, ',');
    Exit *exit = find_exit(draft, strtoul(place, NULL, 10), command, by_command);
    if (!exit)
        return true;
    Way way = *exit->way;
    if (!notation_read_flags(notation_cut(&text, ','), &way.flags, error))
        return false;
    way.opener = notation_take(&text, ',');
    exit->way = map_way(map, &way);
    return true;
}

bool hmm_take_extras(Map *map, Room *draft, RoomDetails *details, GError **error) {
    Datum *data = (Datum *)details->data;
    g_autoptr(GHashTable) by_command = NULL;
    uint32_t kept = 0;
    bool ok = true;
    for (uint32_t i = 0; ok && i < details->data_count; i++) {
        const char *key = data[i].key;
        char *value = (char *)data[i].value;
        if (!strcmp(key, ID_KEY))
            details->game_id = value;
        else if (!strcmp(key, NOTE_KEY))
            details->note = value;
        else if (!strcmp(key, PLACE_KEY))
            ok = read_place(value, details, error);
        else if (g_str_has_prefix(key, EXIT_PREFIX))
            ok = read_exit_extra(map, draft, key + strlen(EXIT_PREFIX), value, &by_command, error);
        else if (g_str_has_prefix(key, DATA_PREFIX))
            data[kept++] = (Datum){key + strlen(DATA_PREFIX), value};
        else
            data[kept++] = data[i];
    }
    details->data_count = kept;
    return ok;
}
