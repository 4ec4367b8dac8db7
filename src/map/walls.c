// The walls of computed rooms, as variables of the map: `walls:tower:0,0,7` holds `n u`.
#include "context_private.h"

#include <string.h>

#define WALLS_PREFIX "walls:"

enum {
    WALLS_KEY_SIZE = sizeof WALLS_PREFIX + CELL_KEY_SIZE
};

static Record identity_of(const char *room_key, char key[WALLS_KEY_SIZE]) {
    g_strlcpy(g_stpcpy(key, WALLS_PREFIX), room_key, CELL_KEY_SIZE);
    return (Record){.kind = RECORD_VARIABLE, .key = key};
}

static DirectionSet directions_in(const Record *record) {
    g_auto(GStrv) words = g_strsplit(record->value, " ", -1);
    DirectionSet directions = 0;
    for (char **word = words; *word; word++)
        directions |= DIRECTION_BIT(direction_parse(*word));
    return directions & ~DIRECTION_BIT(DIR_NONE);
}

DirectionSet context_walls(const Context *context, RoomId id) {
    char key[WALLS_KEY_SIZE];
    const Record identity = identity_of(map_key(context->map, id), key);
    const Record *record = map_record(context->map, &identity);
    return record ? directions_in(record) : 0;
}

void context_set_walls(Context *context, RoomId id, DirectionSet walls) {
    if (walls == context_walls(context, id))
        return;
    char key[WALLS_KEY_SIZE];
    Record record = identity_of(map_key(context->map, id), key);
    if (!walls) {
        map_remove_record(context->map, &record);
        return;
    }
    g_autoptr(GString) words = g_string_new(NULL);
    for (Direction direction = DIR_N; direction < DIR_COUNT; direction++)
        if (walls & DIRECTION_BIT(direction))
            g_string_append_printf(words, " %s", direction_short_name(direction));
    record.value = words->str + 1;
    record.group = "walls";
    map_put_record(context->map, &record);
}

void walls_in_space(const Context *context, const char *space, GArray *found) {
    g_autofree char *prefix = g_strconcat(WALLS_PREFIX, space, ":", NULL);
    const Record first = {.kind = RECORD_VARIABLE, .key = prefix};
    for (GTreeNode *node = g_tree_lower_bound(context->map->records[RECORD_VARIABLE], &first); node;
         node = g_tree_node_next(node)) {
        const Record *record = g_tree_node_key(node);
        Cell cell;
        if (!g_str_has_prefix(record->key, prefix))
            return;
        if (cell_parse(context, record->key + strlen(WALLS_PREFIX), &cell))
            g_array_append_vals(found, &(Walls){cell.at, directions_in(record)}, 1);
    }
}

bool context_space_is_charted(const Context *context, const char *name) {
    const RoomList ids = room_list(context->map->cell_ids);
    for (uint32_t i = 0; i < ids.count; i++) {
        Cell cell;
        if (map_room(context->map, ids.ids[i]) && context_cell(context, ids.ids[i], &cell) &&
            g_str_equal(cell.space, name))
            return true;
    }
    g_autoptr(GArray) walls = g_array_new(false, false, sizeof(Walls));
    walls_in_space(context, name, walls);
    return walls->len > 0;
}
