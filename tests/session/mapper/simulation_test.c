// Walks under every fault at once. WEND_WALKS sets how many, and WEND_SEED the first town's seed.
#include "game.h"

enum {
    WALKS = 10000,
    WALKS_A_TOWN = 25
};

static guint setting(const char *name, guint usual) {
    return g_getenv(name) ? (guint)g_ascii_strtoull(g_getenv(name), NULL, 10) : usual;
}

static int any_room(Game *game) {
    return g_rand_int_range(game->random, 0, TOWN_ROOMS);
}

// Nobody can see a trap that lands in a twin of where the step leads.
static void lay_hazard(Game *game, Hazard hazard) {
    const int room = any_room(game), landing = any_room(game);
    TownRoom *rooms = game->town.rooms;
    Passage *passage = &rooms[room].ways[g_rand_int_range(game->random, 0, WAYS)];
    if (passage->to != NOWHERE && rooms[landing].name != rooms[passage->to].name)
        *passage = (Passage){passage->to, hazard, landing};
}

static void lay_hazards(Game *game, bool with_traps, unsigned *guarded) {
    for (int room = 0; room < TOWN_ROOMS; room++) {
        game->met[room] = game->opened[room] = 0;
        for (int way = 0; way < WAYS; way++)
            game->town.rooms[room].ways[way].hazard = OPEN;
    }
    for (int i = 0; i < 5; i++)
        for (Hazard hazard = GUARDED; hazard <= FERRY; hazard++)
            if (hazard != TRAP || with_traps)
                lay_hazard(game, hazard);
    for (int room = 0; room < TOWN_ROOMS; room++) {
        guarded[room] = 0;
        for (int way = 0; way < WAYS; way++) {
            const Hazard hazard = game->town.rooms[room].ways[way].hazard;
            guarded[room] |= (unsigned)(hazard == GUARDED || hazard == GUARDED_STRANGELY) << way;
        }
    }
}

typedef struct {
    int walks, arrivals, false_arrivals, hangs, needless_failures, strays, false_bans;
} Tally;

static void walk_once(Game *game, Tally *tally) {
    const bool is_told = g_rand_int_range(game->random, 0, 3) > 0;
    unsigned guarded[TOWN_ROOMS];
    lay_hazards(game, !is_told, guarded);
    game_type(game, "#step lost");
    game_teleport(game, any_room(game));
    game_run(game, 3 * SECOND);
    g_string_truncate(game->probe->events, 0);
    if (is_told)
        game_type(game, "#map here %d", game->here);
    game->goal = any_room(game);
    game->strays = game->false_bans = 0;
    game_type(game, "#walk %d", game->goal);
    const bool ended = game_finish_walk(game, 3600 * SECOND);
    // Bans end, and anything sent too many arrives.
    game_run(game, 1001 * SECOND);

    int distances[TOWN_ROOMS];
    town_distances(&game->town, game->goal, guarded, distances);
    const bool arrived = ended && game->result == WALK_ARRIVED;
    const Tally before = *tally;
    tally->hangs += !ended;
    tally->false_arrivals += arrived && game->here != game->goal;
    tally->needless_failures += ended && !arrived && distances[game->here] != NOWHERE;
    tally->strays += is_told && game->strays > 0;
    tally->false_bans += is_told && game->false_bans > 0;
    if (memcmp(&before, tally, sizeof before) != 0)
        g_printerr("# walk %d, dialect %d, lag %d, told %d, to %d, ended in %d, strays %d, false "
                   "bans %d: %s\n%s\n",
                   tally->walks, game->dialect, (int)(game->lag / MILLISECOND), is_told, game->goal,
                   game->here, game->strays, game->false_bans, game->reason,
                   game->probe->events->str);
    tally->walks++;
    tally->arrivals += arrived;
}

TEST(simulation, no_false_arrival_and_no_hang_under_faults) {
    Tally tally = {0};
    const guint walks = setting("WEND_WALKS", WALKS);
    for (guint32 seed = setting("WEND_SEED", 1); (guint)tally.walks < walks; seed++) {
        g_autoptr(Game) game = game_new(seed, seed % DIALECTS, 0.4);
        town_to_map(&game->town, game->probe->map, game_is_chinese(game));
        game->lag = g_rand_int_range(game->random, 1, 400) * MILLISECOND;
        game->busy = 0.08;
        game->chatter = 0.2;
        game->stalls = g_rand_boolean(game->random) ? 0.02 : 0;
        game->shreds = g_rand_boolean(game->random);
        // A ban that ended during a long walk would make a fair detour look like a stray step.
        game_type(game, "#set ban 1000");
        for (int walk = 0; walk < WALKS_A_TOWN; walk++)
            walk_once(game, &tally);
    }
    g_test_message("%d walks: %d arrived, %d falsely; %d hung, %d failed needlessly, %d strayed, "
                   "%d banned wrongly",
                   tally.walks, tally.arrivals, tally.false_arrivals, tally.hangs,
                   tally.needless_failures, tally.strays, tally.false_bans);
    g_assert_cmpint(tally.false_arrivals, ==, 0);
    g_assert_cmpint(tally.hangs, ==, 0);
    g_assert_cmpint(tally.needless_failures, ==, 0);
    g_assert_cmpint(tally.strays, ==, 0);
    g_assert_cmpint(tally.false_bans, ==, 0);
    g_assert_cmpint(tally.arrivals, >, tally.walks / 2);
}
