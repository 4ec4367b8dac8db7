#include "mapper.h"

#include "wend/base/error.h"

bool find_place(const Call *call, const char *word, RoomId *room, GError **error) {
    Context *context = session_context(call->session);
    *room = context_place(context, word);
    if (*room)
        return true;
    if (g_ascii_strcasecmp(word, "here") == 0) {
        *room = nav_position(session_nav(call->session));
        return *room || fail(error, "I do not know where you are; tell me with #map here KEY");
    }
    g_autoptr(GArray) named = room_ids_new();
    if (!context_resolve(context, word, named, error))
        return false;
    if (named->len > 1)
        return fail(error, "%u rooms are called %s; give a key, such as %s", named->len, word,
                    map_key(context_map(context), g_array_index(named, RoomId, 0)));
    *room = g_array_index(named, RoomId, 0);
    return true;
}

char *describe_room(const Context *context, RoomId room) {
    const Room *found = context_room(context, room);
    const char *key = map_key(context_map(context), room);
    return found && *found->name ? g_strdup_printf("%s (%s)", found->name, key) : g_strdup(key);
}
