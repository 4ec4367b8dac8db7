// `#login`: steps that answer the game's questions. Each fires once a connection and only at its
// start, so that no player can draw out the password by saying the question.
#include "login.h"

#include "interpreter.h"
#include "wend/session/trigger.h"

#define PATIENCE (30 * SECOND)

typedef struct {
    Login *login;
    char *pattern;    // empty for a step that runs on connecting
    Trigger *trigger; // NULL for the same
    Script *script;
    bool armed;
} LoginStep;

struct Login {
    Session *session;
    GPtrArray *steps;
    Micros give_up_at; // NEVER unless it is under way
    bool speaking;
};

static void step_free(void *item) {
    LoginStep *step = item;
    if (step->trigger)
        trigger_remove(step->trigger);
    script_free(step->script);
    g_free(step->pattern);
    g_free(step);
}

static void arm(const Login *login, bool armed) {
    for (guint i = 0; i < login->steps->len; i++)
        ((LoginStep *)login->steps->pdata[i])->armed = armed;
}

static const LoginStep *last_step(const Login *login) {
    return login->steps->pdata[login->steps->len - 1];
}

void login_end(Login *login) {
    arm(login, false);
    login->give_up_at = NEVER;
}

// The step's commands may remove it.
static void take_step(G_GNUC_UNUSED const Match *match, const Line *line, void *data) {
    LoginStep *step = data;
    Login *login = step->login;
    const bool is_last = step == last_step(login);
    g_autoptr(Script) script = script_ref(step->script);
    GError *error = NULL;
    step->armed = false;
    login->give_up_at = context_now(login->session->context) + PATIENCE;
    login->speaking = true;
    interpreter_run(login->session->interpreter, script, script->scope, line, &error);
    login->speaking = false;
    session_report(login->session, error);
    if (is_last)
        login_end(login);
}

static gboolean has_pattern(const void *step, const void *pattern) {
    return g_str_equal(((const LoginStep *)step)->pattern, pattern);
}

void login_begin(Login *login) {
    if (login->steps->len == 0)
        return;
    arm(login, true);
    login->give_up_at = context_now(login->session->context) + PATIENCE;
    guint opening;
    if (g_ptr_array_find_with_equal_func(login->steps, "", has_pattern, &opening))
        take_step(NULL, NULL, login->steps->pdata[opening]);
}

bool login_is_under_way(const Login *login) {
    return login->give_up_at != NEVER;
}

bool login_is_speaking(const Login *login) {
    return login->speaking;
}

Micros login_deadline(const Login *login) {
    return login->give_up_at;
}

void login_run_due(Login *login) {
    Session *session = login->session;
    if (login->give_up_at > context_now(session->context))
        return;
    login_end(login);
    sender_drop_queue(session->sender);
    session_error(session, "the login did not finish: no line matched {%s} within %d s",
                  last_step(login)->pattern, (int)(PATIENCE / SECOND));
}

static void list(const Login *login) {
    GString *listing = g_string_new(NULL);
    for (guint i = 0; i < login->steps->len; i++) {
        const LoginStep *step = login->steps->pdata[i];
        g_string_append_printf(listing, "#login {%s} {%s}\n", step->pattern,
                               script_source(step->script));
    }
    session_show_listing(login->session, listing, "You have no #login.");
}

static bool run_login(const Call *call, GError **error) {
    Login *login = call->data;
    if (call->count == 0) {
        list(login);
        return true;
    }
    LoginStep *step = g_new(LoginStep, 1);
    *step = (LoginStep){.login = login,
                        .pattern = g_strdup(call->count == 2 ? call->words[0] : ""),
                        .script = script_keep(call, call->count - 1, error)};
    if (*step->pattern) {
        step->trigger =
            trigger_add(call->session, step->pattern, DEFAULT_PRIORITY, take_step, step, error);
        if (!step->trigger) {
            step_free(step);
            return false;
        }
        trigger_follow(step->trigger, &step->armed);
    }
    // The step that runs on connecting is the first, wherever it was written.
    guint place;
    if (g_ptr_array_find_with_equal_func(login->steps, step->pattern, has_pattern, &place))
        g_ptr_array_remove_index(login->steps, place);
    else
        place = step->trigger ? login->steps->len : 0;
    step->armed = login_is_under_way(login);
    g_ptr_array_insert(login->steps, (int)place, step);
    return true;
}

static bool run_unlogin(const Call *call, G_GNUC_UNUSED GError **error) {
    Login *login = call->data;
    login_end(login);
    g_ptr_array_set_size(login->steps, 0);
    return true;
}

static const Command commands[] = {
    {.name = "login",
     .usage = "[[{PATTERN}] {COMMANDS}]",
     .summary = "Add a step to the login that runs on each connection",
     .help = "A step runs once: when its pattern is seen, or without one on connecting. Other "
             "commands wait until the last step has run. See also #password.",
     .example = "#login {^Password:} {#password send}",
     .most = 2,
     .verbatim = 1 << 0 | 1 << 1,
     .run = run_login},
    {.name = "unlogin",
     .usage = "",
     .summary = "Remove every step of the login",
     .example = "#unlogin",
     .run = run_unlogin},
    {0},
};

Login *login_new(Session *session) {
    Login *login = g_new(Login, 1);
    *login = (Login){session, g_ptr_array_new_with_free_func(step_free), NEVER};
    session_add_commands(session, commands, login);
    return login;
}

void login_free(Login *login) {
    g_ptr_array_unref(login->steps);
    g_free(login);
}
