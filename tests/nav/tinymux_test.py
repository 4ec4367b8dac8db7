"""Maps and walks a town on a real TinyMUX, with no set-up."""
import os
import shutil
import socket
import subprocess
import sys

from endtoend import PATIENCE, EndToEnd, wait_for

INSTALLER = "/usr/games/tinymux-install"
ISOLATED = ["unshare", "--map-root-user", "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"]

#           Garden - Orchard      The two Alleys look alike. The Gate's north exit is locked
#             |         |         once it is mapped. A named exit leads from the Square to the
#            Gate     Alley       Town Hall.
#             |         |
#            Lane     Alley
#             |         |
#   Well -- Square -- Corner
ROOMS = {"square": "Square", "lane": "Lane", "gate": "Gate", "garden": "Garden", "orchard": "Orchard",
         "corner": "Corner", "near": "Alley", "far": "Alley", "well": "Well", "hall": "Town Hall"}
NORTH, EAST = ("North;n", "South;s"), ("East;e", "West;w")
WAYS = [("square", "lane", NORTH), ("lane", "gate", NORTH), ("gate", "garden", NORTH),
        ("garden", "orchard", EAST),
        ("square", "corner", EAST), ("corner", "near", NORTH), ("near", "far", NORTH),
        ("far", "orchard", NORTH),
        ("well", "square", EAST), ("square", "hall", ("Town Hall <TH>;th", "Out;o"))]
STROLL = [("west", "well"), ("east", "square"), ("th", "hall"), ("out", "square"), ("north", "lane"),
          ("north", "gate"), ("north", "garden"), ("east", "orchard"), ("south", "far"), ("south", "near"),
          ("south", "corner"), ("west", "square")]


def isolate():
    """Runs this test again where there is no network but loopback, if such a place can be made."""
    os.environ["PATH"] += ":/usr/sbin:/sbin"
    if (len(socket.if_nameindex()) > 1 and "WEND_ISOLATED" not in os.environ and shutil.which(ISOLATED[0])
            and subprocess.run([*ISOLATED, "true"], capture_output=True).returncode == 0):
        os.execvpe(ISOLATED[0], [*ISOLATED, sys.executable, *sys.orig_argv[1:]],
                   {**os.environ, "WEND_ISOLATED": "1"})


isolate()


class Town(EndToEnd):
    def setUp(self):
        if not os.path.exists(INSTALLER):
            self.skipTest("Debian's tinymux is not installed")
        super().setUp()
        self.start_server()
        self.wizard = self.connect()
        self.lines = self.wizard.makefile(encoding="latin-1")
        self.addCleanup(self.lines.close)
        self.addCleanup(self.wizard.close)
        self.order("connect wizard potrzebie")  # the package's default, on our own new database
        self.numbers = {room: self.order(f"@dig {name}", "think lastcreate(me,r)")
                        for room, name in ROOMS.items()}
        for room, name in ROOMS.items():
            self.order(f"@desc {self.numbers[room]}=Dust lies on the {name.lower()}.%r%rNothing stirs.")
        for here, there, (way, back) in WAYS:
            self.order(f"@tel {self.numbers[here]}", f"@open {way}={self.numbers[there]},{back}")
        self.order(f"@tel {self.numbers['gate']}", "@pcreate Rover=rover-test",
                   f"@tel *Rover={self.numbers['square']}")

    def start_server(self):
        subprocess.run([INSTALLER], cwd=self.home, check=True, capture_output=True, timeout=PATIENCE)
        game = self.home / "tinymux/game"
        with socket.create_server(("127.0.0.1", 0)) as spare:
            self.address = spare.getsockname()
        settings = (game / "netmux.conf").read_text().replace("port 2860", f"port {self.address[1]}")
        (game / "netmux.conf").write_text(settings + "ip_address 127.0.0.1\nhostnames no\n"
                                          "command_quota_increment 1000\ncommand_quota_max 1000\n")
        server = subprocess.Popen(["bin/netmux", "-c", "netmux.conf", "-p", "netmux.pid", "-e", "."],
                                  cwd=game,
                                  env={**self.env, "LD_LIBRARY_PATH": "bin"}, stdin=subprocess.DEVNULL,
                                  stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        self.addCleanup(server.wait)
        self.addCleanup(server.kill)

    def connect(self):
        def attempt():
            try:
                return socket.create_connection(self.address, PATIENCE)
            except ConnectionRefusedError:
                return None
        return wait_for(attempt, lambda: "TinyMUX did not start")

    def order(self, *commands):
        """Runs commands as the wizard, and returns the last line of their output."""
        self.wizard.sendall("".join(f"{command}\r\n" for command in (*commands, "think DONE")).encode())
        return ["", *iter(lambda: next(self.lines).strip(), "DONE")][-1]

    def walk(self, client, key):
        client.type(f"#walk {key}")
        return client.until("walk")

    def play(self):
        client = self.client(*self.address)
        client.until("line", "connect")
        client.type("connect Rover rover-test")
        keys = {"square": client.until("room")["key"]}
        for way, room in STROLL:
            client.type(way)
            seen = client.until("room")
            self.assertEqual((seen["name"], seen["key"]),
                             (ROOMS[room], keys.setdefault(room, seen["key"])))
        self.assertEqual(len(set(keys.values()) - {None}), len(ROOMS))

        self.order("@lock north=#1")
        for room in ("garden", "hall", "far", "well"):
            self.assertEqual(self.walk(client, keys[room])["result"], "arrived", client.events[-20:])
            self.assertEqual(self.order("think loc(*Rover)"), self.numbers[room])
        self.assertEqual([(ban["from"], ban["to"]) for ban in client.all("blocked")],
                         [(keys["gate"], keys["garden"])])
        self.assertEqual(client.all("error"), [])
        return client

    def test_as_a_player(self):
        shown = [line["text"] for line in self.play().all("line")]
        self.assertIn("Square", shown)

    def test_as_a_builder(self):
        self.order(*(f"@chown {number}=*Rover" for number in self.numbers.values()))
        shown = [line["text"] for line in self.play().all("line")]
        self.assertTrue(any(line.startswith(f"Square({self.numbers['square']}R") for line in shown))

    def test_a_lock_with_words_of_its_own(self):
        self.order("@fail north=The gardener shakes her head.")
        self.assertIn("The gardener shakes her head.", [line["text"] for line in self.play().all("line")])
