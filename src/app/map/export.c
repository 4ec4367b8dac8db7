#include <string.h>
#include <sys/stat.h>

#include "../files.h"
#include "actions.h"
#include "progress.h"
#include "wend/base/error.h"
#include "wend/map/foreign.h"
#include "wend/map/grid.h"
#include "wend/map/svg.h"
#include "wend/store/store.h"

static bool check_not_the_map(const char *path, const char *database, GError **error) {
    struct stat old, source;
    return stat(path, &old) != 0 || stat(database, &source) != 0 || source.st_dev != old.st_dev ||
           source.st_ino != old.st_ino ||
           fail(error, "%s: this is the map itself; export to another file", path);
}

static void name_grids_left_out(const Map *map) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    map_grid_names(map, names);
    for (guint i = 0; i < names->len; i++)
        print_line("Grid %s is NOT in it: the format holds no grids. #grid save writes one.",
                   (const char *)names->pdata[i]);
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
    const Map *map = until_exit(store_load(database, error));
    if (!map)
        return false;
    progress_stage(progress, "Writing", NULL, 0);
    uint32_t drawn = 0;
    g_autoptr(GBytes) bytes = format && format->write
                                  ? format->write(map, arguments->charset, error)
                                  : svg_write(map, arguments->area, &drawn, error);
    if (!bytes || !check_not_the_map(file, database, error) || !file_replace(file, bytes, error))
        return false;
    g_clear_pointer(&progress, progress_free);
    g_autofree char *contents = format ? describe_contents(map)
                                       : g_strdup_printf("%u room%s", drawn, drawn == 1 ? "" : "s");
    print_line("Exported %s to %s.", contents, file);
    name_grids_left_out(map);
    if (format && format->write == tintin_write)
        print_count("Exits and shortcuts left out, which TinTin++ could not take",
                    tintin_left_out(map), "");
    return true;
}
