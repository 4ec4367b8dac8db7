"""Logging in, dead links, and the examples on docs/unattended.md."""
import base64
import json
import re
import shutil
import subprocess
import sys
import zlib
from pathlib import Path

from endtoend import PATIENCE, SOURCE, WEND, EndToEnd

PASSWORD = "correct;$horse {battery"

# Runs in a network namespace of its own, and takes its loopback down under a live connection.
CUT_CABLE = """
import fcntl, socket, struct, subprocess, sys
def set_loopback(up):
    fcntl.ioctl(socket.socket(), 0x8914, struct.pack("16sH22x", b"lo", up))  # SIOCSIFFLAGS
set_loopback(True)
listener = socket.create_server(("127.0.0.1", 0))
options = "--headless", "-e", "#set dead-link 2;hello"
with subprocess.Popen([sys.argv[1], *map(str, listener.getsockname()), *options],
                      stdin=subprocess.PIPE) as client:
    game = listener.accept()[0]
    game.recv(100)
    set_loopback(False)
    client.communicate(sys.argv[2].encode())
"""


def example(language):
    return re.search(f"```{language}\n(.*?)```", (SOURCE / "docs/unattended.md").read_text(), re.S)[1]


class Unattended(EndToEnd):
    def setUp(self):
        super().setUp()
        self.game = self.server()

    def private(self, content, mode=0o600):
        path = self.file("private/password", content)
        path.chmod(mode)
        return path

    def test_a_compressed_echo_of_the_password_stays_out_of_the_recording(self):
        self.private(PASSWORD)
        for early in False, True:
            stream = zlib.compressobj(0)  # stores the text as it is

            def pack(text):
                return stream.compress(text.encode()) + stream.flush(zlib.Z_SYNC_FLUSH)

            start = b"\xff\xfb\x56\xff\xfa\x56\xff\xf0" + pack("Hello\r\n")
            client = self.client(*self.game.address, "--record", "tape", "-e",
                                 "#password file private/password;#action {^Name} {#password send}", "-e",
                                 "#action {^You said} {nod}")
            self.game.send(start + pack("Name\r\n") if early else "Name\r\n")
            self.game.expect(PASSWORD)
            self.game.send((b"" if early else start) + pack(f"You said {PASSWORD[:9]}"))
            self.game.send(pack(f"{PASSWORD[9:]}\r\n"))
            self.game.expect("nod")
            self.game.send(stream.flush() + b"Bye\r\n")
            self.game.hang_up()
            self.assertEqual(client.end(), 0)
            rows = [json.loads(row) for row in (self.home / "tape").read_text().splitlines()]
            self.assertNotIn(b"battery", b"".join(base64.b64decode(row["b64"]) for row in rows))
            replayed = self.wend("replay", "tape", "--headless", "--json").stdout.splitlines()
            self.assertEqual([event for event in map(json.loads, replayed) if event["event"] == "line"],
                             client.all("line"))
            self.assertEqual(client.all("line")[-1]["text"], "Bye")

    def test_a_recording_replays_when_compression_ends_at_the_password(self):
        self.private(PASSWORD)
        stream = zlib.compressobj()
        client = self.client(*self.game.address, "--record", "tape", "-e",
                             "#password file private/password;#action {^Name} {#password send}")
        self.game.send(b"\xff\xfb\x56\xff\xfa\x56\xff\xf0" + stream.compress(b"Name\r\n")
                       + stream.flush(zlib.Z_SYNC_FLUSH))
        self.game.expect(PASSWORD)
        self.game.send(stream.flush() + b"Welcome\r\n")
        self.game.hang_up()
        self.assertEqual(client.end(), 0)
        self.assertIn("Welcome\n", self.wend("replay", "tape", "--headless").stdout)

    def test_the_password_goes_to_the_game_on_each_connection_and_nowhere_else(self):
        self.private(f"\ufeff\r\n{PASSWORD}\r\n\r\n")
        client = self.client(*self.game.address, "--reconnect", "--record", "tape", "-e", "#log log", "-e",
                             "#password file ~/private/password;#login {#password send connect Robin}")
        for _ in range(2):
            self.game.expect(f"connect Robin {PASSWORD}\r\n")
            self.game.send(f"You typed {PASSWORD[:9]}")
            self.game.send(f"{PASSWORD[9:]}.\r\n")
            self.assertEqual(client.until("line")["text"], f"You typed {'*' * len(PASSWORD)}.")
            client.type("#login", "#variable", "#set")
            client.until("notice", "dead-link")
            self.game.hang_up()
        client.process.terminate()
        self.assertEqual(client.end(), 0)
        tape = b"".join(base64.b64decode(json.loads(line)["b64"])
                        for line in (self.home / "tape").read_text().splitlines())
        self.assertIn(b"You typed *", tape)
        written = [path.read_bytes() for path in self.home.rglob("*")
                   if path.is_file() and path.name != "password"]
        for content in tape, json.dumps(client.events).encode(), *written:
            self.assertNotIn(b"correct", content)
            self.assertNotIn(b"battery", content)

    def test_a_variable_serves_two_worlds_and_is_blanked(self):
        other = self.server()
        self.env.update(TOWN=PASSWORD, WEND_PASSWORD_UNUSED="staple")
        client = self.client(*self.game.address, *other.address, "-e",
                             "#password env TOWN;#login {^Name} {Robin};#login {^Password} {#password send}")
        for game in self.game, other:
            game.send("Name: ")
            game.expect("Robin\r\n")
            game.send("\r\nPassword: ")
            game.expect(f"{PASSWORD}\r\n")
        environment = Path(f"/proc/{client.process.pid}/environ").read_bytes()
        self.assertNotRegex(environment, b"battery|staple")

    def test_lua_sends_the_password_but_neither_it_nor_its_children_see_it(self):
        self.env["WEND_PASSWORD"] = PASSWORD
        self.file("bot.lua", """
            local seen = os.getenv("WEND_PASSWORD") .. io.popen("echo $WEND_PASSWORD"):read("l")
            wend.command("#password env")
            wend.wait("^Who")
            wend.call("password send", "connect Robin")
            wend.send("saw [" .. seen .. "]")""")
        client = self.client(*self.game.address, "--run", "bot.lua")
        self.game.send("Who are you?\r\n")
        self.game.expect(f"connect Robin {PASSWORD}\r\nsaw []\r\n")
        self.assertIsNone(client.until("sent")["text"])

    def test_a_bad_source_is_refused_without_quoting_it(self):
        for content, mode, cause in [(PASSWORD, 0o604, "chmod 600"), (PASSWORD, 0o640, "chmod 600"),
                                     ("\n", 0o600, "no password"), (f"Robin\n{PASSWORD}", 0o600, "one line"),
                                     (PASSWORD.encode("utf-16"), 0o600, "UTF-8")]:
            done = self.wend(*self.game.address, "--headless", "-e",
                             f"#password file {self.private(content, mode)}", status=1)
            self.assertIn(cause, done.stderr)
            self.assertNotIn("horse", done.stderr)
        self.assertIn("WEND_PASSWORD holds no password",
                      self.wend(*self.game.address, "--headless", "-e", "#password env", status=1).stderr)

    def test_a_silent_game_is_left_and_dialled_again(self):
        client = self.client(*self.game.address, "--reconnect", "-e", "#set silence 1")
        client.until("error", "sent nothing for 1 s")
        client.until("notice", "Connected again")

    def test_a_cut_cable_is_noticed_whether_idle_or_sending(self):
        isolated = ["unshare", "--map-root-user", "--net"]
        if not shutil.which("unshare") or subprocess.run([*isolated, "true"], capture_output=True).returncode:
            self.skipTest("network namespaces are not allowed here")
        for typed in "", "look\n":
            done = subprocess.run([*isolated, sys.executable, "-c", CUT_CABLE, WEND, typed], env=self.env,
                                  capture_output=True, text=True, timeout=PATIENCE)
            self.assertIn("lost the connection", done.stderr)

    def test_a_signal_ends_it_while_errors_go_to_a_stalled_reader(self):
        with subprocess.Popen([WEND, *map(str, self.game.address), "--headless", "-e",
                               "#action {^x} {#nonsense};#action {^end} {done}"],
                              env=self.env, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                              stderr=subprocess.STDOUT) as process:
            self.addCleanup(process.kill)
            self.game.send("x\r\n" * 3000 + "end\r\n")
            self.game.expect("done\r\n")
            process.terminate()
            self.assertEqual(process.wait(PATIENCE), 0)

    def test_gagged_chat_is_shown_once_where_there_is_no_pane(self):
        rules = "-e", "#action {tells you} {#chat Tells};#gag {^Ada}"
        talk = "Ada tells you hi\r\nBo tells you ho\r\nThe end\r\n"
        for mode in "--headless", "--screen-reader", "--no-screen-reader":
            with self.subTest(mode):
                game = self.server()
                terminal = self.terminal(*game.address, *rules, mode, "-e", "#set chat-rows 0")
                game.send(talk)
                screen = terminal.until("The end")
                self.assertEqual((screen.count("Ada tells you hi"), screen.count("Bo tells you ho")), (1, 1))
        client = self.client(*self.game.address, *rules)
        self.game.send(talk)
        self.assertEqual(client.until("chat"), {"event": "chat", "pane": "Tells", "text": "Ada tells you hi"})

    def test_the_pages_bot_greets(self):
        self.assertLessEqual(len(example("python").splitlines()), 10)
        self.env["PATH"] = f"{Path(WEND).parent}:{self.env['PATH']}"
        script = self.file("bot.py", example("python"))
        with subprocess.Popen([sys.executable, script, *map(str, self.game.address)], env=self.env) as bot:
            self.game.send("阿青 has arrived.\r\n")
            self.game.expect("say Welcome, 阿青\r\n")
            self.game.hang_up()
            self.assertEqual(bot.wait(PATIENCE), 0)

    def test_the_pages_unit_is_valid(self):
        if not shutil.which("systemd-analyze"):
            self.skipTest("systemd-analyze is not installed")
        unit = self.file("wend@.service", example("ini").replace("/usr/local/bin/wend", WEND))
        done = subprocess.run(["systemd-analyze", "verify", unit.with_name("wend@town.service")],
                              capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertNotIn("wend@", done.stderr)
