#include "../../src/ui/history.h"
#include "../support/test.h"

#include <glib/gstdio.h>
#include <sys/wait.h>

static History *opened(const char *path) {
    History *history = history_new();
    g_assert_true(history_open(history, path, NULL));
    return history;
}

static char *new_path(void) {
    g_autofree char *folder = g_dir_make_tmp("wend-XXXXXX", NULL);
    return g_build_filename(folder, "history", NULL);
}

static void remove_path(const char *path) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_assert_cmpint(g_remove(path) + g_rmdir(folder), ==, 0);
}

TEST(history, reads_a_file_as_an_editor_saves_it) {
    g_autofree char *path = new_path();
    g_file_set_contents(path, "\uFEFFlook\r\n\r\n\xff\r\n看", -1, NULL);
    g_autoptr(History) first = opened(path);
    const char *const lines[] = {"看", " private", "ada\nhunter2", "north"};
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++)
        g_assert_true(history_add(first, lines[i], NULL));
    g_autoptr(History) second = opened(path);
    g_assert_cmpint(history_count(second), ==, 3);
    g_assert_cmpstr(history_line(second, 0), ==, "look");
    g_assert_cmpstr(history_line(second, 1), ==, "看");
    g_assert_cmpstr(history_line(second, 2), ==, "north");
    remove_path(path);
}

static void add_many(const char *path, int writer) {
    g_autoptr(History) history = opened(path);
    for (int i = 0; i < 1000; i++) {
        g_autofree char *line = g_strdup_printf("%d%0300d", writer, i);
        g_assert_true(history_add(history, line, NULL));
    }
}

TEST(history, two_processes_lose_only_the_oldest_lines) {
    g_autofree char *path = new_path();
    const pid_t child = fork();
    add_many(path, child == 0);
    if (child == 0)
        _exit(0);
    int outcome;
    waitpid(child, &outcome, 0);
    g_assert_cmpint(outcome, ==, 0);

    GStatBuf status;
    g_stat(path, &status);
    g_assert_cmpint(status.st_mode & 0777, ==, 0600);
    g_assert_cmpint(status.st_size, <=, HISTORY_FILE_BYTES);
    g_autoptr(History) history = opened(path);
    g_assert_cmpint(history_count(history), >, 400);
    int expected[] = {999, 999};
    for (int i = history_count(history) - 1; i >= 0; i--) {
        const char *line = history_line(history, i);
        g_assert_cmpint(g_ascii_strtoll(line + 1, NULL, 10), ==, expected[*line - '0']--);
    }
    remove_path(path);
}

TEST(history, goes_on_after_one_error_when_it_cannot_write) {
    g_autoptr(History) history = opened("/dev/null/history");
    g_assert_false(history_add(history, "look", NULL));
    g_assert_true(history_add(history, "north", NULL));
    g_assert_cmpint(history_count(history), ==, 2);
}
