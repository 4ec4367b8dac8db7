#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "actions.h"
#include "progress.h"
#include "wend/base/error.h"
#include "wend/map/foreign.h"
#include "wend/map/svg.h"
#include "wend/store/store.h"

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

bool is_picture_name(const char *path) {
    return g_ascii_strcasecmp(strrchr(path, '.') ?: "", ".svg") == 0;
}

bool action_export(const MapArguments *arguments, GError **error) {
    const char *database = arguments->files[0], *file = arguments->files[1];
    const MapFormat *format = map_format_of(file, NULL);
    if (!(format && format->write) && !is_picture_name(file))
        return fail(error, "%s: an export's name must end in .hmm, .hmz, .map, .tin or .svg", file);
    g_autoptr(Progress) progress = progress_new();
    g_autoptr(Map) map = store_load(database, error);
    if (!map)
        return false;
    progress_stage(progress, "Writing", NULL, 0);
    uint32_t drawn = 0;
    g_autoptr(GBytes) bytes = format ? format->write(map, arguments->charset, error)
                                     : svg_write(map, arguments->area, &drawn, error);
    if (!bytes || !replace_file(file, database, bytes, error))
        return false;
    g_clear_pointer(&progress, progress_free);
    g_autofree char *contents = format ? describe_contents(map)
                                       : g_strdup_printf("%u room%s", drawn, drawn == 1 ? "" : "s");
    print_line("Exported %s to %s.", contents, file);
    if (format && format->write == tintin_write)
        print_count("Exits and shortcuts left out, which TinTin++ could not take",
                    tintin_left_out(map), "");
    return true;
}
