#include "large.h"

#include <glib.h>
#include <stdint.h>
#include <sys/mman.h>

enum {
    HUGE_PAGE = 2 << 20
};

// With small pages, nearly every room of a search's frontier costs a walk of the page table.
void *large_alloc(size_t count, size_t item_size) {
    char *items = g_malloc0_n(count, item_size);
#ifdef MADV_HUGEPAGE
    size_t size = count * item_size, skipped = -(uintptr_t)items % HUGE_PAGE;
    if (size >= skipped + HUGE_PAGE)
        madvise(items + skipped, (size - skipped) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
#endif
    return items;
}
