#include "wend/store/variables.h"

#include "database.h"
#include "writer.h"

enum {
    GATHER_MS = 200,
    RETRY_MS = 3000
};

// A "book" leads from a world's name to its variables. In a book of changes, NULL is a removal.
struct WorldVariables {
    char *path;
    void (*failed)(const char *message, void *data);
    void *data;
    GHashTable *known, *changed;
    guint timer;
    bool failing;
    GThreadPool *thread;
    // The thread's, from when it is given `writing` until it sets `written`.
    GHashTable *writing;
    GError *failure;
    int written;
};

static GHashTable *book_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                 (GDestroyNotify)g_hash_table_unref);
}

static GHashTable *page_of(GHashTable *book, const char *world) {
    GHashTable *page = g_hash_table_lookup(book, world);
    if (!page) {
        page = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
        g_hash_table_insert(book, g_strdup(world), page);
    }
    return page;
}

static bool read_page(const char *path, const char *world, GHashTable *page, GError **error) {
    g_autoptr(sqlite3) db = database_open(path, 0, error);
    g_autoptr(sqlite3_stmt) query = NULL;
    if (!db || !database_prepare(db,
                                 "SELECT key, value FROM world_variable "
                                 "WHERE world = ? AND value IS NOT NULL",
                                 &query, error))
        return false;
    sqlite3_bind_text(query, 1, world, -1, SQLITE_STATIC);
    int step;
    while ((step = sqlite3_step(query)) == SQLITE_ROW)
        g_hash_table_insert(page, g_strdup((const char *)sqlite3_column_text(query, 0)),
                            g_strdup((const char *)sqlite3_column_text(query, 1)));
    return step == SQLITE_DONE || database_fail(db, error);
}

static bool write_book(const char *path, GHashTable *book, GError **error) {
    g_autoptr(sqlite3) db = database_open(path, OPEN_TO_WRITE, error);
    g_autoptr(sqlite3_stmt) put = NULL, drop = NULL;
    if (!db || !database_begin_writing(db, error) ||
        !database_prepare(db, "REPLACE INTO world_variable VALUES (?, ?, ?)", &put, error) ||
        !database_prepare(db, "DELETE FROM world_variable WHERE world = ? AND key = ?", &drop,
                          error))
        return false;
    GHashTableIter worlds, names;
    void *world, *page, *name, *value;
    for (g_hash_table_iter_init(&worlds, book); g_hash_table_iter_next(&worlds, &world, &page);) {
        for (g_hash_table_iter_init(&names, page); g_hash_table_iter_next(&names, &name, &value);) {
            sqlite3_stmt *statement = value ? put : drop;
            sqlite3_bind_text(statement, 1, world, -1, SQLITE_STATIC);
            sqlite3_bind_text(statement, 2, name, -1, SQLITE_STATIC);
            if (value)
                sqlite3_bind_text(statement, 3, value, -1, SQLITE_STATIC);
            if (sqlite3_step(statement) != SQLITE_DONE)
                return database_fail(db, error);
            sqlite3_reset(statement);
        }
    }
    return database_commit(db, error);
}

static void write_in_thread(void *book, void *data) {
    WorldVariables *variables = data;
    write_book(variables->path, book, &variables->failure);
    g_atomic_int_set(&variables->written, true);
}

static void note_change(WorldVariables *variables, const char *world, const char *name) {
    const char *value = g_hash_table_lookup(page_of(variables->known, world), name);
    g_hash_table_insert(page_of(variables->changed, world), g_strdup(name), g_strdup(value));
}

// Returns the failure of the write that has ended, whose changes are then due again.
static GError *take_back(WorldVariables *variables) {
    g_autoptr(GHashTable) book = g_steal_pointer(&variables->writing);
    if (!variables->failure)
        return NULL;
    GHashTableIter worlds, names;
    void *world, *page, *name;
    for (g_hash_table_iter_init(&worlds, book); g_hash_table_iter_next(&worlds, &world, &page);)
        for (g_hash_table_iter_init(&names, page); g_hash_table_iter_next(&names, &name, NULL);)
            note_change(variables, world, name);
    return g_steal_pointer(&variables->failure);
}

static gboolean on_timer(void *data) {
    WorldVariables *variables = data;
    if (variables->writing && !g_atomic_int_get(&variables->written))
        return G_SOURCE_CONTINUE;
    const bool was_failing = variables->failing;
    g_autoptr(GError) failure = NULL;
    if (variables->writing)
        variables->failing = (failure = take_back(variables)) != NULL;
    variables->timer = 0;
    if (g_hash_table_size(variables->changed) == 0)
        return G_SOURCE_REMOVE;
    variables->timer = g_timeout_add(failure ? RETRY_MS : GATHER_MS, on_timer, variables);
    if (!failure) {
        variables->writing = variables->changed;
        variables->changed = book_new();
        variables->written = false;
        if (!variables->thread)
            variables->thread = writer_thread_new(write_in_thread, variables);
        g_thread_pool_push(variables->thread, variables->writing, NULL);
    } else if (!was_failing) {
        g_prefix_error(&failure, "variables are not being saved: %s: ", variables->path);
        variables->failed(failure->message, variables->data);
    }
    return G_SOURCE_REMOVE;
}

WorldVariables *world_variables_new(const char *path,
                                    void (*failed)(const char *message, void *data), void *data) {
    const WorldVariables variables = {.path = g_strdup(path),
                                      .failed = failed,
                                      .data = data,
                                      .known = book_new(),
                                      .changed = book_new()};
    return g_memdup2(&variables, sizeof variables);
}

GHashTable *world_variables_of(WorldVariables *variables, const char *world, GError **error) {
    const bool is_read = !variables->path || g_hash_table_contains(variables->known, world);
    GHashTable *page = page_of(variables->known, world);
    if (is_read || read_page(variables->path, world, page, error))
        return page;
    g_hash_table_remove(variables->known, world);
    g_prefix_error(error, "cannot read the variables: %s: ", variables->path);
    return NULL;
}

void world_variables_set(WorldVariables *variables, const char *world, const char *name,
                         const char *value) {
    GHashTable *page = page_of(variables->known, world);
    if (value)
        g_hash_table_insert(page, g_strdup(name), g_strdup(value));
    else if (!g_hash_table_remove(page, name))
        return;
    if (!variables->path)
        return;
    note_change(variables, world, name);
    if (!variables->timer)
        variables->timer = g_timeout_add(GATHER_MS, on_timer, variables);
}

bool world_variables_close(WorldVariables *variables, GError **error) {
    g_clear_handle_id(&variables->timer, g_source_remove);
    if (variables->thread)
        g_thread_pool_free(variables->thread, false, true);
    GError *earlier = take_back(variables);
    g_clear_error(&earlier);
    const bool saved = g_hash_table_size(variables->changed) == 0 ||
                       write_book(variables->path, variables->changed, error);
    if (!saved)
        g_prefix_error(error, "variables were not saved: %s: ", variables->path);
    g_hash_table_unref(variables->known);
    g_hash_table_unref(variables->changed);
    g_free(variables->path);
    g_free(variables);
    return saved;
}
