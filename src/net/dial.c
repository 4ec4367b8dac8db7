#include "dial.h"

#include "wend/base/error.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <string.h>

enum {
    SOCKS_PORT = 1080,
    SHA256_DIGITS = 64
};

typedef struct {
    GSocketConnectable *address, *proxy;
    char **login; // the proxy's user and password
    bool tls;
    char *pin; // in lower case, without colons
    char *refused_sha256;
    GCancellable *cancellable;
    GSocket *socket;
    GIOStream *stream;
    GError *error; // the first one
    DialDone done;
    void *data;
} Dial;

char *error_cause(const GError *error) {
    const char *last = error->domain == WEND_ERROR ? NULL : g_strrstr(error->message, ": ");
    char *cause = g_strdup(last ? last + 2 : error->message);
    if (cause[0] && g_ascii_islower(cause[1]))
        cause[0] = g_ascii_tolower(cause[0]);
    return cause;
}

static gboolean finish(void *data) {
    Dial *call = data;
    if (call->error) {
        g_clear_object(&call->stream);
        g_clear_object(&call->socket);
    }
    call->done(call->socket, call->stream, call->error, call->refused_sha256, call->data);
    g_clear_error(&call->error);
    g_object_unref(call->address);
    g_clear_object(&call->proxy);
    g_strfreev(call->login);
    g_object_unref(call->cancellable);
    g_free(call->pin);
    g_free(call->refused_sha256);
    g_free(call);
    return G_SOURCE_REMOVE;
}

static const char *describe_problems(GTlsCertificateFlags problems) {
    if (problems & G_TLS_CERTIFICATE_UNKNOWN_CA)
        return "is not signed by a known authority";
    if (problems & G_TLS_CERTIFICATE_BAD_IDENTITY)
        return "is for another host";
    if (problems & G_TLS_CERTIFICATE_EXPIRED)
        return "has expired";
    if (problems & G_TLS_CERTIFICATE_NOT_ACTIVATED)
        return "is not valid yet";
    return problems & G_TLS_CERTIFICATE_REVOKED ? "has been revoked" : "is not secure";
}

static gboolean judge_certificate(G_GNUC_UNUSED GTlsConnection *tls, GTlsCertificate *certificate,
                                  GTlsCertificateFlags problems, void *data) {
    Dial *call = data;
    if (!certificate)
        return fail(&call->error, "the server has no certificate");
    g_autoptr(GByteArray) der = NULL;
    g_object_get(certificate, "certificate", &der, NULL);
    g_autofree char *sha256 = g_compute_checksum_for_data(G_CHECKSUM_SHA256, der->data, der->len);
    if (call->pin ? strcmp(call->pin, sha256) == 0 : problems == 0)
        return TRUE;
    g_free(call->refused_sha256);
    call->refused_sha256 = g_strdup(sha256);
    return fail(&call->error, "the server's certificate %s (its SHA-256 is %s)",
                call->pin ? "is not the pinned one" : describe_problems(problems), sha256);
}

static void on_handshake(GObject *source, GAsyncResult *result, void *data) {
    Dial *call = data;
    GTlsConnection *tls = G_TLS_CONNECTION(source);
    g_signal_handlers_disconnect_by_data(tls, call);
    // GIO asks only about a certificate that it distrusts, and a pin overrules the authorities.
    if (g_tls_connection_handshake_finish(tls, result, call->error ? NULL : &call->error))
        judge_certificate(tls, g_tls_connection_get_peer_certificate(tls),
                          g_tls_connection_get_peer_certificate_errors(tls), call);
    finish(call);
}

static void start_tls(Dial *call) {
    g_autoptr(GIOStream) plain = call->stream;
    call->stream = g_tls_client_connection_new(plain, call->address, &call->error);
    if (!call->stream) {
        finish(call);
        return;
    }
    GTlsConnection *tls = G_TLS_CONNECTION(call->stream);
    g_tls_connection_set_require_close_notify(tls, FALSE); // games just hang up
    g_signal_connect(tls, "accept-certificate", G_CALLBACK(judge_certificate), call);
    g_tls_connection_handshake_async(tls, G_PRIORITY_DEFAULT, call->cancellable, on_handshake,
                                     call);
}

static void on_reached(Dial *call) {
    if (!call->error && call->tls)
        start_tls(call);
    else
        finish(call);
}

static void on_tunnel(GObject *proxy, GAsyncResult *result, void *data) {
    Dial *call = data;
    g_autoptr(GIOStream) to_proxy = call->stream;
    call->stream = g_proxy_connect_finish(G_PROXY(proxy), result, &call->error);
    on_reached(call);
}

// Not through GSocketClient's proxy resolver, which starts the desktop's one as well.
static void start_tunnel(Dial *call) {
    // The proxy's address is not used once we are connected to it.
    g_autoptr(GInetAddress) unused = g_inet_address_new_any(G_SOCKET_FAMILY_IPV4);
    GNetworkAddress *game = G_NETWORK_ADDRESS(call->address);
    const char *user = call->login ? call->login[0] : NULL,
               *password = user ? call->login[1] : NULL;
    g_autoptr(GSocketAddress) route =
        g_proxy_address_new(unused, 0, "socks5", g_network_address_get_hostname(game),
                            g_network_address_get_port(game), user, password);
    g_autoptr(GProxy) socks5 = g_proxy_get_default_for_protocol("socks5");
    g_proxy_connect_async(socks5, call->stream, G_PROXY_ADDRESS(route), call->cancellable,
                          on_tunnel, call);
}

static void on_connect(GObject *client, GAsyncResult *result, void *data) {
    Dial *call = data;
    GSocketConnection *connection =
        g_socket_client_connect_finish(G_SOCKET_CLIENT(client), result, &call->error);
    if (connection) {
        call->stream = G_IO_STREAM(connection);
        call->socket = g_object_ref(g_socket_connection_get_socket(connection));
        g_socket_set_option(call->socket, IPPROTO_TCP, TCP_NODELAY, 1, NULL);
    } else if (call->proxy) {
        g_autoptr(GError) error = g_steal_pointer(&call->error);
        g_autofree char *cause = error_cause(error);
        fail(&call->error, "SOCKS5 proxy: %s", cause);
    }
    if (connection && call->proxy)
        start_tunnel(call);
    else
        on_reached(call);
}

static bool use_socks5(Dial *call, const char *proxy) {
    const char *at = strrchr(proxy, '@');
    g_autofree char *login = at ? g_strndup(proxy, at - proxy) : NULL;
    call->login = login ? g_strsplit(login, ":", 2) : NULL;
    call->proxy = g_network_address_parse(at ? at + 1 : proxy, SOCKS_PORT, NULL);
    return (call->proxy && *g_network_address_get_hostname(G_NETWORK_ADDRESS(call->proxy))) ||
           fail(&call->error, "the SOCKS5 proxy must be given as [USER:PASSWORD@]HOST:PORT");
}

static bool use_pin(Dial *call, const char *pin) {
    GString *digits = g_string_ascii_down(g_string_new(pin));
    g_string_replace(digits, ":", "", 0);
    call->pin = g_string_free(digits, FALSE);
    return (strlen(call->pin) == SHA256_DIGITS &&
            strspn(call->pin, "0123456789abcdef") == SHA256_DIGITS) ||
           fail(&call->error, "a pinned SHA-256 must have %d hex digits", SHA256_DIGITS);
}

void dial(const Endpoint *endpoint, GCancellable *cancellable, DialDone done, void *data) {
    Dial *call = g_new(Dial, 1);
    *call = (Dial){
        .address = g_network_address_new(endpoint->host, endpoint->port),
        .tls = endpoint->tls,
        .cancellable = g_object_ref(cancellable),
        .done = done,
        .data = data,
    };
    g_autoptr(GSocketClient) client = g_socket_client_new();
    // Looking for the desktop's proxy would load GIO's modules and talk to D-Bus.
    g_socket_client_set_enable_proxy(client, FALSE);
    if ((endpoint->socks5 && !use_socks5(call, endpoint->socks5)) ||
        (endpoint->tls && endpoint->pinned_sha256 && !use_pin(call, endpoint->pinned_sha256)))
        g_idle_add(finish, call);
    else
        g_socket_client_connect_async(client, call->proxy ? call->proxy : call->address,
                                      cancellable, on_connect, call);
}
