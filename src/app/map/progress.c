#include "progress.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    BAR_WIDTH = 24,
    SWING_WIDTH = 4,
    FIRST_DELAY = 250 * G_TIME_SPAN_MILLISECOND,
    FRAME_DELAY = 80 * G_TIME_SPAN_MILLISECOND,
};

struct Progress {
    GThread *painter; // NULL without a terminal
    GMutex lock;
    GCond ended;
    bool is_over;
    const char *label;
    const size_t *done;
    size_t total;
};

static void paint(const Progress *progress, int frame) {
    const int room = BAR_WIDTH - SWING_WIDTH;
    int from = abs(frame % (2 * room) - room), to = from + SWING_WIDTH;
    char bar[BAR_WIDTH + 1] = "", percent[8] = "";
    if (progress->done && progress->total) {
        const size_t done = __atomic_load_n(progress->done, __ATOMIC_RELAXED);
        const int share = (int)MIN(100 * done / progress->total, 100);
        from = 0;
        to = BAR_WIDTH * share / 100;
        g_snprintf(percent, sizeof percent, " %d%%", share);
    }
    for (int i = 0; i < BAR_WIDTH; i++)
        bar[i] = i >= from && i < to ? '#' : '.';
    fprintf(stderr, "\r%-8s [%s]%s\033[K", progress->label, bar, percent);
}

static void *keep_painting(void *data) {
    Progress *progress = data;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&progress->lock);
    int frames = 0;
    while (!progress->is_over) {
        const gint64 due = g_get_monotonic_time() + (frames ? FRAME_DELAY : FIRST_DELAY);
        if (!g_cond_wait_until(&progress->ended, &progress->lock, due))
            paint(progress, frames++);
    }
    if (frames)
        fputs("\r\033[K", stderr);
    return NULL;
}

Progress *progress_new(void) {
    Progress *progress = g_new0(Progress, 1);
    progress->label = "Reading";
    g_mutex_init(&progress->lock);
    g_cond_init(&progress->ended);
    if (isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0)
        progress->painter = g_thread_try_new("progress", keep_painting, progress, NULL);
    return progress;
}

void progress_stage(Progress *progress, const char *label, const size_t *done, size_t total) {
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&progress->lock);
    progress->label = label;
    progress->done = done;
    progress->total = total;
}

void progress_free(Progress *progress) {
    g_mutex_lock(&progress->lock);
    progress->is_over = true;
    g_cond_signal(&progress->ended);
    g_mutex_unlock(&progress->lock);
    if (progress->painter)
        g_thread_join(progress->painter);
    g_cond_clear(&progress->ended);
    g_mutex_clear(&progress->lock);
    g_free(progress);
}
