// Tasks and what they wait for.
//
// Everything that a script starts is a Node in one tree, under the task that started it:
//
//     root - bot.lua - its main task - a trigger
//                                    - a running call of that trigger - a timer
//                                    - a spawned task - ...
//
// Cancelling a node ends all that is under it. A node that merely ends leaves its children running,
// and once no handle names it they pass to its parent, so a chain of timers builds up nothing.
//
// One task runs at a time. A trigger's function starts at once, among the actions. All else waits
// in `jobs` for the session's next quiet moment, which comes before the next line.
#pragma once

#include "api.h"
#include "wend/script/engine.h"
#include "wend/session/event_json.h"
#include "wend/session/guest.h"
#include "wend/session/trigger.h"

// The chunk name of library.lua, whose lines errors do not point at.
#define LIBRARY_NAME "=wend"
// Follows "blocked", with the walk paused, while a script handles blockers.
#define BLOCKER_EVENT "wend.blocker"

typedef struct Node Node;
struct Node {
    Engine *engine;
    Node *parent;
    GList sibling;
    GQueue children;
    void (*end)(Node *node); // NULL once it has ended, and for a plain group
    unsigned holders;        // its life, its handle, and any caller that needs it to stay
    int value;               // in the registry: a hook's function, or a task's results
    bool from_file, is_task;
};

typedef struct {
    Node node;
    lua_State *thread;
    int anchor;    // keeps the thread in the registry
    int arguments; // on the thread's stack, for when it next runs
    GList turn;    // in `jobs` while it has data
    GSList *waits; // Hook
    GQueue joiners;
    unsigned alias_depth;
    bool has_handle, doomed;
    bool is_main; // of a file
} Task;

// Calls a function in a new task, or wakes `waiter`, on a line, at a time or on an event.
typedef struct {
    Node node;
    Task *waiter;
    int choice; // which of the waiter's alternatives this is; 0 to add no such result
    bool once;
    Trigger *trigger;
    GSequenceIter *timer;
    Micros due, period;
    GQueue *list; // that `member` is in
    GList member;
    GHashTable *index; // where `name` finds that list
    char *name;
    json_t *filter;
    uint64_t since; // events up to this one are older than the hook
} Hook;

// An event in `jobs`. Its link's data is NULL, where a task's is the task.
typedef struct {
    GList turn;
    uint64_t serial;
    json_t *fields;
    char name[];
} QueuedEvent;

struct Engine {
    Session *session; // first: see api_session
    EngineHost host;
    lua_State *lua; // NULL until it is needed
    GPtrArray *files;

    Node root;
    unsigned alive; // tasks and hooks
    Task *current, *walker;
    unsigned unwinding; // Lua is running to close something, so no task may start
    lua_State *spare;   // the thread of the last task to end well
    int spare_anchor;
    GQueue jobs;

    GSequence *timers;
    GHashTable *events, *aliases, *exits; // name -> GQueue of Hook
    uint64_t event_serial, walk_number, after_stopped_walk;
    uint64_t past_events; // those up to this serial came before the running task's turn
    json_t *gmcp, *msdp;  // the latest values

    Micros patience, running_since; // in processor time
    bool overran;
    bool reload_wanted, closing, draining;

    const Line *firing; // while a trigger's function first runs
    Line line;          // the latest that matched
    GString *line_text;
    GArray *line_runs;
};

static inline Engine *engine_of(lua_State *lua) {
    return *(Engine **)lua_getextraspace(lua);
}

// nodes.c
// `size` is that of the struct that starts with the Node. `parent` may be NULL.
void *node_new(Engine *engine, Node *parent, size_t size, void (*end)(Node *node));
void node_release(Node *node);
// Ends this one alone.
void node_end(Node *node);
void node_cancel(Node *node);
// The running task, or else the root.
Node *node_of_caller(Engine *engine);
void node_push_handle(lua_State *lua, Node *node);
Node *node_check_handle(lua_State *lua, int index);
void nodes_open(lua_State *lua, const luaL_Reg *methods);

// tasks.c
// The caller pushes a function and its arguments on the thread, then starts or queues it.
Task *task_new(Engine *engine, Node *parent);
// Runs until it waits or ends, or is queued if another is running. A failure goes to `error`, or
// is reported if that is NULL.
bool task_run(Task *task, int arguments, GError **error);
void task_queue(Task *task, int arguments);
void task_drop_waits(Task *task);
// The running task. Raises an error where it cannot wait.
Task *task_about_to_wait(lua_State *lua);
// For a function that may have cancelled its own caller to return.
int task_stop_if_doomed(lua_State *lua);
// Raises an error if too much is running already.
void task_check_room(lua_State *lua);
void tasks_open(lua_State *lua);

// faults.c
void faults_watch(lua_State *lua);
// Gives the code that is about to run its time afresh.
void faults_restart_clock(Engine *engine);
// "FILE:LINE: message", by the innermost call in the user's code. The caller frees it.
char *fault_locate(lua_State *thread, const char *message);

// hooks.c
// A hook that calls the function at this index, with its handle pushed.
Hook *hook_for_function(lua_State *lua, int index);
Hook *hook_for_waiter(Task *task, int choice);
// Where the hook's arguments or results go. Push them on the task's thread, then call hook_fire.
Task *hook_prepare(Hook *hook);
void hook_fire(Hook *hook, Task *task, int values);
void hook_join_list(Hook *hook, GQueue *list);
void hook_join_index(Hook *hook, GHashTable *index, const char *name);
// The newest with this name, or NULL.
Hook *hook_find(GHashTable *index, const char *name);
// Ends the task's wait with nil, unless the duration is NEVER.
void hook_time_out(Task *task, Micros duration);
Micros hooks_deadline(void *engine);
void hooks_run_due(void *engine);

// lines.c
bool hook_watch_lines(Hook *hook, const char *pattern, double priority, GError **error);

// events.c
// Subscribes to what the value at this index names: an event, or a table of `event` and fields.
bool hook_watch_events(Hook *hook, lua_State *lua, int index, GError **error);
void events_listen(const Event *event, void *data);
void events_raised(const char *name, void *engine);
void events_msdp(const char *variable, const json_t *value, void *data);
void events_dispatch(Engine *engine, const QueuedEvent *event);
// Takes the first of `jobs`, which is an event.
QueuedEvent *events_take(Engine *engine);
void queued_event_free(QueuedEvent *event);

// walking.c
bool walking_handles_exit(const char *command, void *engine);
void walking_take_exit(const char *command, RoomId from, RoomId to, void *engine);
extern const luaL_Reg walking_primitives[];

// game.c
bool game_has_alias(const char *name, void *engine);
bool game_run_alias(const char *name, const char *rest, void *engine, GError **error);
int game_print(lua_State *lua);

// state.c
// Starts Lua if need be.
lua_State *state_get(Engine *engine);
void state_close(Engine *engine);
// Pushes the file as a function.
bool state_load_file(lua_State *lua, const char *path, GError **error);

typedef struct {
    char *path;
    Node *group; // all that it has started, or NULL
} LoadedFile;
