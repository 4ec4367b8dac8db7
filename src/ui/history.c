#include "history.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "wend/base/bom.h"
#include "wend/base/error.h"

struct History {
    GPtrArray *lines;
    char *path; // or NULL
};

History *history_new(void) {
    History *history = g_new0(History, 1);
    history->lines = g_ptr_array_new_with_free_func(g_free);
    return history;
}

void history_free(History *history) {
    g_ptr_array_unref(history->lines);
    g_free(history->path);
    g_free(history);
}

int history_count(const History *history) {
    return (int)history->lines->len;
}

const char *history_line(const History *history, int index) {
    return history->lines->pdata[index];
}

static void forget_oldest(History *history) {
    if (history->lines->len > HISTORY_LINES)
        g_ptr_array_remove_range(history->lines, 0, history->lines->len - HISTORY_LINES);
}

bool history_open(History *history, const char *path, GError **error) {
    g_autofree char *text = NULL;
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_get_contents(path, &text, NULL, error))
        return false;
    char *rest = text ? text + bom_size(text, strlen(text)) : NULL;
    for (const char *line; (line = strsep(&rest, "\r\n"));) {
        if (*line && g_utf8_validate(line, -1, NULL))
            g_ptr_array_add(history->lines, g_strdup(line));
    }
    forget_oldest(history);
    g_free(history->path);
    history->path = g_strdup(path);
    return true;
}

static bool fail_on(const char *path, GError **error) {
    return fail(error, "cannot write %s: %s", path, g_strerror(errno));
}

static bool drop_older_half(const char *path, GError **error) {
    g_autofree char *text = NULL;
    size_t length;
    if (!g_file_get_contents(path, &text, &length, error))
        return false;
    const char *cut = strchrnul(text + length - MIN(length, HISTORY_FILE_BYTES / 2), '\n');
    return g_file_set_contents_full(path, cut + (*cut != '\0'), -1, G_FILE_SET_CONTENTS_CONSISTENT,
                                    0600, error);
}

// Another process may replace the file while this one waits for its lock.
static int open_locked(const char *path, struct stat *status) {
    for (;;) {
        const int file = open(path, O_RDWR | O_APPEND | O_CREAT | O_CLOEXEC, 0600);
        if (file < 0)
            return -1;
        if (flock(file, LOCK_EX) != 0 || fstat(file, status) != 0) {
            close(file);
            return -1;
        }
        struct stat named;
        if (stat(path, &named) == 0 && named.st_ino == status->st_ino)
            return file;
        close(file);
    }
}

static bool store(const char *path, const char *line, GError **error) {
    g_autofree char *folder = g_path_get_dirname(path);
    struct stat status;
    const int file = g_mkdir_with_parents(folder, 0700) == 0 ? open_locked(path, &status) : -1;
    if (file < 0)
        return fail_on(path, error);
    char last;
    const bool unended = pread(file, &last, 1, status.st_size - 1) == 1 && last != '\n';
    g_autofree char *entry = g_strconcat(unended ? "\n" : "", line, "\n", NULL);
    const ssize_t length = (ssize_t)strlen(entry);
    bool stored = write(file, entry, (size_t)length) == length || fail_on(path, error);
    if (stored && status.st_size + length > HISTORY_FILE_BYTES)
        stored = drop_older_half(path, error);
    close(file);
    return stored;
}

bool history_add(History *history, const char *line, GError **error) {
    const int count = history_count(history);
    if (!*line || *line == ' ' ||
        (count > 0 && g_str_equal(history_line(history, count - 1), line)))
        return true;
    g_ptr_array_add(history->lines, g_strdup(line));
    forget_oldest(history);
    if (!history->path || strchr(line, '\n') || strlen(line) > HISTORY_LINE_BYTES ||
        store(history->path, line, error))
        return true;
    g_clear_pointer(&history->path, g_free);
    return false;
}
