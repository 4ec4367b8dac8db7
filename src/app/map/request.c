#include "request.h"

#include "wend/base/error.h"

static const Lease FOR_GOOD = {0};

static void complain(Request *request, const char *name, const char *wanted) {
    if (!request->error)
        fail(&request->error, "%s must be %s", name, wanted);
}

static json_t *field(Request *request, const json_t *object, const char *name, json_type type,
                     const char *wanted) {
    json_t *value = json_object_get(object, name);
    if (value && json_typeof(value) == type)
        return value;
    if (value && !json_is_null(value))
        complain(request, name, wanted);
    return NULL;
}

json_t *request_object(Request *request, const json_t *object, const char *name) {
    return field(request, object, name, JSON_OBJECT, "an object");
}

// NULL, which jansson reads as an empty list, unless every item has the type.
static json_t *list_of(Request *request, const json_t *object, const char *name, json_type type) {
    const char *wanted = type == JSON_STRING ? "a list of strings" : "a list of objects";
    json_t *list = field(request, object, name, JSON_ARRAY, wanted);
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (json_typeof(json_array_get(list, i)) != type) {
            complain(request, name, wanted);
            return NULL;
        }
    }
    return list;
}

static const char *optional_text(Request *request, const json_t *object, const char *name) {
    return json_string_value(field(request, object, name, JSON_STRING, "a string"));
}

const char *request_text(Request *request, const json_t *object, const char *name) {
    const char *text = optional_text(request, object, name);
    if (!text)
        complain(request, name, "a string");
    return text ? text : "";
}

static int64_t number(Request *request, const json_t *object, const char *name, int64_t absent) {
    json_t *value = field(request, object, name, JSON_INTEGER, "a whole number");
    return value ? json_integer_value(value) : absent;
}

int64_t request_amount(Request *request, const json_t *object, const char *name, int64_t most,
                       int64_t absent) {
    int64_t amount = number(request, object, name, absent);
    if (amount >= 0 && amount <= most)
        return amount;
    g_autofree char *wanted = g_strdup_printf("a number from 0 to %" G_GINT64_FORMAT, most);
    complain(request, name, wanted);
    return 0;
}

static bool flag(Request *request, const json_t *object, const char *name) {
    return !json_is_false(json_object_get(object, name)) &&
           field(request, object, name, JSON_TRUE, "true or false");
}

static RoomId room_id(Request *request, const json_t *object, const char *name) {
    return map_id(request->map, request_text(request, object, name));
}

RoomId request_optional_room(Request *request, const json_t *object, const char *name) {
    const char *key = optional_text(request, object, name);
    return key && *key ? map_id(request->map, key) : NO_ROOM;
}

RoomList request_rooms(Request *request, const json_t *object, const char *name, GArray *ids) {
    json_t *keys = list_of(request, object, name, JSON_STRING);
    if (!keys)
        complain(request, name, "a list of strings");
    g_array_set_size(ids, (guint)json_array_size(keys));
    for (guint i = 0; i < ids->len; i++)
        g_array_index(ids, RoomId, i) =
            map_id(request->map, json_string_value(json_array_get(keys, i)));
    return room_list(ids);
}

static Tag tag_of(Request *request, const json_t *object) {
    return (Tag){request_text(request, object, "Key"), number(request, object, "Value", 1),
                 flag(request, object, "Not")};
}

static Tags tags_of(Request *request, const json_t *object, const char *name) {
    json_t *list = list_of(request, object, name, JSON_OBJECT);
    uint32_t count = (uint32_t)json_array_size(list);
    Tag *items = g_new(Tag, count);
    for (uint32_t i = 0; i < count; i++)
        items[i] = tag_of(request, json_array_get(list, i));
    return (Tags){items, count};
}

static void tags_clear(Tags *tags) {
    g_free((Tag *)tags->items);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Tags, tags_clear)

static int32_t cost_of(Request *request, const json_t *object) {
    return (int32_t)request_amount(request, object, "Cost", INT32_MAX, 1);
}

static Exit exit_of(Request *request, const json_t *object) {
    g_auto(Tags) conditions = tags_of(request, object, "Conditions");
    Way way = {
        .command = request_text(request, object, "Command"),
        .conditions = conditions,
        .cost = cost_of(request, object),
    };
    return (Exit){map_way(request->map, &way), room_id(request, object, "To")};
}

static void add_tag(Request *request, const json_t *item, Context *context) {
    Tag tag = tag_of(request, item);
    context_set_tag(context, tag.key, tag.value, FOR_GOOD);
}

static void add_room_condition(Request *request, const json_t *item, Context *context) {
    context_require(context, tag_of(request, item), FOR_GOOD);
}

static void add_room(Request *request, const json_t *item, Context *context) {
    json_t *list = list_of(request, item, "Exits", JSON_OBJECT);
    uint32_t count = (uint32_t)json_array_size(list);
    g_autofree Exit *exits = g_new(Exit, count);
    for (uint32_t i = 0; i < count; i++)
        exits[i] = exit_of(request, json_array_get(list, i));
    g_auto(Tags) tags = tags_of(request, item, "Tags");
    Room room = {
        .key = request_text(request, item, "Key"),
        .name = optional_text(request, item, "Name"),
        .group = optional_text(request, item, "Group"),
        .exits = exits,
        .exit_count = count,
        .tags = tags,
    };
    context_put_room(context, &room, FOR_GOOD);
}

static void add_path(Request *request, const json_t *item, Context *context) {
    RoomId from = room_id(request, item, "From");
    context_put_path(context, from, exit_of(request, item), false, FOR_GOOD);
}

static void add_shortcut(Request *request, const json_t *item, Context *context) {
    g_auto(Tags) room_conditions = tags_of(request, item, "RoomConditions");
    context_put_shortcut(context, exit_of(request, item), room_conditions, FOR_GOOD);
}

static void add_allowed(Request *request, const json_t *item, Context *context) {
    context_allow(context, map_id(request->map, json_string_value(item)), FOR_GOOD);
}

static void add_avoided(Request *request, const json_t *item, Context *context) {
    context_avoid(context, map_id(request->map, json_string_value(item)), FOR_GOOD);
}

static void add_ban(Request *request, const json_t *item, Context *context) {
    RoomId from = room_id(request, item, "From");
    context_ban(context, from, room_id(request, item, "To"), FOR_GOOD);
}

static void add_cost(Request *request, const json_t *item, Context *context) {
    const char *command = request_text(request, item, "Command");
    RoomId to = request_optional_room(request, item, "To");
    context_set_cost(context, command, to, cost_of(request, item), FOR_GOOD);
}

static const struct {
    const char *name;
    json_type item_type;
    void (*add)(Request *request, const json_t *item, Context *context);
} ENVIRONMENT[] = {
    {"Tags", JSON_OBJECT, add_tag},           {"RoomConditions", JSON_OBJECT, add_room_condition},
    {"Rooms", JSON_OBJECT, add_room},         {"Paths", JSON_OBJECT, add_path},
    {"Shortcuts", JSON_OBJECT, add_shortcut}, {"Whitelist", JSON_STRING, add_allowed},
    {"Blacklist", JSON_STRING, add_avoided},  {"BlockedLinks", JSON_OBJECT, add_ban},
    {"CommandCosts", JSON_OBJECT, add_cost},
};

void request_environment(Request *request, const json_t *environment, Context *context) {
    for (size_t part = 0; part < G_N_ELEMENTS(ENVIRONMENT) && !request->error; part++) {
        const char *name = ENVIRONMENT[part].name;
        json_t *list = list_of(request, environment, name, ENVIRONMENT[part].item_type);
        for (size_t i = 0; i < json_array_size(list) && !request->error; i++) {
            ENVIRONMENT[part].add(request, json_array_get(list, i), context);
            g_prefix_error(&request->error, "in %s[%zu], ", name, i);
        }
    }
}

PlanOptions request_options(Request *request, const json_t *options, GPtrArray *commands) {
    json_t *allowed = list_of(request, options, "CommandWhitelist", JSON_STRING);
    g_ptr_array_set_size(commands, 0);
    for (size_t i = 0; i < json_array_size(allowed); i++)
        g_ptr_array_add(commands, (char *)json_string_value(json_array_get(allowed, i)));
    g_ptr_array_add(commands, NULL);
    return (PlanOptions){
        .max_step_cost = request_amount(request, options, "MaxExitCost", INT64_MAX, 0),
        .max_total_cost = request_amount(request, options, "MaxTotalCost", INT64_MAX, 0),
        .no_shortcuts = flag(request, options, "DisableShortcuts"),
        .allowed_commands = commands->len > 1 ? (const char *const *)commands->pdata : NULL,
    };
}
