"""Files that a release wrote, in tests/fixtures/VERSION, still open. They are never regenerated."""
import re
import shutil

from endtoend import SOURCE, EndToEnd

FIXTURES = SOURCE / "tests/fixtures/0.1"
MAP = ".local/share/wend/maps/valley.db"
PLACES = {"valley.db": MAP,
          "valley.ini": ".config/wend/worlds/valley.ini",
          "valley.kept": ".config/wend/worlds/valley.kept",
          "valley.history": ".local/share/wend/history/valley",
          "taught-valley.wend": ".config/wend/packs/taught-valley.wend"}


class FirstRelease(EndToEnd):
    def setUp(self):
        super().setUp()
        for name, place in PLACES.items():
            shutil.copyfile(FIXTURES / name, self.file(place, ""))
        self.game = self.server()
        world = self.home / PLACES["valley.ini"]
        world.write_text(re.sub(r"port=\d+", f"port={self.game.port}", world.read_text()))

    def play(self):
        client = self.client("valley")
        self.game.send("欢迎\r\n".encode("gbk"))
        return client

    def test_rooms_and_records(self):
        self.wend("map", "check", MAP)
        self.wend("map", "export", MAP, "out.hmm")
        exported = (self.home / "out.hmm").read_text().splitlines()
        self.assertLessEqual(set((FIXTURES / "valley.hmm").read_text().splitlines()), set(exported))

    def test_grid(self):
        self.play().type("#grid save moor moor.txt", "saved")
        self.game.expect("saved")
        self.assertEqual((self.home / "moor.txt").read_text(), (FIXTURES / "moor.txt").read_text())

    def test_lua_variable(self):
        self.play().type("#lua wend.send('gold ' .. wend.store.get('bag').gold)")
        self.game.expect("gold 7\r\n")

    def test_world_file(self):
        self.assertRegex(self.wend().stdout, r"valley +127\.0\.0\.1")
        self.assertEqual(self.play().until("line")["text"], "欢迎")

    def test_kept_definitions(self):
        client = self.play()
        client.type("k $inn")
        self.game.expect("kill 客栈\r\n".encode("gbk"))
        self.game.send("Bob arrives\r\n")
        self.game.expect("greet Bob\r\n")
        self.assertEqual(client.all("error"), [])

    def test_taught_pack_and_lattice(self):
        client = self.play()
        self.game.send("== Floor 3 ==\r\nA cold wind blows.\r\nWays out: up, down\r\n> ")
        room = client.until("room")
        self.assertEqual((room["key"], room["exits"]), ("tower:0,0,3", ["up", "down"]))

    def test_history(self):
        terminal = self.terminal("valley")
        self.game.send("Welcome\r\n")
        terminal.until("Welcome")
        terminal.press("Up", "Up", "Enter")
        self.game.expect("say done\r\n")

    def test_recording(self):
        shown = self.wend("replay", FIXTURES / "valley.jsonl", "--headless", "--charset", "gbk").stdout
        self.assertIn("欢迎 Welcome\n", shown)
        self.assertIn("Ways out: north, east\n", shown)
