#include "wend/app/shipped.h"

#include <glib.h>

#include "build_config.h"

char *shipped_path(const char *relative) {
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    if (!program)
        return g_build_filename(INSTALLED_DATA, relative, NULL);
    // Paths are taken from the program's own place, so a checkout or a prefix can be moved.
    g_autofree char *folder = g_path_get_dirname(program);
    g_autofree char *build_file = g_build_filename(folder, "build.ninja", NULL);
    const char *data =
        g_file_test(build_file, G_FILE_TEST_EXISTS) ? SOURCE_FROM_BUILD : DATA_FROM_BIN;
    g_autofree char *root = g_canonicalize_filename(data, folder);
    return g_build_filename(root, relative, NULL);
}
