"""TLS, SOCKS5 and IPv6, against servers on loopback."""
import hashlib
import re
import socket
import ssl
import subprocess

from endtoend import PATIENCE, WEND, EndToEnd

DO_TTYPE, SEND_TTYPE = b"\xff\xfd\x18", b"\xff\xfa\x18\x01\xff\xf0"
MTTS_TLS = 2048


class Transport(EndToEnd):
    def greet(self, server, client):
        server.send("Hello\r\n")
        client.until("line", "Hello")
        client.type("#quit")
        server.connection.close()
        server.connection = None
        self.assertEqual(client.end(), 0)


class Tls(Transport):
    def certificate(self):
        """A server's context with a new self-signed certificate, and its fingerprint."""
        subprocess.run("openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes "
                       "-subj /CN=localhost -keyout key.pem -out cert.pem".split(),
                       cwd=self.home, check=True, capture_output=True)
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(self.home / "cert.pem", self.home / "key.pem")
        der = ssl.PEM_cert_to_DER_cert((self.home / "cert.pem").read_text())
        return context, hashlib.sha256(der).hexdigest()

    def shake_hands(self, server, context):
        server.connection = context.wrap_socket(server.accept(), server_side=True)

    def refusal(self, server, context, *words):
        with open(self.home / "stderr", "w+") as stderr:
            with subprocess.Popen([WEND, *map(str, words), "--headless"], env=self.env,
                                  stdin=subprocess.DEVNULL, stderr=stderr) as process:
                try:
                    self.shake_hands(server, context)
                except OSError:
                    pass
                self.assertEqual(process.wait(PATIENCE), 1)
            server.connection.close()
            server.connection = None
            stderr.seek(0)
            return stderr.read()

    def test_a_self_signed_certificate_is_refused_and_can_be_pinned(self):
        server, (context, fingerprint) = self.server(), self.certificate()
        message = self.refusal(server, context, *server.address, "--tls")
        self.assertRegex(message, rf"^[^\n]*not signed[^\n]* --pin {fingerprint}\n$")

        for words in [*server.address, "--name", "home", "--pin", fingerprint], ["home"]:
            client = self.client(*words)
            self.shake_hands(server, context)
            server.heard, server.matched = b"", 0
            server.send(DO_TTYPE + SEND_TTYPE * 3)
            server.expect("MTTS ")
            server.expect(b"\xff\xf0")
            self.assertTrue(int(re.search(rb"MTTS (\d+)", server.heard)[1]) & MTTS_TLS)
            self.greet(server, client)

        self.assertIn("not the pinned one", self.refusal(server, self.certificate()[0], "home"))
        other = self.server()
        self.assertIn("not signed", self.refusal(other, context, *other.address, "--tls"))


class Routes(Transport):
    def test_socks5_is_remembered_without_its_password(self):
        proxy, game = self.server(), self.server()
        route = f"127.0.0.1:{proxy.port}"
        for words in ["localhost", game.port, "--name", "home", "--socks5", "me:hunter2@" + route], ["home"]:
            client = self.client(*words)
            proxy.expect(b"\x05")
            proxy.send(b"\x05\x00")
            proxy.expect(b"\x05\x01\x00\x03\x09localhost" + game.port.to_bytes(2, "big"))
            proxy.send(b"\x05\x00\x00\x01" + bytes(6))
            self.greet(proxy, client)
        self.assertIn(f"socks5={route}\n", (self.home / ".config/wend/worlds/home.ini").read_text())

    def test_ipv6(self):
        server = self.server()
        server.listener.close()
        try:
            server.listener = socket.create_server(("::1", 0), family=socket.AF_INET6)
        except OSError:
            self.skipTest("there is no IPv6 loopback")
        server.listener.settimeout(PATIENCE)
        port = server.listener.getsockname()[1]
        for words in ["[::1]", port], ["::1", port], [f"__1-{port}"]:
            self.greet(server, self.client(*words))
