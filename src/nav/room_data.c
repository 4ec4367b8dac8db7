#include "room_data.h"

#include <string.h>

static const json_t *member(const json_t *object, const char *name) {
    const char *key;
    json_t *value;
    json_object_foreach((json_t *)object, key, value) {
        if (g_ascii_strcasecmp(key, name) == 0)
            return value;
    }
    return NULL;
}

static const json_t *first_member(const json_t *object, const char *const *names) {
    const json_t *value = NULL;
    for (; *names && !value; names++)
        value = member(object, *names);
    return value;
}

// Without ANSI colours, controls, or Aardwolf's `@r` and `@x123`.
static char *plain_text(const json_t *value) {
    if (!json_is_string(value))
        return NULL;
    GString *plain = g_string_new(NULL);
    for (const char *at = json_string_value(value); *at; at++) {
        if (at[0] == '\x1b' && at[1] == '[') {
            at += 1 + strspn(at + 2, "0123456789;:");
            at += at[1] != '\0';
        } else if (at[0] == '@' && at[1] == 'x' && g_ascii_isdigit(at[2])) {
            at += 1 + MIN(strspn(at + 2, "0123456789"), 3);
        } else if (at[0] == '@' && at[1] && strchr("bcdgmrwyBCDGMRWY", at[1])) {
            at++;
        } else if (!g_ascii_iscntrl(*at)) {
            g_string_append_c(plain, *at);
        }
    }
    return g_string_free(plain, FALSE);
}

// Games send 0 and -1 for rooms that they will not name.
static char *id_text(const json_t *value) {
    char *id = json_is_integer(value)
                   ? g_strdup_printf("%" JSON_INTEGER_FORMAT, json_integer_value(value))
                   : g_strdup(json_string_value(value));
    if (id && (!*id || g_str_equal(id, "0") || g_str_equal(id, "-1")))
        g_clear_pointer(&id, g_free);
    return id;
}

static bool lists_closed(const json_t *flags) {
    for (size_t i = 0; i < json_array_size(flags); i++)
        if (g_strcmp0(json_string_value(json_array_get(flags, i)), "closed") == 0)
            return true;
    return false;
}

static void read_exits(Sighting *room, const json_t *exits) {
    room->exits_known = room->exits_complete = json_is_array(exits) || json_is_object(exits);
    for (size_t i = 0; i < json_array_size(exits); i++) {
        g_autofree char *word = plain_text(json_array_get(exits, i));
        if (word && *word)
            sighting_add_exit(room, word);
    }
    const char *word;
    json_t *target;
    json_object_foreach((json_t *)exits, word, target) {
        if (!*word || strpbrk(word, "\r\n\x1b"))
            continue;
        SeenExit *exit = sighting_add_exit(room, word);
        g_free(exit->target_id);
        exit->target_id = id_text(json_is_object(target) ? member(target, "id") : target);
        exit->closed = lists_closed(member(target, "flags"));
    }
}

static bool read_whole(const json_t *value, int64_t *number) {
    *number = json_integer_value(value);
    return json_is_integer(value) ||
           (json_is_string(value) && g_ascii_string_to_signed(json_string_value(value), 10,
                                                              INT64_MIN, INT64_MAX, number, NULL));
}

// A list of x, y and perhaps z, or such an object.
static json_t *list_axes(const json_t *place) {
    if (json_is_array(place))
        return json_incref((json_t *)place);
    if (!json_is_string(place))
        return json_pack("[O?O?O?]", member(place, "x"), member(place, "y"), member(place, "z"));
    // Iron Realms puts the area first: "45,5,4,3".
    g_auto(GStrv) fields = g_strsplit(json_string_value(place), ",", 6);
    json_t *axes = json_array();
    for (guint i = g_strv_length(fields) > 3; fields[i]; i++)
        json_array_append_new(axes, json_string(g_strstrip(fields[i])));
    return axes;
}

static void read_coordinates(Sighting *room, const json_t *data) {
    static const char *const places[] = {"coords", "coord", "coordinates", NULL};
    json_t *axes = list_axes(first_member(data, places) ?: data);
    room->placed = read_whole(json_array_get(axes, 0), &room->x) &&
                   read_whole(json_array_get(axes, 1), &room->y);
    read_whole(json_array_get(axes, 2), &room->z);
    json_decref(axes);
}

static Sighting *read_room(const json_t *data) {
    static const char *const ids[] = {"num", "identifier", "id", "vnum", "hash", NULL};
    static const char *const names[] = {"name", "short", NULL};
    static const char *const areas[] = {"area", "zone", NULL};
    static const char *const exits[] = {"exits", "dir", NULL};
    g_autofree char *name = plain_text(first_member(data, names));
    const json_t *id = first_member(data, ids);
    if (!name && !id)
        return NULL;
    Sighting *room = sighting_new(name ? name : "");
    room->game_id = id_text(id);
    room->id_shared = id && id == member(data, "hash");
    room->area = plain_text(first_member(data, areas));
    read_exits(room, first_member(data, exits));
    read_coordinates(room, data);
    return room;
}

Sighting *room_data_from_gmcp(const char *package, const json_t *data, VerdictKind *verdict) {
    if (g_ascii_strcasecmp(package, "Room.Info") == 0)
        return read_room(data);
    if (g_ascii_strcasecmp(package, "Room.WrongDir") == 0)
        *verdict = VERDICT_NO_EXIT;
    if (g_ascii_strcasecmp(package, "GMCP.Move") != 0)
        return NULL;
    const json_t *move = json_is_array(data) ? json_array_get(data, 0) : data;
    const json_t *result = member(move, "result");
    if (json_is_false(result) || g_strcmp0(json_string_value(result), "false") == 0) {
        *verdict = VERDICT_REFUSED;
        return NULL;
    }
    return read_room(move);
}

void msdp_room_clear(MsdpRoom *room) {
    json_decref(room->variables);
    *room = (MsdpRoom){0};
}

void msdp_room_set(MsdpRoom *room, const char *variable, const json_t *value) {
    static const char *const flat[][2] = {{"ROOM_VNUM", "vnum"},
                                          {"ROOM_NAME", "name"},
                                          {"ROOM_EXITS", "exits"},
                                          {"ROOM_AREA", "area"},
                                          {"AREA_NAME", "area"}};
    if (g_ascii_strcasecmp(variable, "ROOM") == 0 && json_is_object(value)) {
        msdp_room_clear(room);
        *room = (MsdpRoom){.variables = json_deep_copy(value), .moved = true};
    }
    for (size_t i = 0; i < G_N_ELEMENTS(flat); i++) {
        if (g_ascii_strcasecmp(variable, flat[i][0]) != 0)
            continue;
        if (!room->variables)
            room->variables = json_object();
        json_object_set_new(room->variables, flat[i][1], json_deep_copy(value));
        room->moved |= i == 0;
    }
}

Sighting *msdp_room_take(MsdpRoom *room) {
    if (!room->moved)
        return NULL;
    room->moved = false;
    Sighting *seen = read_room(room->variables);
    if (seen && !seen->game_id)
        g_clear_pointer(&seen, sighting_free);
    return seen;
}
