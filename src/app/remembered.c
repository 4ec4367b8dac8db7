#include "remembered.h"

#include <errno.h>
#include <string.h>

#include "files.h"
#include "wend/base/suggest.h"
#include "wend/session/command.h"

#define EXTENSION ".ini"
#define GROUP "world"

enum {
    NAME_LIMIT = 200 // bytes, so that a name and its extensions make a file name
};

void remembered_free(Remembered *world) {
    g_free(world->name);
    g_free(world->host);
    g_free(world->charset);
    g_free(world->map);
    g_free(world);
}

static char *worlds_folder(void) {
    return g_build_filename(g_get_user_config_dir(), "wend", "worlds", NULL);
}

static GTree *list_files(void) {
    g_autofree char *folder = worlds_folder();
    GTree *paths = folder_list_new();
    folder_list(folder, EXTENSION, paths);
    return paths;
}

static char *own_map(const char *name) {
    g_autofree char *file = g_strconcat(name, ".db", NULL);
    return g_build_filename(g_get_user_data_dir(), "wend", "maps", file, NULL);
}

static bool read_keys(GKeyFile *keys, const char *path, GError **error) {
    g_autofree char *text = text_file_read(path, error);
    if (!text)
        return false;
    if (g_key_file_load_from_data(keys, text, strlen(text), G_KEY_FILE_KEEP_COMMENTS, error))
        return true;
    g_prefix_error(error, "%s: ", path);
    return false;
}

// NULL if the key is absent or empty.
static char *word_of(GKeyFile *keys, const char *key) {
    g_autofree char *value = g_key_file_get_string(keys, GROUP, key, NULL);
    return value && *g_strstrip(value) ? g_steal_pointer(&value) : NULL;
}

static bool read_switch(GKeyFile *keys, const char *key, bool *on, GError **error) {
    g_autofree char *word = word_of(keys, key);
    if (!word || parse_switch(word, on, error))
        return true;
    g_prefix_error(error, "%s: ", key);
    return false;
}

static Remembered *load(const char *name, const char *path, GError **error) {
    g_autoptr(GKeyFile) keys = g_key_file_new();
    if (!read_keys(keys, path, error))
        return NULL;
    g_autofree char *host = word_of(keys, "host");
    const int port = g_key_file_get_integer(keys, GROUP, "port", NULL);
    if (!host || port < 1 || port > UINT16_MAX) {
        fail(error, "%s needs a host and a port from 1 to 65535 under [" GROUP "]", path);
        return NULL;
    }
    bool tls = false, screen_reader = false;
    if (!read_switch(keys, "tls", &tls, error) ||
        !read_switch(keys, "screen-reader", &screen_reader, error)) {
        g_prefix_error(error, "%s: ", path);
        return NULL;
    }
    g_autofree char *map = word_of(keys, "map");
    g_autofree char *folder = g_path_get_dirname(path);
    Remembered *world = g_new(Remembered, 1);
    *world = (Remembered){.name = g_strdup(name),
                          .host = g_steal_pointer(&host),
                          .port = (uint16_t)port,
                          .charset = word_of(keys, "charset"),
                          .tls = tls,
                          .screen_reader = screen_reader,
                          .map = map ? g_canonicalize_filename(map, folder) : own_map(name)};
    return world;
}

GPtrArray *remembered_all(void) {
    g_autoptr(GTree) paths = list_files();
    GPtrArray *worlds = g_ptr_array_new_with_free_func((GDestroyNotify)remembered_free);
    for (GTreeNode *node = g_tree_node_first(paths); node; node = g_tree_node_next(node)) {
        Remembered *world = load(g_tree_node_key(node), g_tree_node_value(node), NULL);
        if (world)
            g_ptr_array_add(worlds, world);
    }
    return worlds;
}

// Sets *world to NULL if no file has this name, and fails if the file cannot be read.
static bool load_named(const char *name, Remembered **world, GError **error) {
    g_autoptr(GTree) paths = list_files();
    GTreeNode *node = g_tree_lookup_node(paths, name);
    *world = node ? load(g_tree_node_key(node), g_tree_node_value(node), error) : NULL;
    return !node || *world;
}

Remembered *remembered_named(const char *word, GError **error) {
    Remembered *named;
    if (!load_named(word, &named, error) || named)
        return named;
    g_autoptr(GPtrArray) worlds = remembered_all();
    Suggestion nearest = {.typed = word};
    guint on_host = 0, last = 0;
    for (guint i = 0; i < worlds->len; i++) {
        const Remembered *world = worlds->pdata[i];
        suggestion_offer(&nearest, world->name);
        if (g_ascii_strcasecmp(world->host, word) == 0) {
            on_host++;
            last = i;
        }
    }
    if (on_host == 1)
        return g_ptr_array_steal_index(worlds, last);
    if (on_host > 1)
        fail(error, "several worlds are on %s; give the port too", word);
    else if (nearest.best)
        fail(error, "no world is called '%s'; did you mean '%s'?", word, nearest.best);
    else
        fail(error, "no world is called '%s'; for a new one, give its host and port", word);
    return NULL;
}

// Letters, digits and `-._~` stay, and the rest is percent-encoded, as is a leading dot.
static char *file_safe(const char *text) {
    g_autofree char *escaped = g_uri_escape_string(text, NULL, TRUE);
    return escaped[0] == '.' ? g_strconcat("%2E", escaped + 1, NULL) : g_steal_pointer(&escaped);
}

static bool is_at(const Remembered *world, const char *host, uint16_t port) {
    return world->port == port && g_ascii_strcasecmp(world->host, host) == 0;
}

Remembered *remembered_at(const char *host, uint16_t port, const char *name, GError **error) {
    g_autoptr(GPtrArray) worlds = remembered_all();
    for (guint i = 0; !name && i < worlds->len; i++)
        if (is_at(worlds->pdata[i], host, port))
            return g_ptr_array_steal_index(worlds, i);

    g_autofree char *address = g_strdup_printf("%s-%u", host, port);
    g_autofree char *safe = file_safe(name ? name : address);
    if (!*safe || strlen(safe) > NAME_LIMIT || (name && !g_str_equal(safe, name))) {
        fail(error, "'%s' cannot name a world: give --name up to %d letters, digits and dashes",
             name ? name : address, NAME_LIMIT);
        return NULL;
    }
    Remembered *world;
    if (!load_named(safe, &world, error))
        return NULL;
    if (world && !is_at(world, host, port)) {
        fail(error, "the world '%s' is at %s %u; choose another --name", safe, world->host,
             world->port);
        remembered_free(world);
        return NULL;
    }
    if (!world) {
        world = g_new(Remembered, 1);
        *world = (Remembered){g_strdup(safe), g_strdup(host), port, .map = own_map(safe)};
    }
    return world;
}

bool remembered_save(const Remembered *world, GError **error) {
    g_autoptr(GTree) paths = list_files();
    g_autoptr(GKeyFile) keys = g_key_file_new();
    const char *existing = g_tree_lookup(paths, world->name);
    if (existing && !read_keys(keys, existing, error))
        return false;
    g_autofree char *before = g_key_file_to_data(keys, NULL, NULL);
    g_key_file_set_string(keys, GROUP, "host", world->host);
    g_key_file_set_integer(keys, GROUP, "port", world->port);
    if (world->charset)
        g_key_file_set_string(keys, GROUP, "charset", world->charset);
    if (world->tls)
        g_key_file_set_boolean(keys, GROUP, "tls", TRUE);
    if (world->screen_reader || g_key_file_has_key(keys, GROUP, "screen-reader", NULL))
        g_key_file_set_boolean(keys, GROUP, "screen-reader", world->screen_reader);
    g_autofree char *after = g_key_file_to_data(keys, NULL, NULL);
    if (g_str_equal(before, after))
        return true;

    g_autofree char *folder = worlds_folder();
    if (g_mkdir_with_parents(folder, 0700) != 0)
        return fail(error, "cannot create %s: %s", folder, g_strerror(errno));
    g_autofree char *fresh = g_strconcat(folder, "/", world->name, EXTENSION, NULL);
    return g_file_set_contents_full(existing ? existing : fresh, after, -1,
                                    G_FILE_SET_CONTENTS_CONSISTENT, 0600, error);
}
