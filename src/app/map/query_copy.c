#include "query_copy.h"

#include "wend/map/changes.h"
#include "wend/map/grid.h"

Map *copy_for_planning(Map *map, RoomId id_limit) {
    Map *copy = map_new();
    map_set_loading(copy, true);
    for (RoomId id = NO_ROOM + 1; id < id_limit; id++)
        map_id(copy, map_key(map, id));
    for (RoomId id = NO_ROOM + 1; id < id_limit; id++) {
        if (!map_room(map, id))
            continue;
        Room room = *map_room(map, id);
        g_autofree Exit *exits = g_new(Exit, room.exit_count);
        for (uint32_t i = 0; i < room.exit_count; i++)
            exits[i] = (Exit){map_way(copy, room.exits[i].way), room.exits[i].to};
        room.exits = exits;
        map_put_room(copy, &room);
    }
    g_autoptr(GPtrArray) records = g_ptr_array_new();
    map_records(map, RECORD_SHORTCUT, records);
    // The walls of grids are variables.
    map_records(map, RECORD_VARIABLE, records);
    for (guint i = 0; i < records->len; i++)
        map_put_record(copy, records->pdata[i]);
    g_autoptr(GPtrArray) grids = g_ptr_array_new();
    map_grid_names(map, grids);
    for (guint i = 0; i < grids->len; i++)
        map_put_grid(copy, grids->pdata[i], map_grid(map, grids->pdata[i]));
    map_set_loading(copy, false);
    return copy;
}
