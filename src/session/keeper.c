#include "keeper.h"

#include "commands.h"
#include "rules.h"
#include "wend/session/kept.h"

#include <string.h>

enum {
    PASSWORDS_RECALLED = 4,
    SHORTEST_PASSWORD = 4 // a shorter one would be found in innocent text
};

typedef struct {
    size_t length;
    char *digest;
} Password;

struct Keeper {
    Session *session;
    void (*changed)(void *data); // NULL while nothing is kept
    void *data;
    GQueue changes;
    GHashTable *links; // key -> its link in `changes`
    Password passwords[PASSWORDS_RECALLED];
    unsigned password_count;
};

static void change_free(void *item) {
    KeptChange *change = item;
    g_free(change->key);
    g_free(change->text);
    g_free(change);
}

Keeper *keeper_new(Session *session) {
    Keeper *keeper = g_new0(Keeper, 1);
    keeper->session = session;
    keeper->links = g_hash_table_new(g_str_hash, g_str_equal);
    return keeper;
}

void keeper_free(Keeper *keeper) {
    for (int i = 0; i < PASSWORDS_RECALLED; i++)
        g_free(keeper->passwords[i].digest);
    g_queue_clear_full(&keeper->changes, change_free);
    g_hash_table_unref(keeper->links);
    g_free(keeper);
}

void session_keep(Session *session, void (*changed)(void *data), void *data) {
    session->keeper->changed = changed;
    session->keeper->data = data;
}

void session_kept_saved(Session *session) {
    g_hash_table_remove_all(session->keeper->links);
    g_queue_clear_full(&session->keeper->changes, change_free);
}

const GQueue *keeper_changes(const Keeper *keeper) {
    return &keeper->changes;
}

bool keeper_has_changed(const Keeper *keeper, const char *key) {
    return g_hash_table_contains(keeper->links, key);
}

static void drop_change(Keeper *keeper, GList *link) {
    g_hash_table_remove(keeper->links, ((KeptChange *)link->data)->key);
    change_free(link->data);
    g_queue_delete_link(&keeper->changes, link);
}

// Takes over both strings.
static void add_change(Keeper *keeper, char *key, char *text) {
    GList *earlier = g_hash_table_lookup(keeper->links, key);
    if (earlier)
        drop_change(keeper, earlier);
    KeptChange *change = g_new(KeptChange, 1);
    change->key = key;
    change->text = text;
    g_queue_push_tail(&keeper->changes, change);
    g_hash_table_insert(keeper->links, key, keeper->changes.tail);
    keeper->changed(keeper->data);
}

char *class_key(const char *class) {
    g_autofree char *folded = class ? g_ascii_strdown(class, -1) : NULL;
    return class ? g_strconcat("\n", folded, "\n", NULL) : g_strdup("");
}

char *definition_key(const Command *command, const char *class, const char *name, unsigned count) {
    const bool named = command->keep == KEEP_BY_NAME || command->keep == KEEP_BY_NAME_ANY_CASE;
    if (command->keep == KEEP_NEVER || count < (named ? 2 : 1))
        return NULL;
    g_autofree char *start = class_key(class);
    char *key =
        g_strconcat(start, command->name, "\n", command->keep == KEEP_LATEST ? "" : name, NULL);
    for (char *at = key; command->keep == KEEP_BY_NAME_ANY_CASE && *at; at++)
        *at = g_ascii_tolower(*at);
    return key;
}

static void unkeep(Session *session, const char *command, const char *class, const char *name) {
    for (unsigned i = 0; session->keeper->changed && i < session_command_count(session); i++) {
        const Command *definer = session_command_at(session, i);
        if (definer->keep != KEEP_NEVER && g_str_equal(definer->name, command))
            add_change(session->keeper, definition_key(definer, class, name, 2), NULL);
    }
}

void session_unkeep(Session *session, const char *command, const char *name) {
    unkeep(session, command, NULL, name);
}

static bool defines_rule(const char *command) {
    for (int kind = 0; kind < RULE_KINDS; kind++) {
        if (g_str_equal(command, rule_kind_name(kind)))
            return true;
    }
    return false;
}

// With no class chosen, a rule is removed from all.
static void note_removal(Session *session, const char *command, const char *name) {
    const GPtrArray *classes = rules_classes(session->rules);
    const RuleClass *chosen = rules_chosen_class(session->rules);
    for (unsigned i = 0; i < classes->len; i++) {
        const RuleClass *class = classes->pdata[i];
        if (defines_rule(command) ? !chosen || class == chosen : i == 0)
            unkeep(session, command, class->name, name);
    }
}

static void note_kill(Keeper *keeper, const char *class) {
    char *start = class_key(class);
    for (GList *link = keeper->changes.head, *next; link; link = next) {
        next = link->next;
        if (g_str_has_prefix(((KeptChange *)link->data)->key, start))
            drop_change(keeper, link);
    }
    add_change(keeper, start, NULL);
    session_unkeep(keeper->session, "class", class);
}

static char *digest_of(const char *text, size_t length) {
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, (gssize)length);
}

void keeper_note_password(Keeper *keeper, const char *password) {
    const size_t length = strlen(password);
    if (!keeper->changed || length < SHORTEST_PASSWORD)
        return;
    Password *slot = &keeper->passwords[keeper->password_count++ % PASSWORDS_RECALLED];
    g_free(slot->digest);
    *slot = (Password){length, digest_of(password, length)};
}

static bool holds(const char *text, const Password *password) {
    const size_t length = strlen(text);
    for (size_t at = 0; password->digest && at + password->length <= length; at++) {
        g_autofree char *digest = digest_of(text + at, password->length);
        if (g_str_equal(digest, password->digest))
            return true;
    }
    return false;
}

static bool may_hold_password(const Keeper *keeper, const Command *command, const Call *call) {
    // A setting's name is ours, and one of them is `passwords`.
    if (call->count > 1 && !g_str_equal(command->name, "set") &&
        g_regex_match_simple("assw(or)?d|passphrase|pwd|^(pw|pass)$|密码|密碼|口令", call->words[0],
                             G_REGEX_CASELESS, 0))
        return true;
    for (int i = 0; keeper->session->hides_passwords && i < PASSWORDS_RECALLED; i++)
        for (unsigned word = 0; word < call->count; word++)
            if (holds(call->words[word], &keeper->passwords[i]))
                return true;
    return false;
}

static void append_value(GString *text, const char *value) {
    g_string_append(text, " {");
    for (; *value; value++) {
        if (strchr("\\{}$", *value))
            g_string_append_c(text, '\\');
        g_string_append_c(text, *value);
    }
    g_string_append_c(text, '}');
}

// Code that braces cannot hold, such as one that ends in a backslash, was typed without them.
static void append_code(GString *text, const char *code) {
    g_autofree char *braced = g_strconcat("{", code, "}", NULL);
    const bool fits = syntax_unwrap(span_of(braced)).start == braced + 1;
    g_string_append_printf(text, " %s", fits ? braced : code);
}

static char *write_out(const Command *command, const char *class, const Call *call) {
    GString *text = g_string_new(class ? "#class" : "");
    if (class) {
        append_value(text, class);
        g_string_append(text, " assign ");
    }
    g_string_append_printf(text, "#%s", command->name);
    for (unsigned i = 0; i < call->count; i++)
        (command_is_verbatim(command, i) ? append_code : append_value)(text, call->words[i]);
    return g_string_free(text, false);
}

static bool depends_on_captures(const Command *command, const Call *call) {
    for (unsigned i = 0; i < call->count; i++)
        if (command_is_verbatim(command, i) && mentions_capture(call->words[i]))
            return true;
    return false;
}

void keeper_note(Keeper *keeper, const Command *command, const Call *call, bool has_captures) {
    if (!keeper->changed)
        return;
    if (g_str_has_prefix(command->name, "un"))
        note_removal(keeper->session, command->name + 2, call->count ? call->words[0] : "");
    if (g_str_equal(command->name, "class") && call->count > 1) {
        if (class_is_kill_word(call->words[1]))
            note_kill(keeper, call->words[0]);
        if (!parse_switch(call->words[1], &(bool){false}, NULL))
            return;
    }
    const RuleClass *chosen = rules_chosen_class(keeper->session->rules);
    const char *class = chosen && defines_rule(command->name) ? chosen->name : NULL;
    g_autofree char *key = definition_key(command, class, call->words[0], call->count);
    if (!key || (has_captures && depends_on_captures(command, call)))
        return;
    if (may_hold_password(keeper, command, call))
        session_notice(keeper->session,
                       "This #%s may hold a password, so it is not saved and lasts until you "
                       "leave. To keep it, write it in the world's start-up file.",
                       command->name);
    else
        add_change(keeper, g_steal_pointer(&key), write_out(command, class, call));
}
