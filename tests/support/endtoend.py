"""What end-to-end tests share: a scratch home, a headless client, a scripted server and a terminal.

    class Greeting(EndToEnd):
        def test_is_shown(self):
            server = self.server()
            client = self.client(*server.address)
            server.send("Hello\\r\\n")
            self.assertEqual(client.until("line")["text"], "Hello")

Everything waits for a condition, and is cleaned up when the test ends.
"""
import json
import os
import queue
import shlex
import socket
import subprocess
import tempfile
import threading
import time
import unittest
from pathlib import Path

WEND = os.path.abspath(os.environ["WEND"])
SOURCE = Path(os.environ["WEND_SOURCE"])
PATIENCE = 60  # seconds; only a failing test waits this long


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def wait_for(condition, describe):
    """The first true value of condition(). describe() words the failure."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(describe())
        time.sleep(.02)
    return value


class Server:
    """Listens on loopback. The test is its script; `heard` holds all that has been read."""

    def __init__(self):
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.listener.settimeout(PATIENCE)
        self.port = self.listener.getsockname()[1]
        self.address = ("127.0.0.1", self.port)
        self.connection, self.heard, self.matched = None, b"", 0

    def accept(self):
        if not self.connection:
            self.connection = self.listener.accept()[0]
            self.connection.settimeout(PATIENCE)
            self.connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return self.connection

    def send(self, content):
        self.accept().sendall(as_bytes(content))

    def expect(self, content):
        """Reads until this arrives, later than whatever was expected before."""
        wanted = as_bytes(content)
        while (at := self.heard.find(wanted, self.matched)) < 0:
            data = self.accept().recv(65536)
            assert data, f"the client hung up before {wanted}; it sent {self.heard[-200:]}"
            self.heard += data
        self.matched = at + len(wanted)

    def hang_up(self):
        """Closes in good order, reading what the client still sends. The next client may connect."""
        with self.accept() as connection:
            connection.shutdown(socket.SHUT_WR)
            self.heard += b"".join(iter(lambda: connection.recv(65536), b""))
        self.connection = None

    def close(self):
        if self.connection:
            self.connection.close()
        self.listener.close()


class Client:
    """wend with --headless --json. `events` holds all that has been read from it."""

    def __init__(self, words, env, folder):
        self.process = subprocess.Popen([WEND, *map(str, words), "--headless", "--json"], env=env, cwd=folder,
                                        stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.incoming, self.events = queue.Queue(), []
        self.reader = threading.Thread(target=self._read, daemon=True)
        self.reader.start()

    def _read(self):
        for line in self.process.stdout:
            self.incoming.put(line)
        self.incoming.put(None)

    def _next(self):
        try:
            line = self.incoming.get(timeout=PATIENCE)
        except queue.Empty:
            raise AssertionError(f"the client went quiet after {self.events[-5:]}") from None
        if line is None:
            return None
        self.events.append(json.loads(line))
        return self.events[-1]

    def type(self, *lines):
        self.process.stdin.write("".join(line + "\n" for line in lines).encode())
        self.process.stdin.flush()

    def until(self, kind, containing=""):
        """The next event of this kind, with `containing` in its text."""
        while event := self._next():
            if event["event"] == kind and containing in (event.get("text") or ""):
                return event
        raise AssertionError(f"the client ended before {kind} {containing!r}, after {self.events[-5:]}")

    def end(self):
        """Reads the remaining events, and returns the exit status."""
        while self._next():
            pass
        return self.process.wait(PATIENCE)

    def all(self, kind):
        return [event for event in self.events if event["event"] == kind]

    def close(self):
        """A client still running must end cleanly, which under the sanitizers means without a leak."""
        running = self.process.poll() is None
        self.process.terminate()
        try:
            status = self.process.wait(PATIENCE)
        finally:
            self.process.kill()
            self.reader.join()
            self.process.stdin.close()
            self.process.stdout.close()
        assert not running or status == 0, f"the client ended with status {status}"


class Terminal:
    """wend in a tmux of its own. Afterwards the shell prints `exit status N` and stays."""

    def __init__(self, words, env, folder, size):
        self.env = env
        self.tmux_socket = tempfile.mktemp(prefix="tmux-", dir=folder)
        script = f'{shlex.join([WEND, *map(str, words)])}; echo "exit status $?"; exec sh'
        self.tmux("-f", "/dev/null", "new-session", "-d", "-x", size[0], "-y", size[1], "-c", folder,
                  "sh", "-mc", script)

    def tmux(self, *words):
        return subprocess.run(["tmux", "-u", "-S", self.tmux_socket, *map(str, words)], env=self.env,
                              check=True, capture_output=True, text=True, timeout=PATIENCE).stdout

    def screen(self, colours=False):
        return self.tmux("capture-pane", "-p", *["-e"] * colours)

    def until(self, wanted):
        """The screen, once it holds this text or satisfies this function."""
        def shown():
            screen = self.screen()
            return (wanted(screen) if callable(wanted) else wanted in screen) and screen
        return wait_for(shown, lambda: f"no {wanted!r} on the screen:\n{self.screen()}")

    def press(self, *keys):
        """Keys by tmux's names: Enter, Escape, PageUp, C-z."""
        self.tmux("send-keys", *keys)

    def write(self, text):
        self.tmux("send-keys", "-H", *(f"{byte:02x}" for byte in text.encode()))

    def type(self, line):
        self.write(line + "\r")

    def resize(self, columns, rows):
        self.tmux("resize-window", "-x", columns, "-y", rows)

    def close(self):
        self.tmux("kill-server")


class EndToEnd(unittest.TestCase):
    """Gives each test a scratch `home`, which is also the working directory of what it starts."""

    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="wend-", ignore_cleanup_errors=True)
        self.addCleanup(scratch.cleanup)
        self.home = Path(scratch.name)
        inherited = {name: value for name, value in os.environ.items()
                     if not name.startswith(("XDG_", "LC_", "TMUX"))}
        self.env = {**inherited, "HOME": scratch.name, "LANG": "C.UTF-8"}

    def _closing(self, thing):
        self.addCleanup(thing.close)
        return thing

    def file(self, name, content):
        path = self.home / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(as_bytes(content))
        return path

    def shared(self, name):
        """Real data kept outside the project; skips the test where it is absent."""
        path = SOURCE.parent / "shared" / name
        if not path.exists():
            self.skipTest(f"{name} is not beside the checkout")
        return path

    def wend(self, *words, stdin=b"", status=0):
        """Runs to the end and checks the status. The result has `stdout` and `stderr` as text."""
        done = subprocess.run([WEND, *map(str, words)], input=as_bytes(stdin), env=self.env, cwd=self.home,
                              capture_output=True, timeout=PATIENCE)
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def server(self):
        return self._closing(Server())

    def client(self, *words):
        return self._closing(Client(words, self.env, self.home))

    def terminal(self, *words, size=(100, 30)):
        return self._closing(Terminal(words, self.env, self.home, size))
