"""The input line, in tmux, against a scripted server."""
import base64
import json

from endtoend import EndToEnd

ECHO_OFF, ECHO_ON = b"\xff\xfb\x01", b"\xff\xfc\x01"


class InputLine(EndToEnd):
    def setUp(self):
        super().setUp()
        self.game = self.server()
        self.connect()

    def connect(self):
        self.tty = self.terminal(*self.game.address, "--record", "wire.jsonl", size=(80, 24))
        self.game.send("Welcome\r\n")
        self.tty.until("Welcome")

    def shows(self, line):
        return self.tty.until(lambda screen: screen.splitlines()[-1] == line)

    def paste(self, text):
        self.tty.tmux("set-buffer", text)
        self.tty.tmux("paste-buffer", "-p")

    def test_history_is_recalled_by_prefix_and_searched(self):
        for line in ("kill rat", "say 你好", "kill ox", "look"):
            self.tty.type(line)
        self.tty.press("k", "Up", "Up")
        self.shows("› kill rat")
        self.tty.press("Down", "Down", "C-r", "I", "l")
        self.shows("History: Il › kill ox")
        self.tty.press("C-r")
        self.shows("History: Il › kill rat")
        self.tty.press("z")
        self.shows("History: Ilz › no such line")
        self.tty.press("C-g")
        self.shows("› k")
        self.tty.press("C-r")
        self.tty.type("好")
        self.game.expect("look\r\nsay 你好\r\n")

    def test_tab_cycles_through_words_on_the_screen(self):
        self.game.send("A Goblin holds a goblet.\r\n这里有店小二(Xiao er)。\r\n")
        self.tty.until("店小二")
        self.tty.write("kill gob\t")
        self.assertRegex(self.shows("› kill goblin"), r" goblin  goblet +1/2")
        self.tty.press("Tab")
        self.shows("› kill goblet")
        self.tty.press("BTab", "Escape")
        self.shows("› kill gob")
        self.tty.type("\t;ask xi\t;say 你好店\t")
        self.game.expect("kill goblin\r\nask xiao\r\nsay 你好店小二\r\n")

    def test_the_keypad_walks_only_on_an_empty_line(self):
        self.tty.press("KP8", "KP3", "b", "KP1", "KP0", "KPEnter")
        self.game.expect("n\r\nse\r\nb10\r\n")
        self.tty.type("#set keypad off")
        self.tty.press("KP1", "Enter")
        self.game.expect("1\r\n")

    def test_a_key_is_named_bound_and_pressed(self):
        for key, name in (("S-F5", "Shift-F5"), ("M-k", "Alt-K"), ("C-Up", "Ctrl-Up"), ("F2", "F2")):
            self.tty.write("#macro ")
            self.tty.press("C-v", key)
            self.shows(f"› #macro {name}")
            self.tty.type(f" {{say {name}}}")
            self.tty.press(key)
            self.game.expect(f"say {name}\r\n")

    def test_a_paste_completes_and_presses_nothing(self):
        self.tty.type("#macro Ctrl-X {flee}")
        self.paste("Wel\t\x18\x15\x1bb\x1bOx\nx")
        self.shows("› Wel b↵x")
        self.tty.press("C-_")
        self.tty.type("first")
        self.game.expect("first\r\n")
        self.assertEqual(self.game.heard, b"first\r\n")

    def test_no_key_brings_a_password_back(self):
        self.tty.type("#macro F5 {flee}")
        self.tty.type("#log game.log")
        self.tty.write("ahead")
        self.shows("› ahead")
        self.game.send(ECHO_OFF + b"Password: ")
        self.tty.until("Ctrl-O")
        self.tty.write("hunter1")
        self.tty.press("C-u", "C-y", "C-_", "Up", "C-r", "F5", "M-.", "C-v")
        self.tty.write("hunter\t")
        self.tty.press("KP2", "Enter")
        self.game.expect("hunter2\r\n")
        self.assertTrue(self.game.heard.endswith(b"\x01hunter2\r\n"), self.game.heard)
        self.tty.write("hunter3")
        self.shows("› *******")
        self.game.send(ECHO_ON + b"\r\nHello\r\n")
        self.shows("› ahead")
        for keys in (["C-_"], ["C-y"], ["Up"], ["M-."], ["C-r", "h", "u", "Right"], ["h", "u", "Tab"]):
            self.tty.press(*keys, "Enter")
        self.tty.type("done")
        self.game.expect("done\r\n")
        self.assertEqual(self.game.heard.count(b"hunter"), 1)
        self.assertTrue((self.home / "game.log").exists())
        recorded = [json.loads(line) for line in (self.home / "wire.jsonl").read_text().splitlines()]
        self.assertNotIn(b"hunter", b"".join(base64.b64decode(entry["b64"]) for entry in recorded))
        for path in self.home.rglob("*"):
            self.assertFalse(path.is_file() and b"hunter" in path.read_bytes(), path)

    def test_ctrl_o_overrules_a_game_that_keeps_echo_off(self):
        self.game.send(ECHO_OFF + b"> ")
        self.tty.until("Ctrl-O")
        self.tty.write("secret")
        self.tty.press("C-o", "l")
        self.shows("› l")
        self.tty.press("C-o", "x")
        self.shows("› *")

    def test_history_and_macros_outlive_the_program(self):
        self.tty.type("#macro F5 {flee}")
        self.tty.type("say 再见")
        self.game.expect("再见\r\n")
        self.tty.type("#quit")
        self.game.hang_up()
        self.tty.until("exit status")
        self.connect()
        self.tty.press("s", "Up")
        self.shows("› say 再见")
        self.tty.press("F5")
        self.game.expect("flee\r\n")
