"""Arguments, remembered worlds, packs, and starts that fail."""
import os
import shutil
import socket
import subprocess
from pathlib import Path

from endtoend import WEND, EndToEnd


class Start(EndToEnd):
    def visit(self, server, *words, says=b"Hello\r\n"):
        client = self.client(*words)
        server.send(says)
        server.hang_up()
        self.assertEqual(client.end(), 0)
        return client

    def notices(self, *words):
        server = self.server()
        return [event["text"] for event in self.visit(server, *server.address, *words).all("notice")]

    def refusing_address(self):
        """A port that is ours, and that nothing listens on."""
        holder = socket.socket()
        self.addCleanup(holder.close)
        holder.bind(("127.0.0.1", 0))
        return holder.getsockname()

    def contents(self):
        return {path: path.is_file() and path.read_bytes() for path in self.home.rglob("*")}

    def fails_cleanly(self, *words):
        before = self.contents()
        message = self.wend(*words, status=1).stderr
        self.assertEqual(len(message.splitlines()), 1, message)
        self.assertEqual(self.contents(), before)
        return message


class Usage(Start):
    def test_help_and_version(self):
        self.assertRegex(self.wend("--version").stdout, r"^wend \d+\.\d+\.\d+\n$")
        self.assertIn("--headless", self.wend("--help").stdout)
        self.assertIn("wend replay", self.wend("replay", "--help").stdout)
        self.assertIn("wend demo", self.wend().stdout)

    def test_wrong_usage(self):
        host, port = self.refusing_address()
        for words in (["--nonsense"], [host, "0"], [host, "65536"], [host, "x"], [host, port, "more"],
                      [host, port, "--json"], ["--headless"], ["replay"], ["maze", "a", "b"]):
            with self.subTest(words):
                self.assertIn("--help", self.wend(*words, status=2).stderr)


class Worlds(Start):
    def test_a_world_is_remembered_with_its_charset_and_map(self):
        server = self.server()
        name = f"127.0.0.1-{server.port}"
        self.visit(server, *server.address, "--charset", "gbk")
        self.assertTrue((self.home / f".local/share/wend/maps/{name}.db").exists())
        self.assertIn(name, self.wend().stdout)
        for words in [name], ["127.0.0.1"], server.address:
            client = self.visit(server, *words, says="客店\r\n".encode("gbk"))
            self.assertEqual(client.all("line")[0]["text"], "客店")

    def test_a_name_is_kept_and_suggested(self):
        server = self.server()
        self.visit(server, *server.address, "--name", "harbour")
        self.visit(server, *server.address)
        self.assertEqual(os.listdir(self.home / ".config/wend/worlds"), ["harbour.ini"])
        self.assertIn("did you mean 'harbour'", self.fails_cleanly("harbor", "--headless"))
        self.assertIn("choose another", self.fails_cleanly(*self.refusing_address(), "--name", "harbour"))

    def test_a_name_is_never_a_path(self):
        for name in "../outside", ".hidden", "", "x" * 300:
            self.assertIn("cannot name", self.fails_cleanly(*self.refusing_address(), "--name", name))

    def test_a_file_written_by_hand_keeps_its_comments(self):
        server = self.server()
        path = self.file(".config/wend/worlds/Home.INI", "\ufeff# mine\r\n[world]\r\n\r\n"
                         f"host = 127.0.0.1 \r\nport = {server.port}\r\ntls = No\r\nmap = town.db\r\n")
        self.visit(server, "home", "--charset", "big5")
        self.assertIn("# mine", path.read_text())
        self.assertIn("charset=big5", path.read_text())
        self.assertTrue(path.with_name("town.db").exists())

    def test_a_broken_world_file_is_named(self):
        self.file(".config/wend/worlds/home.ini", "[world]\nport=1\n")
        self.assertIn("home.ini", self.fails_cleanly("home", "--headless"))


class Scripts(Start):
    def test_files_and_commands_run_in_order(self):
        self.file("b.wend", "\ufeff#showme b\r\n\r\n#showme 中\r\n")
        self.assertEqual(self.notices("-e", "#showme a", "--run", "b.wend", "-e", "#showme 文")[:4],
                         ["a", "b", "中", "文"])

    def test_own_packs_load_unless_one_is_named(self):
        self.file(".config/wend/packs/one.wend", "#showme one")
        self.file(".config/wend/packs/two.WEND", "#showme two")
        self.assertLessEqual({"one", "two"}, set(self.notices()))
        self.assertEqual({"one", "two"} & set(self.notices("--pack", "two")), {"two"})

    def test_an_installed_program_finds_its_packs(self):
        (self.home / "prefix/bin").mkdir(parents=True)
        program = shutil.copy(WEND, self.home / "prefix/bin")
        self.file("prefix/share/wend/triggers/games/installed.wend", "#showme found;#quit")
        done = subprocess.run([program, *map(str, self.refusing_address()), "--headless"], env=self.env,
                              cwd=Path("/"), stdin=subprocess.DEVNULL, capture_output=True, text=True)
        self.assertEqual((done.returncode, done.stdout), (0, "found\n"), done.stderr)


class Failures(Start):
    def test_a_refused_connection(self):
        address = self.refusing_address()
        self.file("old.jsonl", '{"t": 0, "dir": "recv", "b64": ""}\n')
        for more in [], ["--map", "new/town.db", "--record", "new.jsonl"], ["--record", "old.jsonl"]:
            self.assertIn("refused", self.fails_cleanly(*address, "--headless", *more))

    def test_bad_files_and_names(self):
        address = self.server().address
        self.file("broken.wend", "#var a b\n#action {(} {x}\n")
        self.file("gbk.wend", "#var a b\n#showme 客店\n".encode("gbk"))
        self.file("bot.lua", "wend.quit(\n")
        self.file("notes.txt", "These are my notes, and no map.\n")
        for more, words in [(["--run", "broken.wend"], "broken.wend:2"),
                            (["--run", "gbk.wend"], "gbk.wend:2"),
                            (["--run", "absent.wend"], "No such file"), (["--run", "bot.lua"], "bot.lua:2"),
                            (["--run", "/dev/zero"], "limit"), (["--map", "notes.txt"], "notes.txt"),
                            (["--record", "notes.txt"], "not a recording"), (["--pack", "../x"], "maze"),
                            (["--charset", "klingon"], "klingon")]:
            with self.subTest(more):
                self.assertIn(words, self.fails_cleanly(*address, "--headless", *more))

    def test_without_a_terminal(self):
        self.assertIn("--headless", self.fails_cleanly(*self.server().address))

    def test_the_terminal_is_given_back_with_the_message(self):
        terminal = self.terminal(*self.refusing_address())
        self.assertEqual(terminal.until("exit status 1").count("refused"), 1)
        self.assertEqual(terminal.tmux("display", "-p", "#{alternate_on}"), "0\n")
        terminal.type("echo $((6 * 7))")
        self.assertIn("echo $((6 * 7))", terminal.until("\n42"))
