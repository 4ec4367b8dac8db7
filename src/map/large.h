// Arrays with an item for each room, which a search reads all over.
#pragma once

#include <stddef.h>

// As g_new0, on huge pages where the array is large and the system has them.
#define large_new(type, count) ((type *)large_alloc(count, sizeof(type)))
void *large_alloc(size_t count, size_t item_size);
