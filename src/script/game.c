#include "api.h"

static int send_text(lua_State *lua) {
    session_send(api_session(lua), api_text(lua, 1));
    return 0;
}

static const ApiFunction functions[] = {
    {"send", "text: string", NULL, "Sends one command to the game, as it is.", send_text},
    {0},
};

const ApiModule game_module = {"The game", functions};
