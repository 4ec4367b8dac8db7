"""`wend demo --world`: any map served as a game."""
import socket
import subprocess

from endtoend import PATIENCE, WEND, EndToEnd

FORMS = r"""HMM1.0>UTF8
Room>gate|Gate|||out=|open door\&n,hall,,1;e。,yard,,1|
Room>hall|great hall||||knock 1\&knock 1\&u*,loft,,1;s,gate,,1|
Room>loft|阁楼||||n\&n\&n,wood,,1|
Room>wood|Wood||||jump,pit,,1;climb,peak,climb^30,1|
Room>peak|Peak||||#glide far,gate,,1|
Room>pit|Pit||||w,gate,!heavy^,1|
Room>yard|Yard||||w,gate,,1;e,barn,,1|
Room>barn|Barn||||w,yard,,1|
Marker>top|peak|||
Shortcut>fly|||out=|fly*|pit|wings=|1
"""


class Rehearsal(EndToEnd):
    def start(self, *words, world=None, start="gate"):
        world = world or self.file("forms.hmm", FORMS)
        client = self.client("demo", "--world", world, "--seed", 1, "--start", start,
                             "-e", "#set rate 0", *words)
        client.until("room")
        return client

    def walk(self, client, *targets):
        for target in targets:
            client.type(f"#walk {target}")
            walk = client.until("walk")
            self.assertEqual((walk["result"], walk["room"]), ("arrived", target), client.events[-12:])

    def answer(self, client, command, wanted):
        client.type(command)
        client.until("line", wanted)

    def test_every_form_of_exit_is_walked(self):
        for language in "en", "zh":
            with self.subTest(language):
                client = self.start("--lang", language, "--tag", "climb=30", "--tag", "wings",
                                    "-e", "#tag climb 30;#tag wings 1")
                self.walk(client, "yard", "pit", "gate", "peak")
                self.assertEqual([event["text"] for event in client.all("sent")],
                                 "e,w,fly,w,open door,n,knock 1,knock 1,u,n,n,n,climb".split(","))
                self.answer(client, "glide far", "Gate")

    def test_a_way_needs_all_its_commands_and_its_tags(self):
        client = self.start("--tag", "climb=29")
        self.answer(client, "n", "cannot go that way")
        self.answer(client, "fly", "not open to you")
        self.walk(client, "wood")
        self.answer(client, "climb", "not open to you")

    def test_a_database_is_left_as_it_was(self):
        self.wend("map", "import", self.file("forms.hmm", FORMS), "town")
        before = (self.home / "town").read_bytes()
        client = self.start(world="town", start="barn")
        self.assertEqual(client.all("room")[0]["key"], "barn")
        client.type("#map set room name Shed")
        self.walk(client, "hall")
        client.type("#quit")
        self.assertEqual(client.end(), 0)
        self.assertEqual((self.home / "town").read_bytes(), before)

    def test_a_blocker_stays_until_it_is_fought(self):
        client = self.start("--blockers", "100,3600")
        self.answer(client, "e", "blocks your way")
        self.answer(client, "e", "blocks your way")
        self.answer(client, "look", "A bandit leans")
        self.answer(client, "kill bandit", "runs")
        self.answer(client, "e", "Yard")
        self.answer(client, "e", "blocks your way")

    def test_busy_spells_and_lag_only_delay_a_walk(self):
        for language, refusal in ("en", "stunned"), ("zh", "正忙着"):
            with self.subTest(language):
                client = self.start("--lang", language, "--busy", "100,0.05", "--lag", "50,0.02")
                self.walk(client, "barn", "hall")
                self.assertIn(refusal, str(client.all("line")))
                self.assertEqual(client.all("blocked"), [])

    def test_a_real_map_is_crossed(self):
        client = self.start("--lang", "zh", "--tag", "ride", start="2460",
                            world=self.shared("data/maps/hongchen.hmm"))
        self.walk(client, "3475", "955")
        client.type("#tag ride 1")
        self.walk(client, "1882")
        self.assertEqual(client.all("sent")[-1]["text"], "rideto dali")

    def test_the_seed_repeats_the_luck_of_200_players(self):
        def play():
            words = "--serve 0 --seed 3 --start gate --blockers 30 --lag 20,0.01".split()
            with subprocess.Popen([WEND, "demo", "--world", self.file("forms.hmm", FORMS), *words],
                                  stdout=subprocess.PIPE) as server:
                try:
                    address = ("127.0.0.1", int(server.stdout.readline().split()[-1]))
                    players = [socket.create_connection(address, PATIENCE) for _ in range(200)]
                    for player in players:
                        self.addCleanup(player.close)
                        player.sendall(b"e\r\nkill\r\nw\r\nkill\r\nquit\r\n")
                    return [b"".join(iter(lambda: player.recv(65536), b"")) for player in players]
                finally:
                    server.terminate()
        first = play()
        self.assertEqual(first, play())
        self.assertTrue(all(b"Safe roads" in text for text in first))
        self.assertIn(sum(b"Yard" not in text for text in first), range(35, 90))

    def test_mistakes_are_named(self):
        self.file("forms.hmm", FORMS)
        self.file("empty.hmm", "HMM1.0>UTF8\n")
        for words, status, cause in (
            (["--world", "absent.db"], 1, "absent.db"),
            (["--world", "empty.hmm"], 1, "no rooms"),
            (["--world", "forms.hmm", "--start", "gait"], 1, "gait"),
            (["--busy", "101"], 2, "--busy takes a percentage"),
            (["--lag", "5,"], 2, "--lag takes a percentage"),
            (["--blockers", "nan"], 2, "--blockers takes a percentage"),
            (["--tag", "climb=high"], 2, "high"),
        ):
            with self.subTest(words):
                self.assertIn(cause, self.wend("demo", "--serve", 0, *words, status=status).stderr)
        self.assertFalse((self.home / "absent.db").exists())
