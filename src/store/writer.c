#include "writer.h"

#include <signal.h>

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
        if (!tables_write(tables, row, error) || !tables_log_change(tables, row, error))
            return false;
    return true;
}

static bool transact(Writer *writer, Exchange *exchange, GError **error) {
    Tables *tables = writer->tables;
    sqlite3 *db = tables_database(tables);
    bool writing = g_hash_table_size(exchange->outgoing) > 0;
    int64_t last = 0;
    if (!(writing ? database_begin_writing(db, error) : database_run(db, "BEGIN", error)) ||
        !tables_read_changes(tables, writer->seen, collect, exchange->incoming, error) ||
        !write_rows(tables, exchange->outgoing, error) ||
        !tables_last_change(tables, &last, error) ||
        !(writing ? database_commit(db, error) : database_run(db, "COMMIT", error)))
        return false;
    writer->seen = last;
    return true;
}

// A read-only connection stays so, and blind to others, even when the file is no longer.
static void drop_if_read_only(Writer *writer) {
    if (sqlite3_db_readonly(tables_database(writer->tables), "main"))
        g_clear_pointer(&writer->tables, tables_close);
}

static void run_exchange(void *task, void *data) {
    Writer *writer = data;
    Exchange *exchange = task;
    unsigned flags = g_hash_table_size(exchange->outgoing) ? OPEN_TO_WRITE : 0;
    if (!writer->tables)
        writer->tables = tables_open(writer->path, flags, &exchange->error);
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

Writer *writer_new(Tables *tables, int64_t seen) {
    Writer *writer = g_new(Writer, 1);
    *writer = (Writer){
        .done = g_async_queue_new(),
        .path = g_strdup(sqlite3_db_filename(tables_database(tables), "main")),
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
