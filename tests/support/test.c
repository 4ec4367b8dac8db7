#include "test.h"

typedef struct {
    const char *path;
    GTestFunc run;
} Case;

// Constructors run before g_test_init may be called, so the cases wait here.
static GArray *cases;

void test_register(const char *path, GTestFunc run) {
    if (!cases)
        cases = g_array_new(FALSE, FALSE, sizeof(Case));
    const Case added = {path, run};
    g_array_append_val(cases, added);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    for (guint i = 0; i < cases->len; i++)
        g_test_add_func(g_array_index(cases, Case, i).path, g_array_index(cases, Case, i).run);
    return g_test_run();
}
