"""--record and `wend replay`."""
import base64
import json

from endtoend import EndToEnd


def record(seconds, direction, text):
    return json.dumps({"t": seconds, "dir": direction, "b64": base64.b64encode(text.encode()).decode()})


def story(events):
    return [(e["event"], e["text"]) for e in events if e["event"] in ("line", "prompt", "sent")]


class Recordings(EndToEnd):
    def replay(self, path, *words):
        done = self.wend("replay", path, "--headless", "--json", *words)
        return [json.loads(line) for line in done.stdout.splitlines()]

    def test_a_replay_repeats_the_game_and_the_password_is_in_neither(self):
        tape = self.file("tape.jsonl", (record(0, "recv", "An older game\r\n") + "\n") * 100)
        game = self.server()
        client = self.client(*game.address, "--record", tape)
        game.send(b"\xff\xfb\x01Password: \xff\xf9")
        client.until("prompt")
        client.type("s3cret")
        game.expect("s3cret\r\n")
        game.send(b"\xff\xfc\x01" + "欢迎\r\n".encode())
        client.until("line")
        client.type("look")
        game.expect("look\r\n")
        game.hang_up()
        self.assertEqual(client.end(), 0)

        self.assertEqual(tape.stat().st_mode & 0o777, 0o600)
        wire = b"".join(base64.b64decode(json.loads(row)["b64"]) for row in tape.read_text().splitlines())
        self.assertIn(b"look\r\n", wire)
        self.assertNotIn(b"s3cret", wire)
        self.assertEqual(story(self.replay(tape)), story(client.events))

    def test_timers_run_on_the_recordings_clock(self):
        tape = self.file("tape.jsonl", record(0, "recv", "a\r\n") + "\n" + record(86400, "recv", "b\r\n"))
        events = self.replay(tape, "-e", "#delay 3600 {#showme one;#delay 3600 {#showme two}}",
                             "-e", "#delay 90000 {#showme never}")
        self.assertEqual([e["text"] for e in events][:4], ["a", "one", "two", "b"])
        self.assertNotIn("never", [e["text"] for e in events])
        self.assertEqual(list(self.home.iterdir()), [tape])

    def test_a_file_as_editors_save_it(self):
        rows = [record(0, "recv", "a\r\n"), "", record(1, "send", "n\r\n"), record(1, "recv", ""), ""]
        for line_end in "\r\n", "\r":
            tape = self.file("tape.jsonl", "\ufeff" + line_end.join(rows))
            self.assertEqual(story(self.replay(tape)), [("line", "a"), ("sent", "n")])

    def test_a_bad_line_is_named_after_what_came_before_it(self):
        for bad in ("hello", record(-1, "recv", ""), record(1, "up", ""), "x" * 17000000,
                    '{"t": 1, "dir": "recv", "b64": "?"}'):
            with self.subTest(bad[:50]):
                self.file("tape.jsonl", record(0, "recv", "a\r\n") + "\n" + bad)
                done = self.wend("replay", "tape.jsonl", "--headless", status=1)
                self.assertTrue(done.stdout.startswith("a\n"))
                self.assertRegex(done.stderr, r"^wend: tape.jsonl:2: .*\n$")

    def test_a_full_disk_stops_the_recording_and_not_the_game(self):
        game = self.server()
        client = self.client(*game.address, "--record", "/dev/full")
        game.send("a\r\n")
        self.assertIn("No space left", client.until("error")["text"])
        game.send("b\r\n")
        client.until("line", "b")
        self.assertEqual(len(client.all("error")), 1)

    def test_on_the_screen_it_stays_until_quit(self):
        terminal = self.terminal("replay", self.file("tape.jsonl", record(0, "recv", "Long ago\r\n")))
        self.assertIn("Long ago", terminal.until("The recording has ended"))
        terminal.type("#quit")
        terminal.until("exit status 0")
