// The tree of what is running, and the handles by which scripts name its nodes.
#include "runtime.h"

#define HANDLE "wend.Handle"

static void adopt(Node *parent, Node *node) {
    if (node->parent)
        g_queue_unlink(&node->parent->children, &node->sibling);
    node->parent = parent;
    if (parent)
        g_queue_push_tail_link(&parent->children, &node->sibling);
}

void *node_new(Engine *engine, Node *parent, size_t size, void (*end)(Node *node)) {
    Node *node = g_malloc0(size);
    *node = (Node){.engine = engine,
                   .sibling.data = node,
                   .end = end,
                   .holders = 1,
                   .value = LUA_NOREF,
                   .from_file = parent && parent->from_file};
    engine->alive += end != NULL;
    adopt(parent, node);
    return node;
}

void node_release(Node *node) {
    if (--node->holders > 0)
        return;
    Engine *engine = node->engine;
    while (node->children.head)
        adopt(node->parent ? node->parent : &engine->root, node->children.head->data);
    adopt(NULL, node);
    if (engine->lua)
        luaL_unref(engine->lua, LUA_REGISTRYINDEX, node->value);
    g_free(node);
}

void node_end(Node *node) {
    void (*end)(Node *) = node->end;
    if (!end)
        return;
    node->end = NULL;
    node->engine->alive--;
    end(node);
    node_release(node);
}

void node_cancel(Node *node) {
    Task *running = node->engine->current;
    node->holders++;
    if (running && node == &running->node)
        running->doomed = true;
    else
        node_end(node);
    while (node->children.head) {
        Node *child = node->children.head->data;
        adopt(NULL, child);
        node_cancel(child);
    }
    node_release(node);
}

Node *node_of_caller(Engine *engine) {
    return engine->current ? &engine->current->node : &engine->root;
}

void node_push_handle(lua_State *lua, Node *node) {
    *(Node **)lua_newuserdatauv(lua, sizeof(Node *), 0) = node;
    luaL_setmetatable(lua, HANDLE);
    node->holders++;
}

Node *node_check_handle(lua_State *lua, int index) {
    Node *node = *(Node **)luaL_checkudata(lua, index, HANDLE);
    luaL_argcheck(lua, node, index, "the handle has been collected");
    return node;
}

static int collect_handle(lua_State *lua) {
    node_release(node_check_handle(lua, 1));
    *(Node **)lua_touserdata(lua, 1) = NULL;
    return 0;
}

static int close_handle(lua_State *lua) {
    node_cancel(node_check_handle(lua, 1));
    return 0;
}

void nodes_open(lua_State *lua, const luaL_Reg *methods) {
    static const luaL_Reg events[] = {{"__gc", collect_handle}, {"__close", close_handle}, {0}};
    luaL_newmetatable(lua, HANDLE);
    luaL_setfuncs(lua, events, 0);
    lua_newtable(lua);
    luaL_setfuncs(lua, methods, 0);
    lua_setfield(lua, -2, "__index");
    lua_pop(lua, 1);
}
