#include "remembered.h"

#include <errno.h>
#include <string.h>

#include "files.h"
#include "wend/base/suggest.h"
#include "wend/session/command.h"

#define EXTENSION ".ini"
#define GROUP "world"

enum {
    FORMAT = 1,
    NAME_LIMIT = 200 // bytes, so that a name and its extensions make a file name
};

void remembered_free(Remembered *world) {
    g_free(world->name);
    g_free(world->host);
    g_free(world->charset);
    g_free(world->pin);
    g_free(world->socks5);
    g_free(world->map);
    g_free(world);
}

static char *worlds_folder(void) {
    return g_build_filename(g_get_user_config_dir(), "wend", "worlds", NULL);
}

char *remembered_file(const Remembered *world, const char *extension) {
    g_autofree char *folder = worlds_folder();
    return g_strconcat(folder, "/", world->name, extension, NULL);
}

bool parse_port(const char *text, uint16_t *port, GError **error) {
    guint64 number = 0;
    const bool is_port = g_ascii_string_to_unsigned(text, 10, 1, UINT16_MAX, &number, NULL);
    *port = (uint16_t)number;
    return is_port || fail(error, "the port must be a number from 1 to 65535, not '%s'", text);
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

// As `names` spells it, in whatever letter case; else as given. Takes the names.
static char *spelling(char **names, const char *name) {
    g_auto(GStrv) owned = names;
    for (; names && *names; names++)
        if (g_ascii_strcasecmp(*names, name) == 0)
            return g_strdup(*names);
    return g_strdup(name);
}

// NULL if the key is absent or empty.
static char *word_of(GKeyFile *keys, const char *key) {
    g_autofree char *group = spelling(g_key_file_get_groups(keys, NULL), GROUP);
    g_autofree char *name = spelling(g_key_file_get_keys(keys, group, NULL, NULL), key);
    g_autofree char *value = g_key_file_get_string(keys, group, name, NULL);
    return value && *g_strstrip(value) ? g_steal_pointer(&value) : NULL;
}

// Does nothing without a word, or if the key says it already.
static void set_word(GKeyFile *keys, const char *key, const char *word) {
    g_autofree char *group = spelling(g_key_file_get_groups(keys, NULL), GROUP);
    g_autofree char *name = spelling(g_key_file_get_keys(keys, group, NULL, NULL), key);
    g_autofree char *old = word_of(keys, key);
    if (word && g_strcmp0(old, word) != 0)
        g_key_file_set_string(keys, group, name, word);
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
    g_autofree char *format = word_of(keys, "format");
    if (format && g_ascii_strtoull(format, NULL, 10) > FORMAT) {
        fail(error, "%s was written by a newer wend", path);
        return NULL;
    }
    g_autofree char *host = word_of(keys, "host"), *port_word = word_of(keys, "port");
    uint16_t port;
    if (!host || !port_word || !parse_port(port_word, &port, NULL)) {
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
                          .port = port,
                          .pin = word_of(keys, "pin"),
                          .socks5 = word_of(keys, "socks5"),
                          .has_file = true,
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

Remembered *remembered_at(const char *typed, uint16_t port, const char *name, GError **error) {
    const bool bracketed = typed[0] == '[' && g_str_has_suffix(typed, "]");
    g_autofree char *host = bracketed ? g_strndup(typed + 1, strlen(typed) - 2) : g_strdup(typed);
    g_autoptr(GPtrArray) worlds = remembered_all();
    for (guint i = 0; !name && i < worlds->len; i++)
        if (is_at(worlds->pdata[i], host, port))
            return g_ptr_array_steal_index(worlds, i);

    g_autofree char *address = g_strdelimit(g_strdup_printf("%s-%u", host, port), ":", '_');
    g_autofree char *safe = file_safe(name ? name : address);
    if (!*safe || strlen(safe) > NAME_LIMIT || (name && !g_str_equal(safe, name))) {
        fail(error, "'%s' cannot name a world: a name is up to %d letters, digits and dashes",
             name ? name : address, NAME_LIMIT);
        return NULL;
    }
    Remembered *world;
    if (!load_named(safe, &world, error))
        return NULL;
    if (world && !is_at(world, host, port)) {
        fail(error, "the world '%s' is at %s %u; choose another name", safe, world->host,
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

static void replace(char **old, const char *new) {
    if (new) {
        g_free(*old);
        *old = g_strdup(new);
    }
}

bool remembered_has_screen_reader(const Remembered *world, const PlayOptions *options) {
    return (world->screen_reader || options->screen_reader) && !options->no_screen_reader;
}

void remembered_take_options(Remembered *world, const PlayOptions *options) {
    replace(&world->charset, options->charset);
    replace(&world->pin, options->pin);
    replace(&world->socks5, options->socks5);
    world->tls |= options->tls || world->pin;
    world->screen_reader = remembered_has_screen_reader(world, options);
}

static const char *without_login(const char *proxy) {
    const char *at = proxy ? strrchr(proxy, '@') : NULL;
    return at ? at + 1 : proxy;
}

char *remembered_describe(const Remembered *world) {
    GString *row = g_string_new(NULL);
    g_string_printf(row, "%-24s ", world->name);
    if (world->host)
        g_string_append_printf(row, "%s %u", world->host, world->port);
    else
        g_string_append(row, "a recording");
    if (world->charset)
        g_string_append_printf(row, ", %s", world->charset);
    if (world->tls || world->pin)
        g_string_append(row, world->pin ? ", pinned TLS" : ", TLS");
    if (world->socks5)
        g_string_append_printf(row, ", by way of %s", without_login(world->socks5));
    return g_string_free(row, FALSE);
}

bool remembered_save(const Remembered *world, GError **error) {
    g_autoptr(GTree) paths = list_files();
    g_autoptr(GKeyFile) keys = g_key_file_new();
    const char *existing = g_tree_lookup(paths, world->name);
    if (existing && !read_keys(keys, existing, error))
        return false;
    g_autofree char *before = g_key_file_to_data(keys, NULL, NULL);
    if (!existing)
        g_key_file_set_integer(keys, GROUP, "format", FORMAT);
    g_autofree char *port = g_strdup_printf("%u", world->port), *proxy = word_of(keys, "socks5");
    set_word(keys, "host", world->host);
    set_word(keys, "port", port);
    set_word(keys, "charset", world->charset);
    set_word(keys, "tls", world->tls ? "true" : NULL);
    g_autofree char *spoken = word_of(keys, "screen-reader");
    if (world->screen_reader || spoken)
        set_word(keys, "screen-reader", world->screen_reader ? "true" : "false");
    set_word(keys, "pin", world->pin);
    if (g_strcmp0(without_login(proxy), without_login(world->socks5)) != 0)
        set_word(keys, "socks5", without_login(world->socks5));
    g_autofree char *after = g_key_file_to_data(keys, NULL, NULL);
    if (g_str_equal(before, after))
        return true;

    g_autofree char *folder = worlds_folder();
    if (g_mkdir_with_parents(folder, 0700) != 0)
        return fail(error, "cannot create %s: %s", folder, g_strerror(errno));
    g_autofree char *fresh = remembered_file(world, EXTENSION);
    return text_file_replace(existing ? existing : fresh, after, error);
}
