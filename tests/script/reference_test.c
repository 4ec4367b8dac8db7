// `./run docs` rewrites the two generated files.
#include "../support/test.h"
#include "wend/script/reference.h"

#include <string.h>

static void check_current(const char *name, char *(*generate)(void)) {
    g_autofree char *path = g_build_filename(g_getenv("WEND_SOURCE"), name, NULL);
    g_autofree char *wanted = generate(), *found = NULL;
    if (g_getenv("WEND_REGENERATE"))
        g_assert_true(g_file_set_contents(path, wanted, -1, NULL));
    if (!g_file_get_contents(path, &found, NULL, NULL) || strcmp(found, wanted) != 0)
        g_test_fail_printf("%s is out of date: ./run docs rewrites it", name);
}

TEST(reference, annotations_are_current) {
    check_current("triggers/lua/wend.lua", lua_annotations);
}

TEST(reference, page_is_current) {
    check_current("docs/lua-reference.md", lua_reference_page);
}
