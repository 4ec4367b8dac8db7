"""Files as editors really save them work as clean ones do."""
from endtoend import SOURCE, EndToEnd
from workloads import recording

COMMANDS = "// greets\n#action {^Hello (\\w+)$} {\n  #showme 你好 %1\n}\n"
LUA = '#!/usr/bin/env wend\n-- greets\nprint("你好 " ..\n"bob")\n'
HABITS = {"clean": lambda text: text,
          "CRLF": lambda text: text.replace("\n", "\r\n"),
          "BOM": lambda text: "\ufeff" + text,
          "blank lines": lambda text: text.replace("\n", "\n\n \n"),
          "no last line end": str.rstrip,
          "all at once": lambda text: "\ufeff" + text.replace("\n", "\r\n\r\n")}


class SavedFiles(EndToEnd):
    def setUp(self):
        super().setUp()
        self.game = recording(self.home, b"Hello bob\r\n")

    def each_way(self, name, text, read):
        """What `read` makes of the file, which is the same however it was saved."""
        results = {}
        for habit, spoil in HABITS.items():
            stem, extension = name.rsplit(".", 1)
            path = self.file(f"{stem}.{extension.upper()}" if habit == "all at once" else name, spoil(text))
            results[habit] = read(path)
            path.unlink()
        self.assertEqual(results, dict.fromkeys(HABITS, results["clean"]))
        return results["clean"]

    def play(self, *options, status=0):
        return self.wend("replay", self.game, "--headless", *options, status=status)

    def test_command_files_and_lua(self):
        for name, text in ("a.wend", COMMANDS), ("a.lua", LUA):
            self.assertIn("你好 bob", self.each_way(name, text, lambda path: self.play("--run", path).stdout))
            self.assertIn("你好 bob", self.play("--run", self.file(name, text.replace("\n", "\r"))).stdout)

    def test_packs(self):
        self.assertIn("你好 bob",
                      self.each_way(".config/wend/packs/a.wend", COMMANDS, lambda _: self.play().stdout))

    def test_recordings(self):
        shown = self.each_way("a.jsonl", self.game.read_text() * 2,
                              lambda path: self.wend("replay", path, "--headless").stdout)
        self.assertEqual(shown, "Hello bob\n" * 2)

    def test_maps(self):
        def exported(path):
            self.wend("map", "import", path, "a.db")
            self.wend("map", "export", "a.db", "out.hmm")
            (self.home / "a.db").unlink()
            return (self.home / "out.hmm").read_text()
        self.assertIn("Room>house-hall|",
                      self.each_way("a.hmm", (SOURCE / "maps/house.hmm").read_text(), exported))

    def test_grids(self):
        route = self.each_way("a.txt", "terrain ~ 5\n.#.\n.~.\n",
                              lambda path: self.wend("grid", "route", path, "0,0", "2,0").stdout)
        self.assertIn("cost 8", route)

    def test_other_encodings_are_named(self):
        for name, text in ("a.wend", COMMANDS), ("a.lua", LUA), (".config/wend/packs/a.wend", COMMANDS):
            for encoding, cause in ("gbk", ":3: this is not UTF-8"), ("utf-16", ": this is UTF-16"):
                path = self.file(name, text.encode(encoding))
                options = [] if "packs" in name else ["--run", path]
                self.assertIn(f"{path}{cause}", self.play(*options, status=1).stderr)
