// Finds which of many literals a text holds, and so who is waiting for them.
//
// Each literal is filed under a key: eight of its bytes, or up to four if it is short. The text is
// tried against a bit filter of the keys, and the rare hit is compared in full:
//
//     window -> filter bit -> bucket of literals -> each one's watchers
//
// Bytes are folded so that ASCII case is ignored. That confuses a few other bytes too, so the index
// may report a literal that is absent, but never misses one.
#pragma once

#include <glib.h>

typedef struct LiteralIndex LiteralIndex;

LiteralIndex *literal_index_new(void);
// Every watcher must have been removed.
void literal_index_free(LiteralIndex *index);

// `text` is not empty. A watcher is removed as often as it was added.
void literal_index_add(LiteralIndex *index, const char *text, void *watcher);
void literal_index_remove(LiteralIndex *index, const char *text, void *watcher);
// Short literals, and ones that many already watch, tell less about a line. A LiteralCost.
unsigned literal_index_cost(const char *text, const void *index);

// Appends the watchers of each literal in the text: one with several may come more than once.
void literal_index_search(LiteralIndex *index, const char *text, size_t length, GPtrArray *found);
