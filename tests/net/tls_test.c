#include "../support/test.h"
#include "peer.h"

#include <glib/gstdio.h>
#include <string.h>

typedef struct {
    GTlsCertificate *certificate;
    char *pin; // as openssl prints it
    GString *heard;
    char *path; // GIO reads an authority's file when it first needs it
} Identity;

static char *run(const char *format, const char *argument) {
    g_autofree char *command = g_strdup_printf(format, argument);
    g_autofree char *errors = NULL;
    char *output;
    int status;
    g_assert_true(g_spawn_command_line_sync(command, &output, &errors, &status, NULL));
    g_assert_cmpint(status, ==, 0);
    return g_strstrip(output);
}

// A new self-signed certificate for `address`. It becomes the only authority if `trusted`.
static Identity *identity_new(const char *address, bool trusted) {
    g_autofree char *openssl = g_find_program_in_path("openssl");
    if (!openssl) {
        g_test_skip("openssl is needed to make a certificate");
        return NULL;
    }
    g_autofree char *pem =
        run("openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes "
            "-keyout - -subj /CN=test -addext subjectAltName=IP:%s",
            address);
    char *path = NULL;
    g_close(g_file_open_tmp(NULL, &path, NULL), NULL);
    g_file_set_contents(path, pem, -1, NULL);
    g_autofree char *fingerprint = run("openssl x509 -noout -fingerprint -sha256 -in '%s'", path);
    g_autoptr(GTlsDatabase) authority = trusted ? g_tls_file_database_new(path, NULL) : NULL;
    g_tls_backend_set_default_database(g_tls_backend_get_default(), authority);
    Identity *identity = g_new(Identity, 1);
    *identity = (Identity){g_tls_certificate_new_from_pem(pem, -1, NULL),
                           g_strdup(strchr(fingerprint, '=') + 1), g_string_new(NULL), path};
    return identity;
}

static void identity_free(Identity *identity) {
    g_object_unref(identity->certificate);
    g_string_free(identity->heard, TRUE);
    g_free(identity->pin);
    g_unlink(identity->path);
    g_free(identity->path);
    g_free(identity);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Identity, identity_free)

static void serve_tls(GIOStream *stream, void *data) {
    Identity *identity = data;
    g_autoptr(GIOStream) tls = g_tls_server_connection_new(stream, identity->certificate, NULL);
    serve_echo(tls, identity->heard);
}

// Expects an echo if `failure` is NULL, and otherwise that nothing reaches the server.
static void assert_outcome(Identity *identity, const char *pin, const char *failure) {
    g_string_truncate(identity->heard, 0);
    Server *server = server_start(G_SOCKET_FAMILY_IPV4, serve_tls, identity);
    Endpoint endpoint = {"127.0.0.1", server->port, true, pin};
    if (failure)
        assert_fails(&endpoint, failure);
    else
        assert_echoes(&endpoint, 8 << 20);
    server_finish(server);
    g_assert_true((identity->heard->len == 0) == (failure != NULL));
}

TEST(tls, a_self_signed_certificate_needs_its_pin) {
    g_autoptr(Identity) identity = identity_new("127.0.0.1", false);
    if (!identity)
        return;
    assert_outcome(identity, identity->pin, NULL);
    assert_outcome(identity, NULL, "*not signed by a known authority (its SHA-256 is *)");
}

TEST(tls, a_trusted_certificate_passes_unless_another_is_pinned) {
    g_autoptr(Identity) identity = identity_new("127.0.0.1", true);
    if (!identity)
        return;
    assert_outcome(identity, NULL, NULL);
    g_autofree char *other = g_strnfill(64, 'a');
    assert_outcome(identity, other, "*is not the pinned one*");
}

TEST(tls, the_host_is_checked) {
    g_autoptr(Identity) identity = identity_new("127.0.0.2", true);
    if (identity)
        assert_outcome(identity, NULL, "*is for another host*");
}
