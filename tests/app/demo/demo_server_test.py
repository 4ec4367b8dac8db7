"""`wend demo --serve`, as a bare telnet client meets it."""
import random
import socket
import subprocess

from endtoend import PATIENCE, WEND, EndToEnd

GA = b"\xff\xf9"
DO_GMCP = b"\xff\xfd\xc9"


class Caller:
    def __init__(self, address):
        self.socket = socket.create_connection(address, PATIENCE)
        self.unread = b""
        self.greeting = self.until(GA)

    def until(self, mark):
        while mark not in self.unread:
            data = self.socket.recv(65536)
            assert data, f"the server hung up before {mark}, after {self.unread[-200:]}"
            self.unread += data
        before, _, self.unread = self.unread.partition(mark)
        return before

    def ask(self, line):
        self.socket.sendall(line + b"\r\n")
        return self.until(GA)

    def close(self):
        self.socket.close()


class Serving(EndToEnd):
    def serve(self, *words):
        process = subprocess.Popen([WEND, "demo", "--serve", "0", *words], env=self.env,
                                   stdout=subprocess.PIPE)

        def stop():
            with process:
                process.terminate()
            self.assertEqual(process.returncode, 0)
        self.addCleanup(stop)
        host, port = process.stdout.readline().decode().split()[-2:]
        self.assertEqual(host, "127.0.0.1")
        return host, int(port)

    def call(self, address):
        return self._closing(Caller(address))

    def test_players_move_apart(self):
        address = self.serve()
        callers = [self.call(address) for _ in range(50)]
        for number, caller in enumerate(callers):
            self.assertIn(b"Market Cross", caller.greeting)
            caller.ask(b"w" if number % 2 else b"n")
        for number, caller in enumerate(callers):
            self.assertIn(b"West Street" if number % 2 else b"North Street", caller.ask(b"look"))

    def test_speech_arrives_unmarked_and_without_escapes(self):
        address = self.serve()
        speaker, hearer = self.call(address), self.call(address)
        speaker.ask(b"say hi\x1b[2J %s")
        self.assertIn(b"Traveller 1 says, 'hi[2J %s'", hearer.ask(b"score").partition(b"Sect: none")[0])
        self.assertIn(b"Market Cross", hearer.ask(b"look"))

    def test_each_line_ending_ends_one_command(self):
        caller = self.call(self.serve())
        caller.socket.sendall(b"w\nw\r\0w\r\nw\r")
        for name in b"West Street", b"West Street", b"West Gate", b"Hill Road":
            self.assertIn(name, caller.until(GA))

    def test_vitals_come_by_gmcp_once_agreed(self):
        caller = self.call(self.serve())
        self.assertNotIn(b"Char.Vitals", caller.ask(b"n"))
        self.assertIn(b'\xff\xfa\xc9Char.Vitals {"hp":50,', caller.ask(DO_GMCP + b"look"))

    def test_a_long_line_is_refused_once(self):
        caller = self.call(self.serve())
        self.assertIn(b"too long", caller.ask(b"say " + b"x" * 300_000))
        self.assertIn(b"Market Cross", caller.ask(b"look"))

    def test_junk_harms_nobody_else(self):
        address = self.serve()
        bystander = self.call(address)
        noise = random.Random(1).randbytes(20_000)
        for junk in noise, b"\xff\xfa\x56\xff\xf0not zlib", b"\xff\xfa\x18" * 999:
            caller = self.call(address)
            caller.socket.sendall(junk)
            caller.socket.shutdown(socket.SHUT_WR)
            while caller.socket.recv(65536):
                pass
        self.assertIn(b"North Street", bystander.ask(b"n"))

    def test_quit_says_goodbye_and_hangs_up(self):
        caller = self.call(self.serve())
        caller.socket.sendall(b"quit\r\nlook\r\n")
        rest = b"".join(iter(lambda: caller.socket.recv(65536), b""))
        self.assertTrue(rest.endswith(b"Safe roads, traveller.\r\n"), rest)

    def test_chinese_in_gbk(self):
        caller = self.call(self.serve("--lang", "zh", "--charset", "GBK"))
        self.assertIn("中央广场".encode("gbk"), caller.greeting)
        self.assertIn("你说道：“你好”\r\n> ".encode("gbk"), caller.ask("say 你好".encode("gbk")))

    def test_a_port_in_use_is_reported(self):
        port = self.serve()[1]
        self.assertIn("in use", self.wend("demo", "--serve", port, status=1).stderr)

    def test_wrong_usage_names_the_word(self):
        for words in ("--lang", "fr"), ("--seed", "x1"), ("--serve", "70000"), ("town",):
            self.assertIn(words[-1], self.wend("demo", *words, status=2).stderr)
