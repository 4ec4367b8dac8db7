// What keys do in a world. The bindings live here so that command files load without a screen.
#include "wend/session/key.h"

#include "rules.h"

typedef struct {
    bool keypad_walks;
} Macros;

static void *create(G_GNUC_UNUSED Session *session) {
    return g_new0(Macros, 1);
}

bool session_has_macro(const Session *session, Key key) {
    g_autofree char *name = key_spelling(key);
    return rules_find_script(session->rules, RULE_MACRO, name) != NULL;
}

const char *session_keypad_move(const Session *session, Key key) {
    static const char *const moves['9' + 1] = {
        ['7'] = "nw", ['8'] = "n", ['9'] = "ne", ['4'] = "w", ['5'] = "look", ['6'] = "e",
        ['1'] = "sw", ['2'] = "s", ['3'] = "se", ['-'] = "u", ['+'] = "d",
    };
    const Macros *macros = session_extension_state(session, &macro_extension);
    return macros->keypad_walks ? moves[(guchar)key_keypad_character(key)] : NULL;
}

void session_hide_input(Session *session, bool hidden) {
    session->server_echoes = hidden;
}

// The name that the call's key is filed under, for g_free.
static char *bindable_name(const Call *call, GError **error) {
    Key key;
    if (!key_parse(call->words[0], &key, error))
        return NULL;
    if (key == PRESS_ENTER || (key < PRESS_UP && !g_unichar_iscntrl(key))) {
        fail(error, "%s is needed for typing; bind a key such as F5 or Alt-K", call->words[0]);
        return NULL;
    }
    return key_spelling(key);
}

static bool run_macro(const Call *call, GError **error) {
    g_autofree char *name = call->count ? bindable_name(call, error) : NULL;
    if (call->count && !name)
        return false;
    if (call->count == 2)
        return rules_define(call, (Rule){.kind = RULE_MACRO, .priority = DEFAULT_PRIORITY}, name,
                            error);
    rules_list(call, RULE_MACRO, name);
    return true;
}

static bool run_unmacro(const Call *call, GError **error) {
    g_autofree char *name = bindable_name(call, error);
    return name && rules_undefine(call, RULE_MACRO, name, error);
}

static bool run_press(const Call *call, GError **error) {
    Rules *rules = call->session->rules;
    g_autofree char *name = bindable_name(call, error);
    if (!name)
        return false;
    const Script *script = rules_find_script(rules, RULE_MACRO, name);
    if (!script)
        return fail_unknown(error, "macro", name, rules_class(rules, NULL)->rules[RULE_MACRO]);
    interpreter_type_script(call->session->interpreter, script);
    return true;
}

static const Command commands[] = {
    {.name = "macro",
     .usage = "[KEY [{COMMANDS}]]",
     .summary = "Bind commands to a key",
     .help = "Keys have names such as F5, Shift-F5, Alt-K, Ctrl-X, Ctrl-Up and Keypad0. Press "
             "Ctrl-V and then a key to type its name. A macro replaces what the key did before, "
             "and rests during a password. Without COMMANDS it lists your macros.",
     .example = "#macro F5 {stand;flee}",
     .most = 2,
     .takes_rest = true,
     .verbatim = 1 << 1,
     .run = run_macro,
     .keep = KEEP_BY_NAME_ANY_CASE},
    {.name = "unmacro",
     .usage = "KEY",
     .summary = "Remove a key's commands",
     .example = "#unmacro F5",
     .least = 1,
     .most = 1,
     .run = run_unmacro},
    {.name = "press",
     .usage = "KEY",
     .summary = "Run a key's macro",
     .example = "#press F5",
     .least = 1,
     .most = 1,
     .run = run_press},
    {0},
};

static bool parse_keypad(const char *value, void *data, GError **error) {
    return parse_switch(value, &((Macros *)data)->keypad_walks, error);
}

static const Setting settings[] = {
    {.name = "keypad",
     .help = "the keypad walks while the input line is empty",
     .initial = "on",
     .parse = parse_keypad},
    {0},
};

const Extension macro_extension = {
    .commands = commands, .settings = settings, .create = create, .destroy = g_free};
