#include "index.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum {
    WINDOW = 4,
    STRETCH = 64,
    PAIRS = 1 << 16,
    FOLD_BIT = 0x20, // also keeps every folded byte from being 0, so a key shows its own width
    FILTER_BITS_PER_LITERAL = 128,
    FILTER_ORDER_MIN = 12, // the filter has 2^order bits
    FILTER_ORDER_MAX = 24,
};

typedef struct Literal {
    struct Literal *next; // with the same key
    GPtrArray *watchers;
    uint64_t last_found; // in which search
    uint32_t key;
    size_t key_offset, length;
    char *folded;
} Literal;

struct LiteralIndex {
    GHashTable *by_text;
    GHashTable *by_key;
    uint8_t *widths; // for each pair of bytes, bit N is set if a key of N bytes starts so
    uint64_t *filter;
    unsigned filter_order;
    size_t filter_load; // counts removed literals too, whose bits stay until the next rebuild
    uint64_t search_count;
    GString *folded_text;
};

// The only characters beyond ASCII that match ASCII letters when case is ignored.
#define KELVIN_SIGN "\u212A"
#define LONG_S "\u017F"

static size_t fold_lookalikes(char *text, size_t length) {
    char *out = text;
    for (const char *at = text; at < text + length;) {
        bool kelvin = *at == KELVIN_SIGN[0] && strncmp(at, KELVIN_SIGN, strlen(KELVIN_SIGN)) == 0;
        bool long_s = *at == LONG_S[0] && strncmp(at, LONG_S, strlen(LONG_S)) == 0;
        *out++ = (char)(kelvin ? 'k' : long_s ? 's' : *at);
        at += kelvin ? strlen(KELVIN_SIGN) : long_s ? strlen(LONG_S) : 1;
    }
    *out = '\0';
    return out - text;
}

// Sets FOLD_BIT in every ASCII byte, and returns the new length. `folded` has room for a NUL too.
static size_t fold(const char *text, size_t length, char *folded) {
    size_t i = 0;
    for (uint64_t word; i + sizeof word <= length; i += sizeof word) {
        memcpy(&word, text + i, sizeof word);
        word |= ~word >> 2 & UINT64_C(0x0101010101010101) * FOLD_BIT;
        memcpy(folded + i, &word, sizeof word);
    }
    for (; i < length; i++)
        folded[i] = (char)(text[i] | (text[i] & 0x80 ? 0 : FOLD_BIT));
    folded[length] = '\0';
    if (memchr(folded, KELVIN_SIGN[0], length) || memchr(folded, LONG_S[0], length))
        return fold_lookalikes(folded, length);
    return length;
}

static char *folded_copy(const char *text) {
    char *copy = g_strdup(text);
    fold(copy, strlen(copy), copy);
    return copy;
}

static uint32_t key_at(const char *bytes, size_t width) {
    uint32_t key = 0;
    memcpy(&key, bytes, width);
    return key;
}

static uint16_t pair_at(const char *bytes) {
    uint16_t pair;
    memcpy(&pair, bytes, sizeof pair);
    return pair;
}

static void note_width(LiteralIndex *index, uint32_t key) {
    char bytes[WINDOW];
    memcpy(bytes, &key, WINDOW);
    const size_t width = strnlen(bytes, WINDOW);
    index->widths[pair_at(bytes)] |= 1 << width;
    for (unsigned next = 1; width == 1 && next <= UINT8_MAX; next++)
        index->widths[pair_at((char[]){bytes[0], (char)next})] |= 1 << width;
}

static uint32_t filter_bit(uint32_t key, unsigned order) {
    return key * UINT32_C(0x9E3779B1) >> (32 - order);
}

static void filter_add(LiteralIndex *index, uint32_t key) {
    uint32_t bit = filter_bit(key, index->filter_order);
    index->filter[bit / 64] |= UINT64_C(1) << bit % 64;
    index->filter_load++;
    note_width(index, key);
}

static void rebuild_filter(LiteralIndex *index) {
    size_t wanted = (size_t)g_hash_table_size(index->by_key) * FILTER_BITS_PER_LITERAL;
    index->filter_order = CLAMP(g_bit_storage(wanted), FILTER_ORDER_MIN, FILTER_ORDER_MAX);
    g_free(index->widths);
    index->widths = g_new0(uint8_t, PAIRS);
    g_free(index->filter);
    index->filter = g_new0(uint64_t, ((size_t)1 << index->filter_order) / 64);
    index->filter_load = 0;
    GHashTableIter keys;
    g_hash_table_iter_init(&keys, index->by_key);
    for (void *key; g_hash_table_iter_next(&keys, &key, NULL);)
        filter_add(index, GPOINTER_TO_UINT(key));
    // A filter that cannot grow any more must not be rebuilt for each new literal.
    if (index->filter_order == FILTER_ORDER_MAX)
        index->filter_load = 0;
}

LiteralIndex *literal_index_new(void) {
    LiteralIndex *index = g_new0(LiteralIndex, 1);
    index->by_text = g_hash_table_new(g_str_hash, g_str_equal);
    index->by_key = g_hash_table_new(NULL, NULL);
    index->folded_text = g_string_new(NULL);
    rebuild_filter(index);
    return index;
}

void literal_index_free(LiteralIndex *index) {
    g_hash_table_unref(index->by_text);
    g_hash_table_unref(index->by_key);
    g_string_free(index->folded_text, TRUE);
    g_free(index->widths);
    g_free(index->filter);
    g_free(index);
}

static Literal *find_literal(const LiteralIndex *index, const char *text) {
    g_autofree char *folded = folded_copy(text);
    return g_hash_table_lookup(index->by_text, folded);
}

static Literal *chain_of(const LiteralIndex *index, uint32_t key) {
    return g_hash_table_lookup(index->by_key, GUINT_TO_POINTER(key));
}

// A guess at how much work a window will cause: its bytes' frequency in text, and its chain.
static unsigned window_cost(const LiteralIndex *index, const char *window, size_t width) {
    unsigned cost = 0;
    for (size_t i = 0; i < width; i++) {
        bool is_utf8_lead = (unsigned char)window[i] >= 0xC0;
        cost += window[i] == ' ' ? 3 : is_utf8_lead || strchr("etaoinshr", window[i]) ? 2 : 1;
    }
    for (const Literal *other = chain_of(index, key_at(window, width)); other; other = other->next)
        cost += 2;
    return cost;
}

static Literal *file_literal(LiteralIndex *index, const char *text) {
    Literal *literal = g_new0(Literal, 1);
    literal->folded = folded_copy(text);
    literal->length = strlen(literal->folded);
    literal->watchers = g_ptr_array_new();
    size_t width = MIN(literal->length, WINDOW);
    unsigned lowest = UINT_MAX;
    for (size_t offset = 0; offset + width <= literal->length; offset++) {
        unsigned cost = window_cost(index, literal->folded + offset, width);
        if (cost < lowest) {
            lowest = cost;
            literal->key_offset = offset;
        }
    }
    literal->key = key_at(literal->folded + literal->key_offset, width);
    literal->next = chain_of(index, literal->key);
    g_hash_table_insert(index->by_key, GUINT_TO_POINTER(literal->key), literal);
    g_hash_table_insert(index->by_text, literal->folded, literal);
    filter_add(index, literal->key);
    if (index->filter_load * FILTER_BITS_PER_LITERAL > (size_t)2 << index->filter_order)
        rebuild_filter(index);
    return literal;
}

void literal_index_add(LiteralIndex *index, const char *text, void *watcher) {
    Literal *literal = find_literal(index, text);
    g_ptr_array_add((literal ? literal : file_literal(index, text))->watchers, watcher);
}

void literal_index_remove(LiteralIndex *index, const char *text, void *watcher) {
    Literal *literal = find_literal(index, text);
    g_ptr_array_remove_fast(literal->watchers, watcher);
    if (literal->watchers->len > 0)
        return;
    Literal *chain = chain_of(index, literal->key), **link = &chain;
    while (*link != literal)
        link = &(*link)->next;
    *link = literal->next;
    if (chain)
        g_hash_table_insert(index->by_key, GUINT_TO_POINTER(literal->key), chain);
    else
        g_hash_table_remove(index->by_key, GUINT_TO_POINTER(literal->key));
    g_hash_table_remove(index->by_text, literal->folded);
    g_ptr_array_unref(literal->watchers);
    g_free(literal->folded);
    g_free(literal);
}

unsigned literal_index_cost(const char *text, const void *index) {
    static const unsigned by_length[] = {0, 16384, 2048, 128, 32, 12, 6, 4, 3, 2, 2, 2, 1};
    const Literal *known = find_literal(index, text);
    unsigned sharers = known ? MIN(known->watchers->len, 255) : 0;
    return by_length[MIN(strlen(text), G_N_ELEMENTS(by_length) - 1)] * (1 + sharers);
}

static void check_chain(LiteralIndex *index, uint32_t key, size_t at, size_t length,
                        GPtrArray *found) {
    for (Literal *literal = chain_of(index, key); literal; literal = literal->next) {
        size_t start = at - literal->key_offset;
        if (literal->last_found == index->search_count || at < literal->key_offset ||
            literal->length > length - start ||
            memcmp(index->folded_text->str + start, literal->folded, literal->length) != 0)
            continue;
        literal->last_found = index->search_count;
        g_ptr_array_extend(found, literal->watchers, NULL, NULL);
    }
}

static void check_place(LiteralIndex *index, size_t at, size_t length, GPtrArray *found) {
    const char *window = index->folded_text->str + at;
    for (unsigned widths = index->widths[pair_at(window)]; widths; widths &= widths - 1) {
        const unsigned width = __builtin_ctz(widths);
        const uint32_t mask = GUINT32_TO_LE(UINT32_MAX >> 8 * (WINDOW - width));
        const uint32_t key = key_at(window, WINDOW) & mask;
        const uint32_t bit = filter_bit(key, index->filter_order);
        if (G_UNLIKELY(index->filter[bit / 64] >> bit % 64 & 1))
            check_chain(index, key, at, length, found);
    }
}

void literal_index_search(LiteralIndex *index, const char *text, size_t length, GPtrArray *found) {
    if (index->folded_text->len < length + WINDOW)
        g_string_set_size(index->folded_text, length + WINDOW);
    char *folded = index->folded_text->str;
    length = fold(text, length, folded);
    memset(folded + length, 0, WINDOW);
    index->search_count++;
    for (size_t start = 0; start < length; start += STRETCH) {
        // Gathered without a branch, which the processor could not predict.
        uint8_t places[STRETCH] = {0};
        size_t count = 0;
        const size_t size = MIN(length - start, (size_t)STRETCH);
#pragma GCC unroll 4
        for (size_t i = 0; i < size; i++) {
            places[count] = (uint8_t)i;
            count += index->widths[pair_at(folded + start + i)] != 0;
        }
        for (size_t i = 0; i < count; i++)
            check_place(index, start + places[i], length, found);
    }
}
