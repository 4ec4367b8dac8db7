#include "index.h"

#include "fold.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum {
    WIDE = 8,
    NARROW = 4,
    STRETCH = 128,
    PAIRS = 1 << 16,
    BUCKET_ORDER_MIN = 8,  // there are 2^order buckets
    FILTER_EXTRA_ORDER = 6 // and the filter has a word of 2^6 bits for each
};

typedef struct Literal {
    struct Literal *next; // in its bucket
    uint64_t key;         // no folded byte is 0, so a key shows its own width
    uint64_t last_found;  // in which search
    uint32_t key_offset, length;
    GPtrArray *watchers;
    char folded[];
} Literal;

struct LiteralIndex {
    GHashTable *by_text;
    Literal **buckets;
    uint64_t *filter;
    unsigned order;
    size_t load;     // counts removed literals too, whose bits stay until the next rebuild
    uint8_t *widths; // for each pair of bytes, bit N is set if a narrow key of N bytes starts so
    uint64_t search_count;
    GString *folded_text;
};

static uint64_t key_at(const char *bytes, size_t width) {
    uint64_t key = 0;
    memcpy(&key, bytes, width);
    return key;
}

static uint16_t pair_at(const char *bytes) {
    uint16_t pair;
    memcpy(&pair, bytes, sizeof pair);
    return pair;
}

static uint64_t filter_bit(uint64_t key, unsigned order) {
    return key * UINT64_C(0x9E3779B97F4A7C15) >> (64 - FILTER_EXTRA_ORDER - order);
}

static bool filter_has(const uint64_t *filter, unsigned order, uint64_t key) {
    const uint64_t bit = filter_bit(key, order);
    return filter[bit / 64] >> bit % 64 & 1;
}

static Literal **bucket_of(const LiteralIndex *index, uint64_t key) {
    return &index->buckets[filter_bit(key, index->order) / 64];
}

static void filter_add(LiteralIndex *index, uint64_t key) {
    const uint64_t bit = filter_bit(key, index->order);
    index->filter[bit / 64] |= UINT64_C(1) << bit % 64;
}

static void file(LiteralIndex *index, Literal *literal) {
    Literal **bucket = bucket_of(index, literal->key);
    literal->next = *bucket;
    *bucket = literal;
    filter_add(index, literal->key);
    index->load++;
    const char *window = literal->folded + literal->key_offset;
    if (literal->length > WIDE) // with the next window too, a search may skip every other place
        filter_add(index, key_at(window + 1, WIDE));
    else
        index->widths[pair_at(window)] |= 1 << MIN(literal->length, NARROW);
    for (unsigned next = 1; literal->length == 1 && next <= UINT8_MAX; next++)
        index->widths[pair_at((char[]){*window, (char)next})] |= 1 << 1;
}

static void free_tables(LiteralIndex *index) {
    g_free(index->widths);
    g_free(index->filter);
    g_free(index->buckets);
}

static void rebuild(LiteralIndex *index) {
    free_tables(index);
    index->order = MAX(g_bit_storage(g_hash_table_size(index->by_text) * 2UL), BUCKET_ORDER_MIN);
    index->widths = g_new0(uint8_t, PAIRS);
    index->filter = g_new0(uint64_t, (size_t)1 << index->order);
    index->buckets = g_new0(Literal *, (size_t)1 << index->order);
    index->load = 0;
    GHashTableIter literals;
    g_hash_table_iter_init(&literals, index->by_text);
    for (void *literal; g_hash_table_iter_next(&literals, NULL, &literal);)
        file(index, literal);
}

LiteralIndex *literal_index_new(void) {
    LiteralIndex *index = g_new0(LiteralIndex, 1);
    index->by_text = g_hash_table_new(g_str_hash, g_str_equal);
    index->folded_text = g_string_new(NULL);
    rebuild(index);
    return index;
}

void literal_index_free(LiteralIndex *index) {
    g_hash_table_unref(index->by_text);
    g_string_free(index->folded_text, TRUE);
    free_tables(index);
    g_free(index);
}

static Literal *find_literal(const LiteralIndex *index, const char *text) {
    g_autofree char *folded = fold_literal(text);
    return g_hash_table_lookup(index->by_text, folded);
}

// A guess at how much work a window will cause. A narrow one is rare if its bytes are, and a wide
// one if it reaches into many words or characters.
static unsigned window_cost(const LiteralIndex *index, const char *window, size_t width) {
    unsigned cost = 0;
    for (size_t i = 0; i < width; i++) {
        const bool is_lead = (unsigned char)window[i] >= 0xC0, is_space = window[i] == ' ';
        if (width < WIDE)
            cost += is_space ? 3 : is_lead || strchr("etaoinshr", window[i]) ? 2 : 1;
        else
            cost += is_lead || (is_space && (i == 0 || i == width - 1)) ? 3 : is_space ? 0 : 2;
    }
    const uint64_t key = key_at(window, width);
    for (const Literal *other = *bucket_of(index, key); other; other = other->next)
        cost += other->key == key ? 2 : 0;
    return cost;
}

static Literal *add_literal(LiteralIndex *index, const char *text) {
    g_autofree char *folded = fold_literal(text);
    const size_t length = strlen(folded), width = length > WIDE ? WIDE : MIN(length, NARROW);
    Literal *literal = g_malloc(sizeof(Literal) + length + 1);
    *literal = (Literal){.length = length, .watchers = g_ptr_array_new()};
    memcpy(literal->folded, folded, length + 1);
    unsigned lowest = UINT_MAX;
    for (size_t offset = 0; offset + width + (width == WIDE) <= length; offset++) {
        unsigned cost = window_cost(index, folded + offset, width);
        if (width == WIDE)
            cost += window_cost(index, folded + offset + 1, width);
        if (cost < lowest) {
            lowest = cost;
            literal->key_offset = offset;
        }
    }
    literal->key = key_at(folded + literal->key_offset, width);
    g_hash_table_insert(index->by_text, literal->folded, literal);
    file(index, literal);
    if (index->load >> index->order)
        rebuild(index);
    return literal;
}

void literal_index_add(LiteralIndex *index, const char *text, void *watcher) {
    Literal *literal = find_literal(index, text);
    g_ptr_array_add((literal ? literal : add_literal(index, text))->watchers, watcher);
}

void literal_index_remove(LiteralIndex *index, const char *text, void *watcher) {
    Literal *literal = find_literal(index, text);
    g_ptr_array_remove_fast(literal->watchers, watcher);
    if (literal->watchers->len > 0)
        return;
    Literal **link = bucket_of(index, literal->key);
    while (*link != literal)
        link = &(*link)->next;
    *link = literal->next;
    g_hash_table_remove(index->by_text, literal->folded);
    g_ptr_array_unref(literal->watchers);
    g_free(literal);
}

unsigned literal_index_cost(const char *text, const void *index) {
    static const unsigned by_length[] = {0, 16384, 2048, 128, 32, 12, 6, 4, 3, 2, 2, 2, 1};
    static const unsigned by_digits[DIGIT_RUN_LIMIT + 1] = {0, 16384, 8192, 4096, 2048};
    if (*text == ANY_WIDE) // in every line of a Chinese game
        return UINT_MAX;
    const size_t length = strlen(text);
    const Literal *known = find_literal(index, text);
    const unsigned sharers = known ? MIN(known->watchers->len, 255) : 0;
    return (1 + sharers) * (*text == ANY_DIGIT
                                ? by_digits[length]
                                : by_length[MIN(length, G_N_ELEMENTS(by_length) - 1)]);
}

static inline void check_key(LiteralIndex *index, uint64_t key, size_t at, size_t length,
                             GPtrArray *found) {
    if (!filter_has(index->filter, index->order, key))
        return;
    for (Literal *literal = *bucket_of(index, key); literal; literal = literal->next) {
        const size_t start = at - literal->key_offset;
        if (literal->key != key || literal->last_found == index->search_count ||
            at < literal->key_offset || literal->length > length - start ||
            memcmp(index->folded_text->str + start, literal->folded, literal->length) != 0)
            continue;
        literal->last_found = index->search_count;
        g_ptr_array_extend(found, literal->watchers, NULL, NULL);
    }
}

// The next two gather places without a branch, which the processor could not predict.

static void search_narrow(LiteralIndex *index, size_t start, size_t end, size_t length,
                          GPtrArray *found) {
    const char *stretch = index->folded_text->str + start;
    const uint8_t *widths = index->widths;
    uint8_t places[STRETCH] = {0};
    size_t count = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < end - start; i++) {
        places[count] = (uint8_t)i;
        count += widths[pair_at(stretch + i)] != 0;
    }
    for (size_t i = 0; i < count; i++) {
        const char *window = stretch + places[i];
        for (unsigned left = widths[pair_at(window)]; left; left &= left - 1) {
            const uint64_t mask = GUINT64_TO_LE(UINT64_MAX >> 8 * (WIDE - __builtin_ctz(left)));
            check_key(index, key_at(window, WIDE) & mask, start + places[i], length, found);
        }
    }
}

static void search_wide(LiteralIndex *index, size_t start, size_t end, size_t length,
                        GPtrArray *found) {
    const char *stretch = index->folded_text->str + start;
    const uint64_t *filter = index->filter;
    const unsigned order = index->order;
    uint8_t places[STRETCH / 2] = {0};
    size_t count = 0;
    end = MIN(end, length - MIN(length, WIDE - 1));
    for (size_t i = 1; start + i < end; i += 2) {
        places[count] = (uint8_t)i;
        count += filter_has(filter, order, key_at(stretch + i, WIDE));
    }
    for (size_t i = 0; i < count; i++) {
        for (size_t at = places[i] - 1; at <= places[i]; at++)
            check_key(index, key_at(stretch + at, WIDE), start + at, length, found);
    }
}

void literal_index_search(LiteralIndex *index, const char *text, size_t length, GPtrArray *found) {
    if (index->folded_text->len < length + FOLD_SLACK)
        g_string_set_size(index->folded_text, length + FOLD_SLACK);
    char *folded = index->folded_text->str;
    length = fold_text(text, length, folded);
    memset(folded + length, 0, WIDE);
    index->search_count++;
    for (size_t start = 0; start < length; start += STRETCH) {
        const size_t end = MIN(length, start + STRETCH);
        search_narrow(index, start, end, length, found);
        search_wide(index, start, end, length, found);
    }
}
