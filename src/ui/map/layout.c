// The route is placed first, so that it is never the part that gives way; then the rest, nearest
// first. A room that finds its place taken is left out, unless another link has a free place for
// it. A maze takes one place, and only the route or the player leads on from it: its size and shape
// say nothing about where the rooms beyond it lie.
#include "layout.h"

#include "maze.h"

typedef struct {
    const Context *context;
    MapLayout layout;
    Point reach;
    bool *taken;       // by place
    GHashTable *index; // RoomId to its index in layout.rooms, plus 1
    guint maze;        // the same for all of the maze's cells; 0 until one is placed
} Builder;

Point way_heading(const Way *way) {
    Offset offset = direction_offset(way->direction);
    return (Point){offset.x, -offset.y};
}

static Point along(Point from, Point heading, int length) {
    return (Point){from.x + heading.x * length, from.y + heading.y * length};
}

// NULL out of view.
static bool *place_at(const Builder *builder, Point at) {
    Point reach = builder->reach;
    if (ABS(at.x) > reach.x || ABS(at.y) > reach.y)
        return NULL;
    return &builder->taken[(at.y + reach.y) * (2 * reach.x + 1) + at.x + reach.x];
}

// Valid until the next room is placed.
static PlacedRoom *find_room(const Builder *builder, RoomId id) {
    guint index = GPOINTER_TO_UINT(g_hash_table_lookup(builder->index, GUINT_TO_POINTER(id)));
    if (!index && builder->maze && is_maze_cell(builder->context, id))
        index = builder->maze;
    return index ? placed_room(&builder->layout, index - 1) : NULL;
}

static void try_to_place(Builder *builder, RoomId id, Point at) {
    bool *taken = place_at(builder, at);
    if (!taken || *taken || id == NO_ROOM || find_room(builder, id) ||
        !context_room(builder->context, id))
        return;
    *taken = true;
    PlacedRoom room = {.id = id, .at = at, .is_maze = is_maze_cell(builder->context, id)};
    g_array_append_val(builder->layout.rooms, room);
    if (room.is_maze)
        builder->maze = builder->layout.rooms->len;
    g_hash_table_insert(builder->index, GUINT_TO_POINTER(id),
                        GUINT_TO_POINTER(builder->layout.rooms->len));
}

static void place_route(Builder *builder, const MapScene *scene) {
    const PlacedRoom *room = find_room(builder, scene->route_from);
    for (uint32_t i = 0; room && i < scene->route_length; i++) {
        const Step *step = &scene->route[i];
        try_to_place(builder, step->to, along(room->at, way_heading(step->way), 1));
        room = find_room(builder, step->to);
    }
}

static void add_links(Builder *builder, guint index, RoomId from, GArray *exits) {
    const PlacedRoom room = *placed_room(&builder->layout, index);
    context_exits(builder->context, from, exits);
    for (guint i = 0; i < exits->len; i++) {
        Exit exit = g_array_index(exits, Exit, i);
        if (exit.way->flags & WAY_STALE ||
            (room.is_maze && is_maze_cell(builder->context, exit.to)))
            continue;
        PlacedLink link = {from, exit, .heading = way_heading(exit.way)};
        g_array_append_val(builder->layout.links, link);
        if (!room.is_maze)
            try_to_place(builder, exit.to, along(room.at, link.heading, 1));
    }
}

static void place_neighbours(Builder *builder, guint index, GArray *exits) {
    const PlacedRoom room = *placed_room(&builder->layout, index);
    guint first = builder->layout.links->len;
    add_links(builder, index, room.id, exits);
    RoomId way_out = room.is_maze ? context_marker(builder->context, "maze:exit") : NO_ROOM;
    if (way_out != NO_ROOM && way_out != room.id)
        add_links(builder, index, way_out, exits);
    placed_room(&builder->layout, index)->first_link = first;
    placed_room(&builder->layout, index)->link_count = builder->layout.links->len - first;
}

static void place_player_beyond_maze(Builder *builder, RoomId player) {
    if (!builder->maze)
        return;
    const PlacedRoom maze = *placed_room(&builder->layout, builder->maze - 1);
    for (guint i = 0; i < maze.link_count; i++) {
        const PlacedLink *link = placed_link(&builder->layout, &maze, i);
        if (link->exit.to == player)
            try_to_place(builder, player, along(maze.at, link->heading, 1));
    }
}

// The places from one room to the other, if they are in line with nothing between; else 0.
static int clear_run(const Builder *builder, Point from, Point to, Point heading) {
    int length = MAX(ABS(to.x - from.x), ABS(to.y - from.y));
    Point end = along(from, heading, length);
    if (end.x != to.x || end.y != to.y)
        return 0;
    for (int i = 1; i < length; i++)
        if (*place_at(builder, along(from, heading, i)))
            return 0;
    return length;
}

// An exit not yet explored may well be the way back.
static bool may_lead_back(const Builder *builder, const PlacedRoom *room, const PlacedRoom *to,
                          Point heading) {
    for (guint i = 0; i < room->link_count; i++) {
        const PlacedLink *back = placed_link(&builder->layout, room, i);
        bool opposite = back->heading.x == -heading.x && back->heading.y == -heading.y;
        if (find_room(builder, back->exit.to) == to || (back->exit.to == NO_ROOM && opposite))
            return true;
    }
    return false;
}

static void classify(const Builder *builder, const PlacedRoom *room, PlacedLink *link) {
    const PlacedRoom *target = find_room(builder, link->exit.to);
    link->target = target ? (int)(target - placed_room(&builder->layout, 0)) : -1;
    if (link->heading.x == 0 && link->heading.y == 0) {
        link->kind = LINK_OFF_PLANE;
    } else if (link->exit.to == NO_ROOM) {
        link->kind = LINK_UNEXPLORED;
    } else if (!target && !place_at(builder, along(room->at, link->heading, 1))) {
        link->kind = LINK_JOINED;
        link->length = 1;
    } else {
        link->length = target ? clear_run(builder, room->at, target->at, link->heading) : 0;
        link->kind = link->length > 0 ? LINK_JOINED : LINK_ELSEWHERE;
        link->one_way = link->length > 0 && !target->is_maze &&
                        !may_lead_back(builder, target, room, link->heading);
    }
}

static void mark_route(const Builder *builder, const MapScene *scene) {
    PlacedRoom *from = find_room(builder, scene->route_from);
    for (uint32_t i = 0; i < scene->route_length; i++) {
        const Step *step = &scene->route[i];
        for (guint j = 0; from && j < from->link_count; j++) {
            PlacedLink *link = placed_link(&builder->layout, from, j);
            link->on_route |= link->exit.to == step->to && link->exit.way == step->way;
        }
        from = find_room(builder, step->to);
        if (from)
            from->on_route = true;
    }
}

MapLayout map_layout_new(const MapScene *scene, Point reach) {
    Builder builder = {
        .context = scene->context,
        .layout = {g_array_new(false, false, sizeof(PlacedRoom)),
                   g_array_new(false, false, sizeof(PlacedLink))},
        .reach = reach,
        .taken = g_new0(bool, (2 * reach.x + 1) * (2 * reach.y + 1)),
        .index = g_hash_table_new(NULL, NULL),
    };
    GArray *rooms = builder.layout.rooms;
    g_autoptr(GArray) exits = g_array_new(false, false, sizeof(Exit));
    try_to_place(&builder, scene->centre, (Point){0, 0});
    for (guint i = 0; i < rooms->len; i++) {
        if (placed_room(&builder.layout, i)->id == scene->route_from)
            place_route(&builder, scene);
        place_neighbours(&builder, i, exits);
        if (i + 1 == rooms->len)
            place_player_beyond_maze(&builder, scene->player);
    }
    for (guint i = 0; i < rooms->len; i++) {
        const PlacedRoom *room = &g_array_index(rooms, PlacedRoom, i);
        for (guint j = 0; j < room->link_count; j++)
            classify(&builder, room, placed_link(&builder.layout, room, j));
    }
    mark_route(&builder, scene);
    PlacedRoom *player = find_room(&builder, scene->player);
    if (player)
        player->has_player = true;
    g_free(builder.taken);
    g_hash_table_unref(builder.index);
    return builder.layout;
}

void map_layout_clear(MapLayout *layout) {
    g_array_unref(layout->rooms);
    g_array_unref(layout->links);
}
