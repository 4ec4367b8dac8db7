// wend.explore, its scores, and what a bot tells it of monsters and loot.
#include "map_tables.h"
#include "wend/nav/explore.h"

enum {
    USUAL_SCORES = 8,
    MOST_SCORES = 1000
};

static int scores(lua_State *lua) {
    const lua_Integer most = luaL_optinteger(lua, 1, USUAL_SCORES);
    luaL_argcheck(lua, most >= 1 && most <= MOST_SCORES, 1, "ask for 1 to 1000 rooms");
    g_autoptr(GArray) best = g_array_new(false, false, sizeof(RoomScore));
    nav_explore_scores(session_nav(api_session(lua)), (guint)most, best);
    lua_newtable(lua);
    for (guint i = 0; i < best->len; i++) {
        const RoomScore *score = &g_array_index(best, RoomScore, i);
        lua_newtable(lua);
        set_key(lua, "key", score->room);
        set_integer(lua, "distance", score->distance);
        set_integer(lua, "total", score->total);
        set_integer(lua, "steps", score->steps);
        set_integer(lua, "exits", score->exits);
        set_integer(lua, "foes", score->monsters);
        set_integer(lua, "loot", score->loot);
        set_integer(lua, "left", score->left);
        append_item(lua);
    }
    return 1;
}

static int level(lua_State *lua) {
    return call_with_arguments(lua, "sense level", 1, 1);
}

static int monster(lua_State *lua) {
    return call_with_arguments(lua, "sense monster", 1, 2);
}

static int boss(lua_State *lua) {
    return call_with_arguments(lua, "sense boss", 1, 2);
}

static int loot(lua_State *lua) {
    return call_with_arguments(lua, "sense loot", 1, 2);
}

static int nothing(lua_State *lua) {
    return call_with_arguments(lua, "sense nothing", 0, 1);
}

static const ApiFunction functions[] = {
    {"explore", "limits?: wend.ExploreLimits",
     "ended: boolean?, remark: string?, unfinished: string[]?",
     "Explores as #explore does, and waits for the end. Gives true, what is left and why, and the "
     "rooms that it is left in; or nil and why it failed."},
    {"scores", "most?: integer", "best: wend.Score[]",
     "As #explore why: the rooms most worth exploring, 8 by default.", scores},
    {"sense.level", "level: integer", OUTCOME, "As #sense level.", level},
    {"sense.monster", "level: integer, place?: string", OUTCOME, "As #sense monster.", monster},
    {"sense.boss", "level: integer, place?: string", OUTCOME, "As #sense boss.", boss},
    {"sense.loot", "value: integer, place?: string", OUTCOME, "As #sense loot.", loot},
    {"sense.nothing", "place?: string", OUTCOME, "As #sense nothing.", nothing},
    {0},
};

static const ApiType types[] = {
    {"wend.ExploreLimits", EXPLORE_LIMITS, "The limits of #explore."},
    {"wend.Score",
     "key: string, distance: integer, total: integer, steps: integer, exits: integer, foes: "
     "integer, loot: integer, left: integer",
     "A room, how many steps away it is, and its score with each term."},
    {0},
};

const ApiModule explorer_module = {"Exploring", functions, types};
