// Keys, coordinates and the rooms computed from them.
#include "context_private.h"

#include <inttypes.h>
#include <string.h>

void spaces_clear(Spaces *spaces) {
    g_clear_pointer(&spaces->lattices, g_hash_table_unref);
    g_clear_pointer(&spaces->rooms, g_hash_table_unref);
    g_clear_pointer(&spaces->exit_sets, g_hash_table_unref);
    g_clear_pointer(&spaces->crossings, g_hash_table_unref);
}

bool context_has_spaces(const Context *context) {
    return (context->spaces.lattices && g_hash_table_size(context->spaces.lattices) > 0) ||
           map_grid_count(context->map) > 0;
}

guint coordinates_hash(gconstpointer at) {
    const Coordinates *c = at;
    const uint64_t odd = 0x9e3779b97f4a7c15;
    return ((((uint64_t)c->x * odd + (uint64_t)c->y) * odd + (uint64_t)c->z) * odd) >> 32;
}

gboolean coordinates_same(gconstpointer a, gconstpointer b) {
    return coordinates_equal(*(const Coordinates *)a, *(const Coordinates *)b);
}

void context_put_lattice(Context *context, const char *name, DirectionSet directions) {
    if (!context->spaces.lattices)
        context->spaces.lattices = g_hash_table_new(g_str_hash, g_str_equal);
    if (directions)
        g_hash_table_insert(context->spaces.lattices,
                            (char *)pool_string(&context->map->pool, name),
                            GUINT_TO_POINTER(directions));
    else
        g_hash_table_remove(context->spaces.lattices, name);
    context->version++;
    context->spaces.declarations++;
    loans_open(context->map);
}

DirectionSet lattice_directions(const Context *context, const char *name) {
    GHashTable *lattices = context->spaces.lattices;
    return lattices ? GPOINTER_TO_UINT(g_hash_table_lookup(lattices, name)) : 0;
}

SpaceKind context_space_kind(const Context *context, const char *name) {
    if (strlen(name) > SPACE_NAME_MOST)
        return SPACE_NONE;
    return lattice_directions(context, name) ? SPACE_LATTICE
           : map_grid(context->map, name)    ? SPACE_GRID
                                             : SPACE_NONE;
}

static bool find_space(const Context *context, const char *name, Cell *cell) {
    *cell = (Cell){.kind = context_space_kind(context, name)};
    if (cell->kind)
        cell->space = pool_string(&context->map->pool, name);
    return cell->kind;
}

static bool find_space_of_key(const Context *context, const char *key, Cell *cell) {
    const size_t length = strcspn(key, ":");
    if (!key[length] || length > SPACE_NAME_MOST)
        return false;
    char name[SPACE_NAME_MOST + 1];
    memcpy(name, key, length);
    name[length] = '\0';
    return find_space(context, name, cell);
}

// Takes a number only as cell_key writes it, so that a room has one key. NULL for any other text.
static const char *read_number(const char *text, char before, int64_t *number) {
    if (!text || *text++ != before)
        return NULL;
    const int sign = *text == '-' ? -1 : 1;
    text += sign < 0;
    *number = 0;
    if (*text == '0' || !g_ascii_isdigit(*text))
        return *text == '0' && sign > 0 ? text + 1 : NULL;
    for (; g_ascii_isdigit(*text); text++)
        if (__builtin_mul_overflow(*number, 10, number) ||
            __builtin_add_overflow(*number, sign * (*text - '0'), number))
            return NULL;
    return text;
}

static bool is_inside(const Context *context, const Cell *cell) {
    if (cell->kind == SPACE_LATTICE)
        return true;
    const Grid *grid = map_grid(context->map, cell->space);
    const Coordinates at = cell->at;
    return at.x >= 0 && at.x < grid_width(grid) && at.y >= 0 && at.y < grid_height(grid) &&
           at.z == 0;
}

bool cell_parse(const Context *context, const char *key, Cell *cell) {
    if (!find_space_of_key(context, key, cell))
        return false;
    const char *rest = read_number(strchr(key, ':'), ':', &cell->at.x);
    rest = read_number(rest, ',', &cell->at.y);
    if (cell->kind == SPACE_LATTICE)
        rest = read_number(rest, ',', &cell->at.z);
    return rest && !*rest && is_inside(context, cell);
}

bool map_may_compute(const Map *map, RoomId id) {
    const char *key = map_key(map, id), *colon = strchr(key, ':');
    Coordinates at;
    const char *rest = read_number(read_number(colon, ':', &at.x), ',', &at.y);
    if (!rest)
        return false;
    g_autofree char *name = g_strndup(key, colon - key);
    const Grid *grid = map_grid(map, name);
    if (grid)
        return !*rest && MIN(at.x, at.y) >= 0 && at.x < grid_width(grid) &&
               at.y < grid_height(grid);
    rest = read_number(rest, ',', &at.z);
    return rest && !*rest;
}

static void cell_key(const Cell *cell, char key[CELL_KEY_SIZE]) {
    const Coordinates at = cell->at;
    if (cell->kind == SPACE_LATTICE)
        g_snprintf(key, CELL_KEY_SIZE, "%s:%" PRId64 ",%" PRId64 ",%" PRId64, cell->space, at.x,
                   at.y, at.z);
    else
        g_snprintf(key, CELL_KEY_SIZE, "%s:%" PRId64 ",%" PRId64, cell->space, at.x, at.y);
}

bool cell_move(const Context *context, Cell *cell, Direction direction) {
    Coordinates *at = &cell->at;
    if (cell->kind == SPACE_GRID) {
        GridCell to;
        if (!grid_move(map_grid(context->map, cell->space), grid_cell_at(*at), direction, &to))
            return false;
        *at = (Coordinates){to.x, to.y, 0};
        return true;
    }
    const Offset offset = direction_offset(direction);
    return lattice_directions(context, cell->space) & DIRECTION_BIT(direction) &&
           !__builtin_add_overflow(at->x, offset.x, &at->x) &&
           !__builtin_add_overflow(at->y, offset.y, &at->y) &&
           !__builtin_add_overflow(at->z, offset.z, &at->z);
}

static bool is_obstacle(const Context *context, const Cell *cell) {
    return cell->kind == SPACE_GRID &&
           grid_cost(map_grid(context->map, cell->space), grid_cell_at(cell->at)) == 0;
}

static bool has_room(const Context *context, const Cell *cell) {
    if (!is_obstacle(context, cell))
        return true;
    char key[CELL_KEY_SIZE];
    cell_key(cell, key);
    return context_laid_room(context, map_find_id(context->map, key));
}

static RoomId room_of(const Context *context, const Cell *cell) {
    char key[CELL_KEY_SIZE];
    cell_key(cell, key);
    return has_room(context, cell) ? loans_lend(context->map, key) : NO_ROOM;
}

bool context_cell(const Context *context, RoomId id, Cell *cell) {
    return id < context->map->id_limit && context_has_spaces(context) &&
           cell_parse(context, map_key(context->map, id), cell);
}

RoomId context_room_at(const Context *context, const char *space, Coordinates at) {
    Cell cell;
    if (!find_space(context, space, &cell))
        return NO_ROOM;
    cell.at = at;
    return is_inside(context, &cell) ? room_of(context, &cell) : NO_ROOM;
}

RoomId context_room_beside(const Context *context, RoomId id, Direction direction) {
    Cell cell;
    return context_cell(context, id, &cell) && cell_move(context, &cell, direction)
               ? room_of(context, &cell)
               : NO_ROOM;
}

bool context_is_computed(const Context *context, RoomId id) {
    return !context_laid_room(context, id) && computed_room(context, id);
}

static const Exit *exits_for(const Context *context, Spaces *spaces, DirectionSet directions) {
    Exit *exits = g_hash_table_lookup(spaces->exit_sets, GUINT_TO_POINTER(directions));
    if (exits)
        return exits;
    exits = g_new0(Exit, DIR_COUNT);
    size_t count = 0;
    for (Direction direction = DIR_N; direction < DIR_IN; direction++)
        if (directions & DIRECTION_BIT(direction))
            exits[count++].way = context->map->loans.ways[direction];
    g_hash_table_insert(spaces->exit_sets, GUINT_TO_POINTER(directions), exits);
    return exits;
}

static DirectionSet open_directions(const Context *context, RoomId id, const Cell *cell) {
    DirectionSet directions =
        cell->kind == SPACE_LATTICE ? lattice_directions(context, cell->space) : ~(DirectionSet)0;
    directions &= ~context_walls(context, id) & (DIRECTION_BIT(DIR_IN) - DIRECTION_BIT(DIR_N));
    for (Direction direction = DIR_N; direction < DIR_IN; direction++) {
        Cell beside = *cell;
        if (directions & DIRECTION_BIT(direction) &&
            !(cell_move(context, &beside, direction) && has_room(context, &beside)))
            directions &= ~DIRECTION_BIT(direction);
    }
    return directions;
}

typedef struct {
    Room room;
    uint64_t stamp;
} Computed;

static Computed *compute(const Context *context, RoomId id, Computed *computed) {
    Cell cell;
    if (!context_cell(context, id, &cell) || is_obstacle(context, &cell))
        return NULL;
    Map *map = context->map;
    Spaces *spaces = (Spaces *)&context->spaces; // only its memory changes, not what it answers
    if (!spaces->rooms) {
        loans_open(map);
        spaces->rooms = g_hash_table_new_full(NULL, NULL, NULL, g_free);
        spaces->exit_sets = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    }
    if (!computed) {
        computed = g_new(Computed, 1);
        computed->room = room_copy(&map->pool, &(Room){0}, NULL);
        g_hash_table_insert(spaces->rooms, GUINT_TO_POINTER(id), computed);
    }
    const DirectionSet directions = open_directions(context, id, &cell);
    Room *room = &computed->room;
    room->id = id;
    room->key = map_key(map, id);
    room->group = cell.space;
    room->exits = exits_for(context, spaces, directions);
    room->exit_count = __builtin_popcount(directions);
    return computed;
}

const Room *computed_room(const Context *context, RoomId id) {
    GHashTable *rooms = context->spaces.rooms;
    // After a sweep the id may stand for another key.
    const uint64_t stamp = context_version(context) + context->map->loans.sweeps;
    Computed *computed = rooms ? g_hash_table_lookup(rooms, GUINT_TO_POINTER(id)) : NULL;
    if (!computed || computed->stamp != stamp)
        computed = compute(context, id, computed);
    if (!computed)
        return NULL;
    computed->stamp = stamp;
    map_hold_id(context->map, id);
    return &computed->room;
}

char *cell_explain_key(const Context *context, const char *word) {
    Cell cell;
    if (!find_space_of_key(context, word, &cell))
        return NULL;
    if (cell.kind == SPACE_LATTICE)
        return g_strdup_printf("the rooms of %s are %s:X,Y,Z, in whole numbers of up to 64 bits",
                               cell.space, cell.space);
    if (cell_parse(context, word, &cell))
        return g_strdup("that cell is an obstacle");
    const Grid *grid = map_grid(context->map, cell.space);
    return g_strdup_printf("the cells of %s run from %s:0,0 to %s:%d,%d", cell.space, cell.space,
                           cell.space, grid_width(grid) - 1, grid_height(grid) - 1);
}
