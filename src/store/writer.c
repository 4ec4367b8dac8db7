#include "writer.h"

#include <signal.h>

#include "repair.h"

struct Writer {
    GThreadPool *thread;
    GAsyncQueue *done;
    // The rest is the thread's.
    char *path;
    Tables *tables; // NULL if it must be opened again
    int64_t seen;
    bool flushed;
};

static bool collect(const Row *row, void *rows, GError **error G_GNUC_UNUSED) {
    g_ptr_array_add(rows, row_copy(row));
    return true;
}

static bool write_rows(Tables *tables, GHashTable *rows, GError **error) {
    GHashTableIter each;
    g_hash_table_iter_init(&each, rows);
    for (void *row; g_hash_table_iter_next(&each, &row, NULL);)
        if (!write_logged_row(row, tables, error))
            return false;
    return true;
}

static bool read_news(const Writer *writer, GPtrArray *rows, GError **error) {
    return writer->seen == NOTHING_SEEN
               ? tables_read_all(writer->tables, collect, rows, error)
               : tables_read_changes(writer->tables, writer->seen, collect, rows, error);
}

static bool transact(Writer *writer, Exchange *exchange, GError **error) {
    Tables *tables = writer->tables;
    sqlite3 *db = tables_database(tables);
    bool writing = g_hash_table_size(exchange->outgoing) > 0;
    int64_t last = 0;
    if (!(writing ? database_begin_writing(db, error) : database_run(db, "BEGIN", error)) ||
        !read_news(writer, exchange->incoming, error) ||
        !write_rows(tables, exchange->outgoing, error) ||
        !tables_last_change(tables, &last, error) ||
        !(writing ? database_commit(db, error) : database_run(db, "COMMIT", error)))
        return false;
    writer->seen = last;
    return true;
}

// A read-only connection stays so, and blind to others, even when the file is no longer.
static void drop_if_read_only(Writer *writer) {
    if (writer->tables && sqlite3_db_readonly(tables_database(writer->tables), "main"))
        g_clear_pointer(&writer->tables, tables_close);
}

static Tables *reopen(const Writer *writer, unsigned flags, GError **error) {
    bool created;
    if (writer->seen != NOTHING_SEEN)
        return tables_open(writer->path, flags, error);
    return database_touch(writer->path, &created, error)
               ? tables_open(writer->path, flags | OPEN_ADOPTING, error)
               : NULL;
}

static void attempt(Writer *writer, Exchange *exchange) {
    unsigned flags = g_hash_table_size(exchange->outgoing) ? OPEN_TO_WRITE : 0;
    // Another process has repaired it.
    if (writer->tables && database_has_moved(tables_database(writer->tables)) &&
        g_file_test(writer->path, G_FILE_TEST_EXISTS))
        g_clear_pointer(&writer->tables, tables_close);
    if (!writer->tables)
        writer->tables = reopen(writer, flags, &exchange->error);
    if (writer->tables && !writer->flushed) {
        database_flush(tables_database(writer->tables));
        writer->flushed = true;
    }
    if (writer->tables && transact(writer, exchange, &exchange->error)) {
        drop_if_read_only(writer);
    } else {
        g_ptr_array_set_size(exchange->incoming, 0);
        g_clear_pointer(&writer->tables, tables_close);
    }
}

static void repair_and_retry(Writer *writer, Exchange *exchange) {
    g_autoptr(GError) damage = g_steal_pointer(&exchange->error);
    if (repair(writer->path, damage, &exchange->repaired, &exchange->error))
        attempt(writer, exchange);
}

static void run_exchange(void *task, void *data) {
    Exchange *exchange = task;
    Writer *writer = data;
    attempt(writer, exchange);
    if (exchange->error && exchange->error->code == FAULT_DAMAGE)
        repair_and_retry(writer, exchange);
    GMainContext *waiter = exchange->waiter;
    g_async_queue_push(writer->done, exchange);
    if (waiter)
        g_main_context_wakeup(waiter);
}

GThreadPool *writer_thread_new(GFunc run, void *data) {
    // The thread inherits the mask: signals are for the main thread, which owns the terminal.
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    GThreadPool *thread = g_thread_pool_new(run, data, 1, true, NULL);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return thread;
}

Writer *writer_new(const char *path, Tables *tables, int64_t seen) {
    Writer *writer = g_new(Writer, 1);
    *writer = (Writer){
        .done = g_async_queue_new(),
        .path = g_strdup(path),
        .tables = tables,
        .seen = seen,
    };
    drop_if_read_only(writer);
    writer->thread = writer_thread_new(run_exchange, writer);
    return writer;
}

void writer_free(Writer *writer) {
    g_thread_pool_free(writer->thread, false, true);
    g_clear_pointer(&writer->tables, tables_close);
    g_async_queue_unref(writer->done);
    g_free(writer->path);
    g_free(writer);
}

void writer_start(Writer *writer, Exchange *exchange) {
    g_thread_pool_push(writer->thread, exchange, NULL);
}

bool writer_is_done(Writer *writer) {
    return g_async_queue_length(writer->done) > 0;
}

void writer_finish(Writer *writer) {
    g_async_queue_pop(writer->done);
}
