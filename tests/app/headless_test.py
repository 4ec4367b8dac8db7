"""The client without a screen: its input, its output and its ends."""
import contextlib
import json
import re
import signal
import subprocess
import threading
from pathlib import Path

from endtoend import PATIENCE, WEND, EndToEnd, wait_for


class Headless(EndToEnd):
    def setUp(self):
        super().setUp()
        self.game = self.server()

    def start(self, *words, stdin=subprocess.DEVNULL):
        """A client whose output nobody reads until the test does."""
        process = subprocess.Popen([WEND, *map(str, self.game.address), "--headless", *words], env=self.env,
                                   stdin=stdin, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        self.addCleanup(process.stdout.close)
        self.addCleanup(process.stderr.close)
        return process

    def flood_until_held_back(self):
        """Returns how many bytes of 100-byte lines the client and the kernel took."""
        connection, taken = self.game.accept(), 0
        block = (b"x" * 98 + b"\r\n") * 1000
        connection.settimeout(1)
        with contextlib.suppress(TimeoutError):
            while taken < 200e6:
                taken += connection.send(block[taken % len(block):])
        connection.settimeout(PATIENCE)
        return taken

    def test_events_are_json(self):
        client = self.client(*self.game.address)
        self.game.send('\x1b[31ma "b" \\ \t中\x1b[0m\r\n')
        self.game.send(b"\xff\xfb\xc9\xff\xfa\xc9A.B [1]\xff\xf0")
        self.assertEqual(client.until("line"), {"event": "line", "text": 'a "b" \\ \t中'})
        self.assertEqual(client.until("gmcp"), {"event": "gmcp", "package": "A.B", "data": [1]})
        client.type("say 好", "#walk nowhere")
        self.assertEqual(client.until("sent"), {"event": "sent", "text": "say 好"})
        walk = client.until("walk")
        self.assertEqual((walk["result"], walk["room"], walk["unvisited"]), ("failed", None, []))

    def test_text_shows_a_split_line_once(self):
        process = self.start()
        self.game.send("\x1b[1mhel")
        wait_for(lambda: process.stdout.read1().endswith(b"hel"), lambda: "no partial line")
        self.game.send(b"lo\r\n> \xff\xf9Town\r\n")
        self.assertEqual([process.stdout.readline() for _ in range(3)], [b"lo\n", b"> \n", b"Town\n"])

    def test_stdin_may_be_a_saved_file_and_its_end_ends_nothing(self):
        with self.file("typed", b"\xef\xbb\xbfone\r\n\xff\r\n" + b"x" * 2000000 + b"\r\ntwo").open() as typed:
            process = self.start(stdin=typed)
        self.game.expect("two\r\n")
        self.assertEqual(self.game.heard, b"one\r\ntwo\r\n")
        self.game.send("still here\r\n")
        self.game.hang_up()
        out, errors = process.communicate(timeout=PATIENCE)
        self.assertIn(b"still here\n", out)
        self.assertRegex(errors, rb"^wend: .*UTF-8.*\nwend: .*limit\n$")
        self.assertEqual(process.returncode, 0)

    def test_quit_sends_what_is_queued(self):
        client = self.client(*self.game.address, "-e", "#set rate 2")
        client.type("a;b;c", "#quit")
        self.game.expect("a\r\nb\r\nc\r\n")
        self.game.hang_up()
        self.assertEqual(client.end(), 0)

    def test_timers_fire_and_then_nothing_wakes_it(self):
        client = self.client(*self.game.address, "-e", "#delay 0.05 {ping}")
        self.game.expect("ping\r\n")
        readings = []

        def has_been_still():
            status = Path(f"/proc/{client.process.pid}/status").read_text()
            readings.append(re.findall(r"ctxt_switches:\s+(\d+)", status))
            return len(readings) > 60 and readings[-60] == readings[-1]
        wait_for(has_been_still, lambda: "the idle client keeps waking")

    def test_signals_end_it_cleanly_with_the_map_saved(self):
        for number in signal.SIGTERM, signal.SIGINT, signal.SIGHUP:
            with self.subTest(number):
                game, database = self.server(), f"{number}.db"
                client = self.client(*game.address, "--map", database, "--pack", "diku")
                game.send("Town Square\r\n   It is wide.\r\n[ Exits: n ]\r\n\r\n25H 100M 84V > ")
                client.until("room")
                client.process.send_signal(number)
                self.assertEqual(client.end(), 0)
                self.wend("map", "export", database, f"{number}.hmm")
                self.assertIn("Town Square", (self.home / f"{number}.hmm").read_text())

    def test_a_stalled_reader_holds_the_game_back_and_loses_nothing(self):
        process = self.start("--json")
        taken = self.flood_until_held_back()
        self.assertLess(taken, 100e6)
        closing = threading.Thread(target=self.game.hang_up)
        closing.start()
        events = [json.loads(line) for line in process.stdout]
        closing.join()
        self.assertEqual(sum(event.get("text") == "x" * 98 for event in events), (taken + 2) // 100)
        self.assertEqual(process.wait(PATIENCE), 0)

    def test_a_stalled_reader_does_not_keep_it_from_ending(self):
        process = self.start()
        self.flood_until_held_back()
        process.terminate()
        self.assertEqual(process.wait(PATIENCE), 0)

    def test_it_ends_quietly_when_its_reader_goes(self):
        process = self.start()
        process.stdout.close()
        self.game.send("Hello\r\n")
        self.assertEqual((process.wait(PATIENCE), process.stderr.read()), (0, b""))

    def test_a_terminal_does_not_show_a_password(self):
        terminal = self.terminal(*self.game.address, "--headless")
        self.game.send(b"\xff\xfb\x01Password: \xff\xf9")
        terminal.until("Password:")
        terminal.type("s3cret")
        self.game.expect("s3cret\r\n")
        self.game.send(b"\xff\xfc\x01\r\nWelcome\r\n")
        terminal.until("Welcome")
        terminal.type("look")
        self.assertNotIn("s3cret", terminal.until("look"))
