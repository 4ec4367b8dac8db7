"""Edits that outlast the client, and two clients on one map file in the practice world."""
import subprocess

from endtoend import WEND, EndToEnd, wait_for


class Sharing(EndToEnd):
    def setUp(self):
        super().setUp()
        server = subprocess.Popen([WEND, "demo", "--serve", "0"], env=self.env, stdout=subprocess.PIPE)
        self.addCleanup(server.communicate)
        self.addCleanup(server.terminate)
        self.address = server.stdout.readline().decode().split()[-2:]

    def join(self):
        client = self.client(*self.address, "--map", "town.db", "-e", "#set rate 0")
        client.start = client.until("room")["key"]
        return client

    def go(self, client, *moves):
        """The key of the room where the moves end."""
        for move in moves:
            client.type(move)
            key = client.until("room")["key"]
        return key

    def ask(self, client, command):
        """What the client says to a command."""
        start = len(client.events)
        client.type(command, "#showme over")
        while client.until("notice")["text"] != "over":
            pass
        return "\n".join(e["text"] for e in client.events[start:-1] if e["event"] in ("notice", "error"))

    def learns(self, client, command, text):
        wait_for(lambda: text in self.ask(client, command), lambda: f"{command} never showed {text!r}")

    def walk(self, client, target, key):
        client.type(f"#walk {target}")
        walk = client.until("walk")
        self.assertEqual((walk["result"], walk["room"]), ("arrived", key), walk)

    def export(self, *clients):
        for client in clients:
            client.type("#quit")
            self.assertEqual(client.end(), 0)
        self.wend("map", "export", "town.db", "town.hmm")
        return (self.home / "town.hmm").read_text().splitlines()

    def room_names(self, *clients):
        return sorted(line.split("|")[1] for line in self.export(*clients) if line.startswith("Room>"))

    def test_edits_survive_a_restart_and_an_export(self):
        client = self.join()
        self.ask(client, "#map new Vault vault;#map link {lift slab} vault up;#map note {a|b;c 井};"
                         "#map set exit here {lift slab} cost 7 conditions strong;"
                         "#map tag wet 2;#map mark gold vault;"
                         "#map add trace rat vault;#map set variable debt value 40;#map mark slip;#map undo")
        questions = "#map info;#map info vault;#map list markers;#map list traces;#map list variables"
        before = self.ask(client, questions)
        self.assertIn("note: a|b;c 井", before)
        self.assertIn("exit lift slab: Vault (vault), cost 7, needs strong", before)
        self.assertNotIn("slip", before)
        lines = self.export(client)
        for line in "Marker>gold|vault|||", "Trace>rat|||vault|", "Variable>debt|40||":
            self.assertIn(line, lines)
        self.assertEqual(self.ask(self.join(), questions), before)
        (self.home / "town.hmm").rename(self.home / "copy.hmm")
        self.wend("map", "import", "copy.hmm", "copy.db")
        copy = self.client(*self.address, "--map", "copy.db")
        copy.until("room")
        self.assertEqual(self.ask(copy, questions), before)

    def pair(self):
        first = self.join()
        wait_for(lambda: any(line.startswith("Room>") for line in self.export()), lambda: "nothing was saved")
        second = self.join()
        self.assertEqual(first.start, second.start)
        return first, second

    def test_each_walks_to_the_rooms_of_the_other(self):
        first, second = self.pair()
        belfry = self.go(first, "n", "w", "u")
        gate = self.go(second, "w", "w", "w")
        self.ask(first, "#map mark bell")
        self.ask(second, "#map mark out")
        self.learns(first, "#map list markers", "marker out")
        self.learns(second, "#map list markers", "marker bell")
        self.walk(first, "out", gate)
        self.walk(second, "bell", belfry)
        self.assertEqual(len(self.room_names(first, second)), 7)

    def test_following_the_other_makes_no_duplicates(self):
        first, second = self.pair()
        belfry = self.go(first, "n", "w", "u")
        self.learns(second, "#map find belfry", "3 away")
        self.assertEqual(self.go(second, "n", "w", "u"), belfry)
        self.assertEqual(self.room_names(first, second),
                         ["Belfry", "Lantern Temple", "Market Cross", "North Street"])

    def test_an_edit_can_be_undone_after_the_other_has_written(self):
        first, second = self.pair()
        self.ask(first, "#map mark mine")
        self.learns(second, "#map list markers", "marker mine")
        self.ask(second, "#map mark theirs")
        self.learns(first, "#map list markers", "marker theirs")
        self.assertIn("Undone: made marker mine", self.ask(first, "#map undo"))
