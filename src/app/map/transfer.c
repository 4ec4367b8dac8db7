// Import and export.
#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "actions.h"
#include "wend/base/error.h"
#include "wend/store/store.h"

static const MapFormat *format_of(const char *path, GError **error) {
    const MapFormat *format = map_format_of(path, error);
    if (!format)
        g_prefix_error(error, "%s: ", path);
    return format;
}

static bool read_file(const char *path, char **bytes, size_t *size, GError **error) {
    struct stat status;
    if (stat(path, &status) != 0)
        return fail(error, "%s: %s", path, g_strerror(errno));
    if (!S_ISREG(status.st_mode))
        return fail(error, "%s: not an ordinary file", path);
    if ((size_t)status.st_size > MAP_FILE_LIMIT)
        return fail(error, "%s: a map file may hold at most %zu MiB", path, MAP_FILE_LIMIT >> 20);
    return g_file_get_contents(path, bytes, size, error);
}

static Map *read_map(const char *path, ReadReport *report, GError **error) {
    const MapFormat *format = format_of(path, error);
    g_autofree char *bytes = NULL;
    size_t size = 0;
    if (!format || !read_file(path, &bytes, &size, error))
        return NULL;
    Map *map = format->read(bytes, size, report, error);
    if (!map)
        g_prefix_error(error, "%s: ", path);
    return map;
}

bool action_import(const MapArguments *arguments, GError **error) {
    const char *file = arguments->files[0], *database = arguments->files[1];
    ReadReport report = {0};
    g_autoptr(Map) map = read_map(file, &report, error);
    if (!map || !store_import(database, map, error))
        return false;
    g_autofree char *contents = describe_contents(map);
    print_line("Imported %s into %s.", contents, database);
    if (report.skipped)
        print_line("Skipped unknown records or extra fields: %u, first on line %u.", report.skipped,
                   report.first_skipped_line);
    return true;
}

// A file that is there keeps its permissions and the links to it; a new one is private.
static bool replace_file(const char *path, const char *database, GBytes *bytes, GError **error) {
    struct stat old = {.st_mode = 0600}, source;
    if (stat(path, &old) == 0) {
        if (!S_ISREG(old.st_mode))
            return fail(error, "%s: not an ordinary file", path);
        if (stat(database, &source) == 0 && source.st_dev == old.st_dev &&
            source.st_ino == old.st_ino)
            return fail(error, "%s: this is the map itself; export to another file", path);
    }
    g_autofree char *real = realpath(path, NULL);
    return g_file_set_contents_full(real ? real : path, g_bytes_get_data(bytes, NULL),
                                    (gssize)g_bytes_get_size(bytes),
                                    G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE,
                                    (int)(old.st_mode & 0777), error);
}

bool action_export(const MapArguments *arguments, GError **error) {
    const char *database = arguments->files[0], *file = arguments->files[1];
    const MapFormat *format = format_of(file, error);
    if (format && !format->write)
        return fail(error, "%s: wend reads this format but does not write it", file);
    g_autoptr(Map) map = format ? store_load(database, error) : NULL;
    g_autoptr(GBytes) bytes = map ? format->write(map, arguments->charset, error) : NULL;
    if (!bytes || !replace_file(file, database, bytes, error))
        return false;
    g_autofree char *contents = describe_contents(map);
    print_line("Exported %s to %s.", contents, file);
    return true;
}
