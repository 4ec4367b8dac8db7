// Triggers, captures and colours.
#include "runtime.h"

#include "wend/text/print.h"

#include <math.h>
#include <string.h>

static void push_captures(lua_State *lua, const Match *match) {
    lua_createtable(lua, (int)match->count - 1, 1);
    for (unsigned i = 0; i < match->count; i++) {
        const Capture group = match->groups[i];
        if (group.start == CAPTURE_UNSET)
            continue;
        lua_pushlstring(lua, match->text + group.start, group.end - group.start);
        const char *name = pattern_group_name(match->pattern, i);
        if (name) {
            lua_pushvalue(lua, -1);
            lua_setfield(lua, -3, name);
        }
        lua_rawseti(lua, -2, i);
    }
}

static void on_match(const Match *match, const Line *line, void *data) {
    Hook *hook = data;
    Engine *engine = hook->node.engine;
    engine->line = line_slice(line, 0, line->length, engine->line_text, engine->line_runs);
    Task *task = hook_prepare(hook);
    push_captures(task->thread, match);
    engine->firing = line;
    hook_fire(hook, task, 1);
    engine->firing = NULL;
}

bool hook_watch_lines(Hook *hook, const char *pattern, double priority, GError **error) {
    hook->trigger =
        trigger_add(hook->node.engine->session, pattern, priority, on_match, hook, error);
    return hook->trigger;
}

static int trigger(lua_State *lua) {
    const char *pattern = api_text(lua, 1);
    double priority = DEFAULT_PRIORITY;
    bool once = false;
    if (!lua_isnoneornil(lua, 3)) {
        luaL_checktype(lua, 3, LUA_TTABLE);
        lua_getfield(lua, 3, "once");
        once = lua_toboolean(lua, -1);
        if (lua_getfield(lua, 3, "priority") != LUA_TNIL)
            priority = lua_tonumber(lua, -1);
        luaL_argcheck(lua, lua_isnil(lua, -1) || (lua_isnumber(lua, -1) && !isnan(priority)), 3,
                      "the priority is not a number");
    }
    Hook *hook = hook_for_function(lua, 2);
    hook->once = once;
    GError *error = NULL;
    if (hook_watch_lines(hook, pattern, priority, &error))
        return 1;
    node_end(&hook->node);
    return api_raise(lua, error);
}

static int match_text(lua_State *lua) {
    const char *source = api_text(lua, 1), *text = api_text(lua, 2);
    GError *error = NULL;
    Pattern *pattern = pattern_new(source, &error);
    if (!pattern) {
        g_prefix_error(&error, "bad pattern {%s}: ", source);
        return api_raise(lua, error);
    }
    Match match;
    const MatchResult result = pattern_match(pattern, text, strlen(text), &match);
    if (result == MATCH_FOUND)
        push_captures(lua, &match);
    else
        lua_pushnil(lua);
    pattern_unref(pattern);
    return result == MATCH_RUNAWAY ? luaL_error(lua, "{%s} took too long on this text", source) : 1;
}

static int matched_line(lua_State *lua) {
    lua_pushstring(lua, engine_of(lua)->line_text->str);
    return 1;
}

static void set_colour(lua_State *lua, const char *field, Colour colour) {
    static const char *const names[] = {"black", "red",     "green", "yellow",
                                        "blue",  "magenta", "cyan",  "white"};
    const unsigned value = colour & 0xFFFFFF;
    char text[sizeof "#rrggbb"];
    g_snprintf(text, sizeof text, COLOUR_IS_RGB(colour) ? "#%06x" : "%u", value);
    if (colour == COLOUR_DEFAULT)
        lua_pushliteral(lua, "default");
    else if (COLOUR_IS_INDEX(colour) && value < 16)
        lua_pushfstring(lua, "%s%s", value < 8 ? "" : "bright ", names[value % 8]);
    else
        lua_pushstring(lua, text);
    lua_setfield(lua, -2, field);
}

static int colour_at(lua_State *lua) {
    static const struct {
        const char *name;
        uint32_t bit;
    } flags[] = {{"bold", STYLE_BOLD},           {"dim", STYLE_DIM},     {"italic", STYLE_ITALIC},
                 {"underline", STYLE_UNDERLINE}, {"blink", STYLE_BLINK}, {"reverse", STYLE_REVERSE},
                 {"strike", STYLE_STRIKE}};
    const Engine *engine = engine_of(lua);
    const char *text = engine->line_text->str;
    lua_Integer position;
    if (lua_type(lua, 1) == LUA_TSTRING) {
        const char *found = strstr(text, api_text(lua, 1));
        position = found ? found - text + 1 : 0;
    } else {
        position = luaL_checkinteger(lua, 1);
    }
    if (position < 1 || position > (lua_Integer)engine->line.length) {
        lua_pushnil(lua);
        return 1;
    }
    const Style style = line_style_at(&engine->line, position - 1);
    lua_newtable(lua);
    set_colour(lua, "foreground", style.foreground);
    set_colour(lua, "background", style.background);
    for (size_t i = 0; i < G_N_ELEMENTS(flags); i++) {
        lua_pushboolean(lua, (style.flags & flags[i].bit) != 0);
        lua_setfield(lua, -2, flags[i].name);
    }
    return 1;
}

static const ApiFunction functions[] = {
    {"trigger",
     "pattern: string, fn: fun(captures: table), options?: {priority?: number, once?: boolean}",
     "trigger: wend.Handle",
     "Calls fn for each line or prompt that matches, in turn with the #actions: lower priorities "
     "first, 5 by default. Captures go by number and by name; [0] is the whole match.",
     trigger},
    {"match", "pattern: string, text: string", "captures: table?",
     "Tries a PCRE2 pattern on any text.", match_text},
    {"line", NULL, "text: string", "The latest line that a Lua trigger or wait matched.",
     matched_line},
    {"colour", "where: integer|string", "style: wend.Style?",
     "The style in that line at a position as string.find counts them, or where a text starts.",
     colour_at},
    {0},
};

static const ApiType types[] = {
    {"wend.Style",
     "foreground: string, background: string, bold: boolean, dim: boolean, italic: boolean, "
     "underline: boolean, blink: boolean, reverse: boolean, strike: boolean",
     "Colours read \"default\", \"red\", \"bright red\", \"208\" or \"#ff8700\"."},
    {0},
};

const ApiModule lines_module = {"Triggers and colours", functions, types};
