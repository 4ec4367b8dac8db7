#include "kept_store.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

#include "files.h"
#include "wend/session/kept.h"

enum {
    SAVE_MILLISECONDS = 200 // so that a pasted screenful of definitions is one write
};

struct KeptStore {
    Session *session;
    char *path;
    void (*reported)(void *data);
    void *data;
    guint timer;
    bool writable, unsaved, failing;
};

static char *read_or_empty(const char *path, GError **error) {
    return g_file_test(path, G_FILE_TEST_EXISTS) ? text_file_read(path, error) : g_strdup("");
}

static bool merge_into_file(const KeptStore *store, GError **error) {
    g_autofree char *before = read_or_empty(store->path, error);
    g_autofree char *after =
        before ? session_merge_kept(store->session, store->path, before, error) : NULL;
    if (!after)
        return false;
    return g_str_equal(before, after) || text_file_replace(store->path, after, error);
}

// The lock is the folder's, as the file is replaced by each write.
static bool merge_under_lock(const KeptStore *store, GError **error) {
    g_autofree char *folder = g_path_get_dirname(store->path);
    const int lock = open(folder, O_RDONLY | O_CLOEXEC);
    if (lock < 0)
        return fail(error, "cannot open %s: %s", folder, g_strerror(errno));
    flock(lock, LOCK_EX);
    const bool merged = merge_into_file(store, error);
    close(lock);
    return merged;
}

bool kept_store_save(KeptStore *store, GError **error) {
    g_clear_handle_id(&store->timer, g_source_remove);
    if (!store->writable || !store->unsaved)
        return true;
    if (!merge_under_lock(store, error)) {
        g_prefix_error(error, "your definitions are not saved: ");
        return false;
    }
    session_kept_saved(store->session);
    store->unsaved = false;
    return true;
}

static gboolean on_due(void *data) {
    KeptStore *store = data;
    g_autoptr(GError) error = NULL;
    const bool was_failing = store->failing;
    store->failing = !kept_store_save(store, &error);
    if (store->failing && !was_failing) {
        session_error(store->session, "%s; wend tries again at the next change and when you leave",
                      error->message);
        store->reported(store->data);
    }
    return G_SOURCE_REMOVE;
}

static void on_changed(void *data) {
    KeptStore *store = data;
    store->unsaved = true;
    if (!store->timer)
        store->timer = g_timeout_add(SAVE_MILLISECONDS, on_due, store);
}

KeptStore *kept_store_open(Session *session, const char *path, void (*reported)(void *data),
                           void *data, GError **error) {
    g_autofree char *text = read_or_empty(path, error);
    if (!text || !session_restore(session, path, text, error))
        return NULL;
    KeptStore *store = g_new(KeptStore, 1);
    *store =
        (KeptStore){.session = session, .path = g_strdup(path), .reported = reported, .data = data};
    session_keep(session, on_changed, store);
    return store;
}

void kept_store_allow_writing(KeptStore *store) {
    store->writable = true;
    if (store->unsaved)
        on_changed(store);
}

void kept_store_free(KeptStore *store) {
    g_clear_handle_id(&store->timer, g_source_remove);
    g_free(store->path);
    g_free(store);
}
