#include "passwords.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "files.h"
#include "wend/base/error.h"
#include "wend/session/command.h"
#include "wend/session/password.h"

#define VARIABLE_PREFIX "WEND_PASSWORD"

// The value is overwritten where it stands, which also hides it from /proc and, unlike unsetenv,
// is safe beside other threads. Several worlds may ask for it.
static const char *take_variable(const char *name) {
    static GData *taken;
    char *value = getenv(name);
    if (value && *value) {
        g_datalist_set_data_full(&taken, name, g_strdup(value), g_free);
        explicit_bzero(value, strlen(value));
    }
    return g_datalist_get_data(&taken, name);
}

void passwords_take_environment(void) {
    g_auto(GStrv) names = g_listenv();
    for (char **name = names; *name; name++)
        if (g_str_has_prefix(*name, VARIABLE_PREFIX))
            take_variable(*name);
}

// `source` is what an error names. Blank lines are ignored, but spaces are the password's.
static bool adopt(Session *session, const char *text, const char *source, GError **error) {
    text += strspn(text, "\r\n");
    const size_t length = strcspn(text, "\r\n");
    if (length == 0)
        return fail(error, "%s holds no password", source);
    if (text[length + strspn(text + length, " \t\r\n")])
        return fail(error, "%s must hold the password alone, on one line", source);
    if (!g_utf8_validate(text, -1, NULL))
        return fail(error, "the password in %s is not UTF-8", source);
    g_autofree char *password = g_strndup(text, length);
    session_set_password(session, password);
    explicit_bzero(password, length);
    return true;
}

static bool check_private(const char *path, GError **error) {
    struct stat file;
    if (stat(path, &file) != 0)
        return fail(error, "cannot read %s: %s", path, g_strerror(errno));
    // systemd lends out root's file by an ACL, which shows as the group's bits.
    const mode_t others = file.st_uid == 0 && file.st_gid == 0 && geteuid() != 0
                              ? S_IROTH | S_IWOTH
                              : S_IROTH | S_IWOTH | S_IRGRP | S_IWGRP;
    return !(file.st_mode & others) ||
           fail(error, "%s is open to other users; make it private with chmod 600", path);
}

static bool run_file(const Call *call, GError **error) {
    const char *given = call->words[0];
    g_autofree char *path = g_str_has_prefix(given, "~/")
                                ? g_build_filename(g_get_home_dir(), given + 1, NULL)
                                : g_strdup(given);
    g_autofree char *text = check_private(path, error) ? text_file_read(path, error) : NULL;
    if (!text)
        return false;
    const bool adopted = adopt(call->session, text, path, error);
    explicit_bzero(text, strlen(text));
    return adopted;
}

static bool run_env(const Call *call, GError **error) {
    const char *name = call->count ? call->words[0] : VARIABLE_PREFIX, *value = take_variable(name);
    g_autofree char *source = g_strconcat("the environment variable ", name, NULL);
    return adopt(call->session, value ? value : "", source, error);
}

// The names are verbatim so that game text can never choose what is sent.
static const Command commands[] = {
    {.name = "password file",
     .usage = "PATH",
     .summary = "Take this world's password from a file that only you can read",
     .example = "#password file ~/.config/wend/town.password",
     .least = 1,
     .most = 1,
     .takes_rest = true,
     .verbatim = 1 << 0,
     .run = run_file},
    {.name = "password env",
     .usage = "[NAME]",
     .summary = "Take this world's password from an environment variable",
     .help = "The default is " VARIABLE_PREFIX ". The variable is blanked for other programs.",
     .example = "#password env " VARIABLE_PREFIX "_TOWN",
     .most = 1,
     .verbatim = 1 << 0,
     .run = run_env},
    {0},
};

void password_commands_add(Session *session) {
    session_add_commands(session, commands, NULL);
}
