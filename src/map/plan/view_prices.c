// The price of each way and shortcut. A change of tags prices only the ways that name them.
#include "view.h"

#include <string.h>

const Tag *view_unmet_condition(const View *view, const Way *way) {
    for (uint32_t i = 0; i < way->conditions.count; i++) {
        const Tag *condition = &way->conditions.items[i];
        const Entry *tag =
            context_find(view->context, (ContextEntry){.kind = ENTRY_TAG, .name = condition->key});
        if (((tag ? tag->public.value : 0) >= condition->value) == condition->negated)
            return condition;
    }
    return NULL;
}

bool view_allows_command(const View *view, const Way *way) {
    const char *const *allowed = view->options.allowed_commands;
    return !allowed || !*allowed || g_strv_contains(allowed, way->command);
}

bool view_lacks_handler(const View *view, const Way *way) {
    return way->scripted && view->options.lacks_handler &&
           view->options.lacks_handler(way, view->options.data);
}

int32_t view_cost(const View *view, const Way *way, RoomId to) {
    if (!context_has(view->context, ENTRY_COST))
        return MAX(way->cost, 0);
    ContextEntry probe = {.kind = ENTRY_COST, .name = way->command, .to = to};
    const Entry *entry = context_find(view->context, probe);
    if (!entry && to != NO_ROOM) {
        probe.to = NO_ROOM;
        entry = context_find(view->context, probe);
    }
    return MAX(entry ? (int32_t)entry->public.value : way->cost, 0);
}

static int32_t price_of(const View *view, Exit exit) {
    if (exit.to == NO_ROOM || g_array_index(view->prices, int32_t, exit.way->index) == BARRED)
        return BARRED;
    return view_within_limit(view, view_cost(view, exit.way, exit.to));
}

// Whether any price changed.
static bool price_ways(View *view, const GPtrArray *ways, guint first) {
    int32_t *prices = (int32_t *)view->prices->data;
    const Tag *judged = NULL;
    bool met = true, changed = false;
    for (guint i = first; i < ways->len; i++) {
        const Way *way = ways->pdata[i];
        if (way->conditions.items != judged) {
            judged = way->conditions.items;
            met = !view_unmet_condition(view, way);
        }
        bool usable = met && !(way->flags & WAY_STALE) && view_allows_command(view, way) &&
                      !view_lacks_handler(view, way);
        int32_t price = usable ? view_within_limit(view, view_cost(view, way, NO_ROOM)) : BARRED;
        changed |= price != prices[way->index];
        prices[way->index] = price;
    }
    return changed;
}

static void list_jumps(View *view) {
    guint count = view->options.no_shortcuts ? 0 : view->shortcuts->len, usable = 0;
    g_array_set_size(view->jumps, count);
    for (guint i = 0; i < count; i++) {
        const Shortcut *shortcut = &g_array_index(view->shortcuts, Shortcut, i);
        Step step = {shortcut->exit.way, shortcut->exit.to, price_of(view, shortcut->exit)};
        if (step.cost >= 0)
            g_array_index(view->jumps, Jump, usable++) = (Jump){step, shortcut->room_conditions};
    }
    g_array_set_size(view->jumps, usable);
}

static TagWatch *watch_of(View *view, const char *key) {
    TagWatch *watch = g_hash_table_lookup(view->watches, key);
    if (!watch) {
        watch = g_new(TagWatch, 1);
        *watch = (TagWatch){.ways = g_ptr_array_new()};
        g_hash_table_insert(view->watches, (char *)key, watch);
    }
    return watch;
}

static void add_new_ways(View *view, const GPtrArray *ways) {
    for (guint i = view->prices->len; i < ways->len; i++) {
        Way *way = ways->pdata[i];
        if (way->scripted)
            g_ptr_array_add(view->scripted_ways, way);
        for (uint32_t j = 0; j < way->conditions.count; j++)
            g_ptr_array_add(watch_of(view, way->conditions.items[j].key)->ways, way);
    }
    g_array_set_size(view->prices, ways->len);
}

// Whether any price changed.
static bool follow_tags(View *view) {
    GPtrArray *set = view->set_watches;
    view->tags_stamp = view->context->changed[ENTRY_TAG];
    FOR_ENTRIES(tag, view->context, ENTRY_TAG) {
        TagWatch *watch = g_hash_table_lookup(view->watches, tag->name);
        if (watch && watch->priced_at == 0 && tag->value != 0)
            g_ptr_array_add(set, watch);
        if (watch)
            watch->value = tag->value;
    }
    bool changed = false;
    for (guint i = set->len; i-- > 0;) {
        TagWatch *watch = set->pdata[i];
        if (watch->value != watch->priced_at)
            changed |= price_ways(view, watch->ways, 0);
        if (watch->value == 0)
            g_ptr_array_remove_index_fast(set, i);
        *watch = (TagWatch){watch->ways, .priced_at = watch->value};
    }
    return changed;
}

void view_update_prices(View *view) {
    const Context *context = view->context;
    const GPtrArray *ways = context->map->pool.ways;
    PriceStamp old = view->price_stamp;
    PriceStamp now = view->price_stamp = (PriceStamp){
        .context = context->serial,
        .costs = context->changed[ENTRY_COST],
        .shortcuts = context->changed[ENTRY_SHORTCUT],
        .stored_shortcuts = context->map->shortcut_version,
        .max_step_cost = view->options.max_step_cost,
        .no_shortcuts = view->options.no_shortcuts,
        .filters_commands = view->options.allowed_commands != NULL,
        .filters_scripts = view->options.lacks_handler != NULL,
    };
    const guint known = view->prices->len;
    if (known < ways->len)
        add_new_ways(view, ways);
    if (now.context != old.context || now.shortcuts != old.shortcuts ||
        now.stored_shortcuts != old.stored_shortcuts)
        context_all_shortcuts(context, g_array_set_size(view->shortcuts, 0));
    // A filter may answer differently each time.
    bool all = now.filters_commands || memcmp(&now, &old, sizeof now) != 0;
    bool changed = price_ways(view, ways, all ? 0 : known);
    if (now.context != old.context || known < ways->len ||
        view->tags_stamp != context->changed[ENTRY_TAG])
        changed |= follow_tags(view);
    if (now.filters_scripts)
        changed |= price_ways(view, view->scripted_ways, 0);
    if (all || changed)
        list_jumps(view);
}
