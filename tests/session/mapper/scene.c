#include "scene.h"

#include <string.h>

#include "wend/map/hmm.h"

static void narrate(const Event *event, void *data) {
    static const char *const results[] = {"arrived", "failed", "stopped"};
    const Scene *scene = data;
    const Map *map = scene->probe->map;
    if (event->kind == EVENT_SENT || event->kind == EVENT_ERROR)
        g_string_append_printf(scene->story, "%s|", event->text);
    else if (event->kind == EVENT_BLOCKED)
        g_string_append_printf(scene->story, "ban %s>%s|", map_key(map, event->blocked.from),
                               map_key(map, event->blocked.to));
    else if (event->kind == EVENT_WALK)
        g_string_append_printf(scene->story, "%s %s|", results[event->walk->result],
                               map_key(map, event->walk->room));
}

Scene *scene_new(const char *rooms, const char *greeting) {
    g_autofree char *file = g_strconcat("HMM1.0>UTF8\n", rooms, NULL);
    g_autoptr(GError) error = NULL;
    Map *map = hmm_read(file, strlen(file), NULL, &error);
    g_assert_no_error(error);
    Scene *scene = g_new(Scene, 1);
    *scene = (Scene){probe_new_with_packs(map), g_string_new(NULL)};
    session_listen(scene->probe->session, narrate, scene);
    scene_hear(scene, greeting);
    return scene;
}

void scene_free(Scene *scene) {
    probe_free(scene->probe);
    g_string_free(scene->story, TRUE);
    g_free(scene);
}

void scene_type(Scene *scene, const char *line) {
    TYPE(scene->probe, line);
}

void scene_hear(Scene *scene, const char *text) {
    probe_wait(scene->probe, 50 * MILLISECOND);
    session_receive(scene->probe->session, text, strlen(text));
}

void scene_wait(Scene *scene, Micros duration) {
    probe_wait(scene->probe, duration);
}

const char *scene_position(const Scene *scene) {
    const RoomId room = nav_position(session_nav(scene->probe->session));
    return room ? map_key(scene->probe->map, room) : "?";
}

char *scene_map(const Scene *scene) {
    const Map *map = scene->probe->map;
    GString *drawn = g_string_new(NULL);
    for (RoomId id = 1; id < map_id_limit(map); id++) {
        const Room *room = map_room(map, id);
        if (!room)
            continue;
        g_string_append_printf(drawn, "%s:", room->name);
        for (uint32_t i = 0; i < room->exit_count; i++) {
            const Exit exit = room->exits[i];
            const Room *target = map_room(map, exit.to);
            g_string_append_printf(drawn, "%s%s%c%s", i ? "," : "", exit.way->command,
                                   exit.way->flags & WAY_GUESSED ? '~' : '=',
                                   target ? target->name : "?");
        }
        g_string_append_c(drawn, ';');
    }
    return g_string_free(drawn, FALSE);
}
