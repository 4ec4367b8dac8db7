// Hand-played scenes in an LPC game that marks its answers, on a map given as .hmm lines.
#pragma once

#include "../probe.h"

#define ROOM(name, exits) name "\r\n    这里明显的出口是 " exits "。\r\n"
#define ANSWER(text) text "> " T_GA
#define UNASKED(text) "\x1b[256D\x1b[K" text "> "

// Its transcript has only what was sent, bans, and the ends of walks: "n|ban a>b|arrived c|".
typedef struct {
    Probe *probe;
    GString *story;
} Scene;

// `rooms` may be "". The player has been shown `greeting`.
Scene *scene_new(const char *rooms, const char *greeting);
void scene_free(Scene *scene);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scene, scene_free)

void scene_type(Scene *scene, const char *line);
// The game says this a moment later.
void scene_hear(Scene *scene, const char *text);
void scene_wait(Scene *scene, Micros duration);
// The key of the player's room, or "?".
const char *scene_position(const Scene *scene);
// Each room in the order of its id, as "name:n=name,e=?;", a guess with `~` for `=`.
char *scene_map(const Scene *scene);

#define STORY(scene, expected)                                                                     \
    do {                                                                                           \
        g_assert_cmpstr((scene)->story->str, ==, expected);                                        \
        g_string_truncate((scene)->story, 0);                                                      \
    } while (0)

#define MAP(scene, expected)                                                                       \
    do {                                                                                           \
        g_autofree char *drawn = scene_map(scene);                                                 \
        g_assert_cmpstr(drawn, ==, expected);                                                      \
    } while (0)
