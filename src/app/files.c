#include "files.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "wend/app/shipped.h"
#include "wend/base/bom.h"
#include "wend/map/formats.h"

#define PACK_EXTENSION ".wend"
#define TAUGHT_PREFIX "taught-"

enum {
    TEXT_FILE_LIMIT = 16 << 20
};

static bool read_up_to_limit(const char *path, GString *text, GError **error) {
    FILE *file = fopen(path, "re");
    if (!file)
        return fail(error, "cannot read %s: %s", path, g_strerror(errno));
    char block[1 << 16];
    for (size_t got; text->len <= TEXT_FILE_LIMIT && (got = fread(block, 1, sizeof block, file));)
        g_string_append_len(text, block, (gssize)got);
    const int cause = ferror(file) ? errno : 0;
    fclose(file);
    if (cause)
        return fail(error, "cannot read %s: %s", path, g_strerror(cause));
    return text->len <= TEXT_FILE_LIMIT ||
           fail(error, "%s is larger than %d MB, which is the limit", path, TEXT_FILE_LIMIT >> 20);
}

char *text_file_read(const char *path, GError **error) {
    g_autoptr(GString) text = g_string_new(NULL);
    if (!read_up_to_limit(path, text, error))
        return NULL;
    if (g_str_has_prefix(text->str, "\xff\xfe") || g_str_has_prefix(text->str, "\xfe\xff")) {
        fail(error, "%s: this is UTF-16 text; save the file as UTF-8", path);
        return NULL;
    }
    const char *bad;
    if (!g_utf8_validate_len(text->str, text->len, &bad)) {
        unsigned line = 1;
        for (const char *at = text->str; at < bad; at++)
            line += *at == '\n';
        fail(error, "%s:%u: this is not UTF-8 text; save the file as UTF-8", path, line);
        return NULL;
    }
    g_string_erase(text, 0, (gssize)bom_size(text->str, text->len));
    return g_string_free(g_steal_pointer(&text), FALSE);
}

bool map_file_read(const char *path, char **bytes, size_t *size, GError **error) {
    struct stat status;
    if (stat(path, &status) != 0)
        return fail(error, "%s: %s", path, g_strerror(errno));
    if (!S_ISREG(status.st_mode))
        return fail(error, "%s: not an ordinary file", path);
    if ((size_t)status.st_size > MAP_FILE_LIMIT)
        return fail(error, "%s: a map file may hold at most %zu MiB", path, MAP_FILE_LIMIT >> 20);
    return g_file_get_contents(path, bytes, size, error);
}

// A link into the user's own folder of settings stays a link.
static bool replace(const char *path, const char *bytes, size_t size, GFileSetContentsFlags flags,
                    GError **error) {
    struct stat old = {.st_mode = 0600};
    if (stat(path, &old) == 0 && !S_ISREG(old.st_mode))
        return fail(error, "%s: not an ordinary file", path);
    g_autofree char *real = realpath(path, NULL);
    return g_file_set_contents_full(real ? real : path, bytes, (gssize)size,
                                    G_FILE_SET_CONTENTS_CONSISTENT | flags,
                                    (int)(old.st_mode & 0777), error);
}

bool file_replace(const char *path, GBytes *bytes, GError **error) {
    return replace(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes),
                   G_FILE_SET_CONTENTS_DURABLE, error);
}

bool text_file_replace(const char *path, const char *text, GError **error) {
    return replace(path, text, strlen(text), G_FILE_SET_CONTENTS_NONE, error);
}

static int compare_names(const void *a, const void *b, void *data) {
    (void)data;
    return g_ascii_strcasecmp(a, b);
}

GTree *folder_list_new(void) {
    return g_tree_new_full(compare_names, NULL, g_free, g_free);
}

void folder_list(const char *folder, const char *extension, GTree *paths) {
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        const char *dot = strrchr(name, '.');
        if (name[0] != '.' && dot && g_ascii_strcasecmp(dot, extension) == 0)
            g_tree_replace(paths, g_strndup(name, (gsize)(dot - name)),
                           g_build_filename(folder, name, NULL));
    }
}

void new_file_note(NewFile *file, const char *path) {
    *file = (NewFile){.path = g_canonicalize_filename(path, NULL)};
    char *step = g_strdup(file->path);
    while (!g_file_test(step, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK)) {
        g_free(file->top);
        file->top = step;
        step = g_path_get_dirname(step);
    }
    g_free(step);
}

void new_file_settle(NewFile *file, bool take_back) {
    while (take_back && file->top && strlen(file->path) >= strlen(file->top)) {
        remove(file->path);
        *strrchr(file->path, '/') = '\0';
    }
    g_clear_pointer(&file->path, g_free);
    g_clear_pointer(&file->top, g_free);
}

static char *own_packs_folder(void) {
    return g_build_filename(g_get_user_config_dir(), "wend", "packs", NULL);
}

// The user's pack replaces a shipped one of the same name.
static GTree *list_packs(bool with_helpers) {
    g_autofree char *helpers = shipped_path("triggers");
    g_autofree char *games = shipped_path("triggers/games");
    g_autofree char *own = own_packs_folder();
    GTree *packs = folder_list_new();
    if (with_helpers)
        folder_list(helpers, PACK_EXTENSION, packs);
    folder_list(games, PACK_EXTENSION, packs);
    folder_list(own, PACK_EXTENSION, packs);
    return packs;
}

static char **names_of(GTree *paths) {
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (GTreeNode *node = g_tree_node_first(paths); node; node = g_tree_node_next(node))
        g_strv_builder_add(names, g_tree_node_key(node));
    return g_strv_builder_end(names);
}

char *taught_pack_name(const char *world) {
    g_autofree char *plain = g_uri_escape_string(world, NULL, TRUE);
    return g_strconcat(TAUGHT_PREFIX, plain, NULL);
}

// Patterns made from one room are loose, and would misread other games.
char **default_packs(const char *taught) {
    g_autoptr(GTree) packs = list_packs(false);
    g_auto(GStrv) all = names_of(packs);
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (char **name = all; *name; name++)
        if (!g_str_has_prefix(*name, TAUGHT_PREFIX))
            g_strv_builder_add(names, *name);
    if (g_tree_lookup(packs, taught))
        g_strv_builder_add(names, taught);
    return g_strv_builder_end(names);
}

// The first line holds a checksum of the others, which tells whether the user has edited them.
static char *stamped(const char *text) {
    g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    return g_strdup_printf(
        "// Written by #map teach (%.8s), which leaves it alone once edited.\n%s", sum, text);
}

static bool is_as_written(const char *path) {
    g_autofree char *text = text_file_read(path, NULL);
    const char *line_end = text ? strchr(text, '\n') : NULL;
    g_autofree char *written = line_end ? stamped(line_end + 1) : NULL;
    return written && g_str_equal(written, text);
}

char *host_write_pack(const char *name, const char *text, GError **error, void *data) {
    (void)data;
    g_autoptr(GTree) packs = list_packs(false);
    g_autofree char *folder = own_packs_folder();
    const char *old = g_tree_lookup(packs, name);
    g_autofree char *path =
        old ? g_strdup(old) : g_strconcat(folder, "/", name, PACK_EXTENSION, NULL);
    g_autofree char *content = stamped(text);
    if (old && !is_as_written(old))
        fail(error, "%s has been edited by hand; move it away to teach this game again", old);
    else if (g_mkdir_with_parents(folder, 0700) != 0)
        fail(error, "cannot create %s: %s", folder, g_strerror(errno));
    else if (text_file_replace(path, content, error))
        return g_steal_pointer(&path);
    return NULL;
}

char *host_read_pack(const char *name, GError **error, void *data) {
    (void)data;
    g_autoptr(GTree) packs = list_packs(true);
    const char *path = g_tree_lookup(packs, name);
    if (path)
        return text_file_read(path, error);
    g_auto(GStrv) names = names_of(packs);
    g_autofree char *known = g_strjoinv(", ", names);
    fail(error, "there is no pack '%s'; the packs are: %s", name, known);
    return NULL;
}

// A bare name that is no file in the working directory may be a shipped map's.
static char *find_map(const char *name) {
    g_autofree char *folder = shipped_path("maps");
    g_autofree char *shipped =
        g_strconcat(folder, "/", name, strchr(name, '.') ? "" : ".hmm", NULL);
    const bool is_shipped = !strchr(name, '/') && !g_file_test(name, G_FILE_TEST_IS_REGULAR) &&
                            g_file_test(shipped, G_FILE_TEST_IS_REGULAR);
    return g_strdup(is_shipped ? shipped : name);
}

Map *host_read_map(const char *name, GError **error, void *data) {
    (void)data;
    g_autofree char *path = find_map(name);
    g_autoptr(GString) bytes = g_string_new(NULL);
    if (!read_up_to_limit(path, bytes, error))
        return NULL;
    const MapFormat *format = map_format_of(path, error);
    Map *map = format ? format->read(bytes->str, bytes->len, NULL, error) : NULL;
    if (!map)
        g_prefix_error(error, "%s: ", path);
    return map;
}

char *host_read_file(const char *path, GError **error, void *data) {
    (void)data;
    return text_file_read(path, error);
}
