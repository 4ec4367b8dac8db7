// Going from room to room, and all that may stand in the way.
#include "player.h"

#include "colours.h"

#define MAZE "maze"

GArray *exits_here(const Player *player) {
    GArray *exits = g_array_new(false, false, sizeof(Exit));
    context_exits(player->context, player->room, exits);
    return exits;
}

void open_path(Player *player, RoomId from, const char *command, RoomId to, const char *set) {
    const Way *way = map_way(player->game->world->map, &(Way){.command = command});
    context_put_path(player->context, from, (Exit){way, to}, true, (Lease){.set = set});
}

const Feature *closed_door(const Player *player, RoomId to) {
    const Feature *door =
        world_feature_between(player->game->world, FEATURE_DOOR, player->room, to);
    return door && !g_ptr_array_find(player->opened, door, NULL) ? door : NULL;
}

const Feature *full_chest(const Player *player) {
    const Feature *chest = world_feature_at(player->game->world, FEATURE_CHEST, player->room);
    return chest && !g_ptr_array_find(player->opened, chest, NULL) ? chest : NULL;
}

RoomId climb(Player *player, Exit exit) {
    const Feature *tower;
    for (unsigned i = 0; (tower = world_feature(player->game->world, FEATURE_TOWER, i)); i++) {
        if (rooms_include(tower->to, exit.to)) {
            const int64_t from = player->room == exit.to ? player->floor : 0;
            player->floor = from + direction_offset(exit.way->direction).z;
            return player->floor > 0 ? exit.to : g_array_index(tower->at, RoomId, 0);
        }
    }
    player->floor = 0;
    return exit.to;
}

int maze_cell(const Player *player) {
    for (int cell = 0; player->maze && cell < LABYRINTH_WIDTH * player->labyrinth.height; cell++)
        if (player->cells[cell] == player->room)
            return cell;
    return NO_CELL;
}

// The player stands at its gate.
static void build_maze(Player *player, const Feature *maze) {
    Direction onward = direction_parse(maze->command);
    player->maze = maze;
    player->labyrinth = labyrinth_make(maze->kind == FEATURE_BOX_MAZE ? FORM_BOX : FORM_NODE,
                                       onward, player->maze_random);
    const Labyrinth *plan = &player->labyrinth;
    RoomId *cells = player->cells;
    int count = LABYRINTH_WIDTH * plan->height;

    context_drop_set(player->context, MAZE);
    for (int cell = 0; cell < count; cell++) {
        g_autofree char *key = g_strdup_printf(MAZE ":%d", cell);
        Room room = {key, maze->name, .details = &(RoomDetails){.description = maze->text}};
        cells[cell] = context_put_room(player->context, &room, (Lease){.set = MAZE});
    }
    for (int cell = 0; cell < count; cell++)
        for (Direction direction = DIR_N; direction <= DIR_W; direction++)
            if (plan->passages[cell] & DIRECTION_BIT(direction))
                open_path(player, cells[cell], direction_short_name(direction),
                          cells[labyrinth_neighbour(plan, cell, direction)], MAZE);
    open_path(player, player->room, maze->command, cells[plan->entry], MAZE);
    open_path(player, cells[plan->entry], direction_short_name(direction_opposite(onward)),
              player->room, MAZE);
    open_path(player, cells[plan->exit], maze->command, g_array_index(maze->to, RoomId, 0), MAZE);
}

// Hints come in order, each once; one that a later one overtakes is dropped.
static void give_hint(Player *player) {
    const Game *game = player->game;
    const Feature *hint;
    for (unsigned i = player->hints_passed; (hint = world_feature(game->world, FEATURE_HINT, i));
         i++) {
        if (rooms_include(hint->at, player->room)) {
            show_gap(player);
            tell(player, game->phrases->hint, hint->text);
            player->hints_passed = i + 1;
            return;
        }
    }
}

// Steps tire and heal a little, and nobody dies or is too tired to go on.
static void update_vitals(Player *player, const Feature *scene) {
    Vitals *vitals = &player->vitals;
    int harm = scene ? scene->amount : 0;
    vitals->health = CLAMP(vitals->health + (harm ? -harm : 1), 1, vitals->most_health);
    vitals->moves = vitals->moves > vitals->most_moves / 2 ? vitals->moves - 1 : vitals->most_moves;
    player->listener.vitals(*vitals, player->listener.data);
}

void arrive(Player *player, RoomId room) {
    const World *world = player->game->world;
    bool from_maze = maze_cell(player) != NO_CELL;
    player->room = room;
    player->parts_given = 0;
    const Feature *maze = world_feature_at(world, FEATURE_BOX_MAZE, room);
    if (!maze)
        maze = world_feature_at(world, FEATURE_NODE_MAZE, room);
    bool new_visit = maze && !(from_maze && maze == player->maze);
    if (new_visit)
        build_maze(player, maze);

    const Feature *scene = world_feature_at(world, FEATURE_SCENE, room);
    update_vitals(player, scene);
    show_room(player);
    if (scene) {
        show_gap(player);
        tell(player, RED "%s" PLAIN, scene->text);
    }
    if (new_visit) {
        show_gap(player);
        show_maze(player);
    }
    give_hint(player);
}

void take_step(Player *player, RoomId to) {
    const Game *game = player->game;
    const Feature *found;
    if ((found = closed_door(player, to))) {
        tell(player, game->phrases->door_closed, found->name);
    } else if ((found = world_feature_between(game->world, FEATURE_GUARD, player->room, to))) {
        tell(player, RED "%s" PLAIN, found->text);
    } else if ((found = world_feature_between(game->world, FEATURE_BUSY, player->room, to)) &&
               g_rand_int_range(player->luck, 0, 100) < found->amount) {
        tell(player, YELLOW "%s" PLAIN, found->text);
    } else if ((found = world_feature_between(game->world, FEATURE_FERRY, player->room, to))) {
        tell(player, "%s", found->text);
        player->held_until = game->now + found->amount * SECOND;
        player->far_bank = to;
    } else {
        arrive(player, to);
    }
}
