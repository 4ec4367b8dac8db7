// Answers route requests, one JSON object a line.
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "actions.h"
#include "answer.h"
#include "query_copy.h"
#include "request.h"
#include "wend/base/bom.h"
#include "wend/base/error.h"
#include "wend/map/loan.h"
#include "wend/store/store.h"

enum {
    REQUEST_LIMIT = 16 << 20,
    READ_SIZE = 64 << 10,
    // Bytes of requests that may add to the map before it is renewed.
    LEAST_LITTER = 1 << 20,
    LITTER_PER_ROOM = 64,
};

typedef struct {
    Map *map;
    Context *context;
    RoomId stored_ids; // later ones come from requests
    size_t litter;
    json_t *environment; // what the context holds
    Route *route;
    GArray *sources, *targets; // of RoomId
    GPtrArray *commands;
    GString *line, *answer;
    bool too_long; // the line under way is being dropped
} Server;

// Each reads its own fields and, unless the request has a mistake, writes the answer.
typedef void Call(Server *server, Request *request, const json_t *json, const PlanOptions *options);

static void answer_plan(Server *server, const PlanOptions *options, bool found) {
    if (found)
        answer_route(server->answer, server->context, server->route, options);
    else
        g_string_append(server->answer, "null");
}

static void call_any(Server *server, Request *request, const json_t *json,
                     const PlanOptions *options) {
    RoomList starts = request_rooms(request, json, "From", server->sources);
    RoomList targets = request_rooms(request, json, "Target", server->targets);
    if (!request->error)
        answer_plan(server, options,
                    plan_nearest(server->context, starts, targets, options, server->route));
}

static void call_all(Server *server, Request *request, const json_t *json,
                     const PlanOptions *options) {
    RoomId start = map_id(server->map, request_text(request, json, "Start"));
    RoomId end = request_optional_room(request, json, "End");
    RoomList targets = request_rooms(request, json, "Target", server->targets);
    if (!request->error)
        answer_plan(server, options,
                    plan_tour(server->context, start, targets, end, options, server->route));
}

static void call_ordered(Server *server, Request *request, const json_t *json,
                         const PlanOptions *options) {
    RoomId start = map_id(server->map, request_text(request, json, "Start"));
    RoomList targets = request_rooms(request, json, "Target", server->targets);
    if (!request->error)
        answer_plan(server, options,
                    plan_in_order(server->context, start, targets, options, server->route));
}

static void call_dilate(Server *server, Request *request, const json_t *json,
                        const PlanOptions *options) {
    RoomList sources = request_rooms(request, json, "Src", server->sources);
    uint32_t steps = (uint32_t)request_amount(request, json, "Iterations", UINT32_MAX, -1);
    if (request->error)
        return;
    plan_dilate(server->context, sources, steps, options, g_array_set_size(server->targets, 0));
    answer_rooms(server->answer, server->map, server->targets);
}

static const struct {
    const char *name;
    Call *run;
} CALLS[] = {
    {"querypathany", call_any},
    {"querypathall", call_all},
    {"querypathordered", call_ordered},
    {"dilate", call_dilate},
};

// Bots send the same environment again and again, and the planner keeps its work while it stands.
static void set_environment(Server *server, Request *request, json_t *environment) {
    environment = environment ? environment : json_null();
    if (json_equal(environment, server->environment))
        return;
    context_clear(server->context);
    request_environment(request, environment, server->context);
    json_decref(server->environment);
    server->environment = request->error ? NULL : json_incref(environment);
}

// A map keeps every key, tag and way that it is told of, so now and then it gives way to a copy of
// what was stored. Copying costs about as much as reading the requests that called for it.
static void renew_map(Server *server) {
    Map *copy = copy_for_planning(server->map, server->stored_ids);
    context_free(server->context);
    map_free(server->map);
    server->map = copy;
    server->context = context_new(copy);
    server->litter = 0;
    json_decref(g_steal_pointer(&server->environment));
}

static bool serve(Server *server, const char *text, size_t size, GError **error) {
    json_error_t mistake;
    json_auto_t *json = json_loadb(text, size, 0, &mistake);
    if (!json)
        return fail(error, "not JSON, at column %d: %s", mistake.column, mistake.text);
    if (server->litter > LEAST_LITTER + (size_t)server->stored_ids * LITTER_PER_ROOM)
        renew_map(server);
    context_reclaim_ids(server->context);
    const RoomId ids_before = map_id_limit(server->map);
    const uint64_t version_before = context_version(server->context);
    Request request = {server->map};
    const char *name = request_text(&request, json, "Call");
    Call *call = NULL;
    for (size_t i = 0; !call && i < G_N_ELEMENTS(CALLS); i++)
        call = g_ascii_strcasecmp(name, CALLS[i].name) == 0 ? CALLS[i].run : NULL;
    if (!call) {
        g_clear_error(&request.error);
        return fail(error, "Call must be querypathany, querypathall, querypathordered or dilate");
    }
    set_environment(server, &request, request_object(&request, json, "Environment"));
    PlanOptions options =
        request_options(&request, request_object(&request, json, "Options"), server->commands);
    call(server, &request, json, &options);
    if (request.error || map_id_limit(server->map) != ids_before ||
        context_version(server->context) != version_before)
        server->litter += size;
    if (request.error)
        g_propagate_error(error, request.error);
    return !request.error;
}

static void end_line(Server *server) {
    const char *text = server->line->str, *end = text + server->line->len;
    text += bom_size(text, server->line->len);
    text += strspn(text, " \t\r");
    g_autoptr(GError) error = NULL;
    if (server->too_long)
        fail(&error, "a request may be at most %d MiB long", REQUEST_LIMIT >> 20);
    else if (text < end)
        serve(server, text, (size_t)(end - text), &error);
    if (error)
        answer_error(server->answer, error->message);
    if (server->answer->len) {
        g_string_append_c(server->answer, '\n');
        fwrite(server->answer->str, 1, server->answer->len, stdout);
    }
    g_string_truncate(server->answer, 0);
    g_string_truncate(server->line, 0);
    server->too_long = false;
}

static void feed(Server *server, const char *at, const char *end) {
    while (at < end) {
        const char *line_end = memchr(at, '\n', (size_t)(end - at));
        size_t size = (size_t)((line_end ? line_end : end) - at);
        server->too_long |= server->line->len + size > REQUEST_LIMIT;
        if (!server->too_long)
            g_string_append_len(server->line, at, (gssize)size);
        if (!line_end)
            return;
        end_line(server);
        at = line_end + 1;
    }
}

static bool serve_input(Server *server, GError **error) {
    static char output[READ_SIZE];
    setvbuf(stdout, output, _IOFBF, sizeof output);
    char input[READ_SIZE];
    for (ssize_t size; (size = read(STDIN_FILENO, input, sizeof input)) != 0;) {
        if (size < 0 && errno != EINTR)
            return fail(error, "cannot read the requests: %s", g_strerror(errno));
        feed(server, input, input + MAX(size, 0));
        if (!flush_output(error))
            return false;
    }
    end_line(server);
    return true;
}

bool action_query(const MapArguments *arguments, GError **error) {
    Map *map = store_load(arguments->files[0], error);
    if (!map)
        return false;
    g_autoptr(Route) route = route_new();
    g_autoptr(GArray) sources = room_ids_new();
    g_autoptr(GArray) targets = room_ids_new();
    g_autoptr(GPtrArray) commands = g_ptr_array_new();
    g_autoptr(GString) line = g_string_new(NULL);
    g_autoptr(GString) answer = g_string_new(NULL);
    Server server = {map,     context_new(map), map_id_limit(map), 0,    NULL,  route,
                     sources, targets,          commands,          line, answer};
    bool ok = serve_input(&server, error);
    json_decref(server.environment);
    context_free(server.context);
    map_free(server.map);
    return ok;
}
