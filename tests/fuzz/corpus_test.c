// Replays every seed and every case that once failed.
#include "targets.h"

static void replay(const void *data) {
    const char *path = data;
    g_autofree char *folder = g_path_get_dirname(path), *target = g_path_get_basename(folder);
    g_autofree char *contents = NULL;
    size_t size;
    g_assert_true(g_file_get_contents(path, &contents, &size, NULL));
    g_autofree char *unterminated = g_memdup2(contents, size);
    fuzz((Input){target, unterminated, size});
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_autofree char *corpus = g_build_filename(g_getenv("WEND_SOURCE"), "tests/fuzz/corpus", NULL);
    g_autoptr(GDir) targets = g_dir_open(corpus, 0, NULL);
    for (const char *target; (target = g_dir_read_name(targets));) {
        g_autofree char *folder = g_build_filename(corpus, target, NULL);
        g_autoptr(GDir) cases = g_dir_open(folder, 0, NULL);
        for (const char *name; (name = g_dir_read_name(cases));) {
            g_autofree char *test = g_strdup_printf("/%s/%s", target, name);
            g_test_add_data_func_full(test, g_build_filename(folder, name, NULL), replay, g_free);
        }
    }
    return g_test_run();
}
