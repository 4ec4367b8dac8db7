"""What is defined at the prompt comes back, and logs."""
from endtoend import EndToEnd, wait_for

WILL_ECHO, WONT_ECHO = b"\xff\xfb\x01", b"\xff\xfc\x01"
HOME = ".config/wend/worlds/home"


class World(EndToEnd):
    def setUp(self):
        super().setUp()
        self.game = self.server()
        self.file(HOME + ".ini", f"[world]\nhost=127.0.0.1\nport={self.game.port}\n")
        self.kept = self.home / (HOME + ".kept")

    def visit(self, *lines, words=()):
        """Types the lines and leaves. Returns what the client said."""
        client = self.client("home", *words)
        client.type(*lines, "#showme done")
        client.until("notice", "done")
        self.game.hang_up()
        self.assertEqual(client.end(), 0)
        return [event["text"] for event in client.events if event["event"] in ("notice", "error")]

    def saved(self, text):
        wait_for(lambda: self.kept.exists() and text in self.kept.read_text(),
                 lambda: f"{text} was not saved")


class Kept(World):
    def test_definitions_come_back_exactly(self):
        listings = "#action", "#alias", "#gag", "#prompt", "#event", "#variable", "#set", "#class"
        before = self.visit(
            r"#act {^(\w+) 说：\{(.*)\}$} {say %1\;;#var last {%2}} 2.5", r"#alias k kill $target \{",
            "#gag a}b", "#alias e ends\\", "#gag { spaced }", "#var target rat",
            r"#var odd {\$target \\ \} ;%1 #quit // x }", "#var copy $odd", r"#var {a \{b} {}",
            "#prompt {^> }", "#event WALK {#showme %{result}}", "#set RATE 3", "#set rate 7",
            "#class diku off", *listings)
        self.assertEqual(self.visit(*listings), before)
        self.assertIn(r"#variable {copy} {$target \ } ;%1 #quit // x }", "".join(before))
        self.assertEqual(self.kept.stat().st_mode & 0o777, 0o600)
        self.assertEqual(self.kept.read_text().lower().count("#set {rate}"), 1)

    def test_removals_are_kept(self):
        self.visit("#alias a b", "#event Walk {x}", "#gag a}b", r"#var {\$x} 1")
        self.visit("#unalias a", "#unevent WALK", "#ungag a}b", r"#unvar {\$x}")
        self.assertNotIn("#", self.kept.read_text())

    def test_only_what_is_typed_is_kept(self):
        self.file("run.wend", "#alias filed x")
        client = self.client("home", "--run", "run.wend", "-e", "#alias set {#var target %1};#set rate 3",
                             "-e", "#action {^go} {#var fired 1;#showme fired}")
        self.game.send("go\r\n")
        client.until("notice", "fired")
        client.type("#read run.wend", "#alias", "#set rate many", "#delay 0 {#var late 1}", "set rat")
        self.saved("rat")
        self.assertEqual(self.kept.read_text().splitlines()[2:], ["#variable {target} {rat}"])

    def test_passwords_are_not_kept(self):
        client = self.client("home")
        self.game.send(WILL_ECHO + b"Password:\r\n")
        client.until("line")
        client.type("#var a hunter2", "swordfish")
        self.game.expect("swordfish")
        self.game.send(WONT_ECHO + b"Welcome\r\n")
        client.until("line")
        for line in "#alias login {bob;swordfish}", "#action {^Password:} {hunter2}", "#var 密码 hunter2":
            client.type(line)
            client.until("notice", "may hold a password")
        client.type("#alias last x")
        self.saved("last")
        self.assertNotRegex(self.kept.read_text(), "hunter2|swordfish")

    def test_hand_edits_and_two_processes_lose_nothing(self):
        startup = self.file(HOME + ".wend", "#alias mine x\n#var v startup\n")
        first, second = self.client("home"), self.client("home")
        first.type("#var v typed", "#alias one 1")
        self.saved("one")
        by_hand = "// mine {\r\n#al two {a;\r\n  b}\r\n#future x\r\n"
        self.kept.write_bytes(b"\xef\xbb\xbf" + self.kept.read_bytes() + (by_hand + "#ALIAS old y").encode())
        second.type("#alias three 3", "#alias old z")
        first.type("#alias four 4")
        self.saved("{z}")
        self.saved("four")
        self.assertIn(by_hand.encode(), self.kept.read_bytes())
        self.assertNotIn("old y", self.kept.read_text())
        third = self.client("home", "-e", "#alias;#showme $v")
        self.assertIn("home.kept:8: unknown command #future", third.until("error")["text"])
        self.assertEqual(third.until("notice")["text"].count("#alias"), 6)
        self.assertEqual(third.until("notice")["text"], "typed")
        self.assertEqual(startup.read_text(), "#alias mine x\n#var v startup\n")

    def test_stray_text_is_not_sent_to_the_game(self):
        self.kept.write_text("My aliases\n#alias a b\n")
        self.assertIn("home.kept:1: this is no #command", self.visit("a")[0])
        self.assertEqual(self.game.heard, b"b\r\n")

    def test_an_open_brace_swallows_nothing_new(self):
        self.kept.write_text("#alias a {oops\n#alias b c\n")
        self.assertIn("never closed", self.visit("#alias a fine")[0])
        self.assertEqual(self.kept.read_text(), "#alias {a} {fine}\n#alias a {oops\n#alias b c\n")

    def test_the_charset_option_outranks_an_older_setting(self):
        self.visit("#set charset gbk")
        for words in ["--charset", "big5"], []:
            self.assertIn("big5", self.visit("#set charset", words=words)[0])

    def test_newer_formats_are_refused(self):
        self.kept.write_text("// wend kept definitions, format 2\n")
        self.assertIn("newer wend", self.wend("home", "--headless", status=1).stderr)
        self.file(HOME + ".ini", "[world]\nformat=2\n")
        self.assertIn("home.ini was written by a newer", self.wend("home", "--headless", status=1).stderr)

    def test_a_failed_save_is_shown_and_tried_again(self):
        client = self.client("home")
        client.type("#showme up")
        client.until("notice")
        self.kept.mkdir()
        client.type("#alias a b")
        client.until("error", "not saved")
        self.kept.rmdir()
        client.type("#quit")
        self.assertEqual(client.end(), 0)
        self.assertIn("#alias {a} {b}", self.kept.read_text())


class Logs(World):
    def logged(self, name, words=""):
        client = self.client("home", "-e", f"#log {name} {words};#gag spam")
        self.game.send(b"a \x1b[31m<b>&\x1b[0m \x1b]0;x\x07z\r\nspam\r\n")
        client.until("line")
        client.type("look")
        self.game.expect("look")
        self.game.send(WILL_ECHO + b"Password:\r\n")
        client.until("line")
        client.type("hunter2")
        self.game.expect("hunter2")
        self.game.hang_up()
        self.assertEqual(client.end(), 0)
        return client

    def test_plain_is_appended_and_private(self):
        path = self.file("game.log", "earlier\n")
        self.logged("~/game.log")
        self.assertEqual(path.read_text(), "earlier\na <b>& z\n> look\nPassword:\n")
        self.assertEqual(path.stat().st_mode & 0o777, 0o600)

    def test_ansi(self):
        self.logged("game.log", "ansi")
        self.assertRegex((self.home / "game.log").read_text(), "^a \x1b\\[[0-9;]+m<b>&\x1b\\[0?m z\n")

    def test_html_keeps_text_as_text(self):
        for _ in range(2):
            self.logged("game.HTML")
        text = (self.home / "game.HTML").read_text()
        self.assertEqual(text.count('a <span style="color:#cd0000;">&lt;b&gt;&amp;</span> z\n&gt; look\n'), 2)
        self.assertEqual(text.count("<pre"), 1)

    def test_a_failed_write_is_shown_once(self):
        errors = self.logged("/dev/full").all("error")
        self.assertEqual(len(errors), 1)
        self.assertIn("No space", errors[0]["text"])

    def test_mistakes_leave_the_log_running_and_off_ends_it(self):
        said = self.visit("#log a.log", "#log no/such.log", "#log b.log pdf", "one", "#log off", "two")
        self.assertIn("cannot log to no/such.log", said[1])
        self.assertIn("plain, ansi or html", said[2])
        self.assertEqual((self.home / "a.log").read_text(), "> one\n")
