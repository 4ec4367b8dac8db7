#pragma once

#include "wend/demo/world.h"

static inline World *load_practice(Language language) {
    g_autoptr(GError) error = NULL;
    g_autofree char *path = g_build_filename(g_getenv("WEND_SOURCE"), "maps/practice.hmm", NULL);
    World *world = world_load(path, language, &error);
    g_assert_no_error(error);
    return world;
}
