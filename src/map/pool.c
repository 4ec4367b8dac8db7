#include "pool.h"

#include <string.h>

static guint hash_tags(gconstpointer key) {
    const Tags *tags = key;
    guint hash = 0;
    for (const Tag *tag = tags->items; tag < tags->items + tags->count; tag++)
        hash = (hash * 31 + g_str_hash(tag->key ?: "")) * 31 + (guint)tag->value * 2 + tag->negated;
    return hash;
}

static gboolean same_tags(gconstpointer left, gconstpointer right) {
    const Tags *a = left, *b = right;
    if (a->count != b->count)
        return false;
    for (uint32_t i = 0; i < a->count; i++)
        if (a->items[i].value != b->items[i].value || a->items[i].negated != b->items[i].negated ||
            strcmp(a->items[i].key ?: "", b->items[i].key ?: "") != 0)
            return false;
    return true;
}

static void free_tags(gpointer tags) {
    g_free((Tag *)((Tags *)tags)->items);
    g_free(tags);
}

static guint hash_way(gconstpointer key) {
    const Way *way = key;
    guint hash = g_str_hash(way->command) * 31 + g_str_hash(way->opener);
    return ((hash * 31 + g_direct_hash(way->conditions.items)) * 31 + way->cost) * 31 + way->flags;
}

static gboolean same_way(gconstpointer left, gconstpointer right) {
    const Way *a = left, *b = right;
    return a->cost == b->cost && a->flags == b->flags &&
           a->conditions.items == b->conditions.items && strcmp(a->command, b->command) == 0 &&
           strcmp(a->opener, b->opener) == 0;
}

static void free_way(gpointer way) {
    g_free((void *)((Way *)way)->parts);
    g_free(way);
}

void pool_init(Pool *pool) {
    *pool = (Pool){
        .text = g_string_chunk_new(1 << 16),
        .strings = g_hash_table_new(g_str_hash, g_str_equal),
        .tag_lists = g_hash_table_new_full(hash_tags, same_tags, free_tags, NULL),
        .way_set = g_hash_table_new(hash_way, same_way),
        .ways = g_ptr_array_new_with_free_func(free_way),
    };
}

void pool_clear(Pool *pool) {
    g_hash_table_unref(pool->way_set);
    g_ptr_array_unref(pool->ways);
    g_hash_table_unref(pool->tag_lists);
    g_hash_table_unref(pool->strings);
    g_string_chunk_free(pool->text);
}

static const char *find_string(const Pool *pool, const char *text) {
    static const char empty[] = "";
    return text && *text ? g_hash_table_lookup(pool->strings, text) : empty;
}

const char *pool_string(Pool *pool, const char *text) {
    const char *found = find_string(pool, text);
    if (found)
        return found;
    char *copy = g_string_chunk_insert(pool->text, text);
    g_hash_table_add(pool->strings, copy);
    return copy;
}

Tags pool_tags(Pool *pool, Tags draft) {
    if (draft.count == 0)
        return (Tags){0};
    Tags *tags = g_hash_table_lookup(pool->tag_lists, &draft);
    if (!tags) {
        Tag *items = g_memdup2(draft.items, draft.count * sizeof(Tag));
        for (uint32_t i = 0; i < draft.count; i++)
            items[i].key = pool_string(pool, items[i].key);
        tags = g_new(Tags, 1);
        *tags = (Tags){items, draft.count};
        g_hash_table_add(pool->tag_lists, tags);
    }
    return *tags;
}

// Cuts the marks off the end of a part, and says whether it had any.
static bool cut_marks(char *part) {
    static const char *const marks[] = {"。", "·", "！", "*"};
    bool marked = false;
    for (size_t i = 0; i < G_N_ELEMENTS(marks);) {
        if (g_str_has_suffix(g_strchomp(part), marks[i])) {
            part[strlen(part) - strlen(marks[i])] = '\0';
            marked = true;
            i = 0;
        } else {
            i++;
        }
    }
    return marked;
}

static void split_command(Pool *pool, Way *way) {
    g_autoptr(GString) command = g_string_new(way->command);
    g_string_replace(command, "、", "&", 0);
    g_auto(GStrv) pieces = g_strsplit(command->str, "&", -1);
    const char **parts = g_new0(const char *, g_strv_length(pieces) + 1);
    for (char **piece = pieces; *piece; piece++) {
        char *part = g_strchug(*piece);
        way->alone |= cut_marks(part);
        if (!*part)
            continue;
        way->scripted |= part[0] == '#';
        if (way->direction == DIR_NONE)
            way->direction = direction_parse(part);
        parts[way->part_count++] = pool_string(pool, part);
    }
    way->parts = parts;
}

const Way *pool_way(Pool *pool, const Way *draft) {
    Way wanted = {
        .command = draft->command ?: "",
        .opener = draft->opener ?: "",
        .conditions = pool_tags(pool, draft->conditions),
        .cost = draft->cost,
        .flags = draft->flags,
        .index = pool->ways->len,
    };
    Way *way = g_hash_table_lookup(pool->way_set, &wanted);
    if (!way) {
        way = g_memdup2(&wanted, sizeof wanted);
        way->command = pool_string(pool, way->command);
        way->opener = pool_string(pool, way->opener);
        split_command(pool, way);
        g_hash_table_add(pool->way_set, way);
        g_ptr_array_add(pool->ways, way);
    }
    return way;
}
