"""`wend demo`, played as its guide suggests: headless, and on a terminal."""
import re

from endtoend import EndToEnd


class Headless(EndToEnd):
    def start(self, *words):
        client = self.client("demo", "--seed", 1, *words)
        self.assertEqual(client.until("room")["key"], "square")
        return client

    def walk(self, client, *targets):
        for target in targets:
            client.type(f"#walk {target}")
            walk = client.until("walk")
            self.assertEqual((walk["result"], walk["room"]), ("arrived", target), walk)

    def sent(self, client):
        return [event["text"] for event in client.all("sent")]

    def in_each_language(self, play):
        for words in ("--lang", "en"), ("--lang", "zh"), ("--lang", "zh", "--charset", "GBK"):
            with self.subTest(words):
                client = self.start("-e", "#set rate 0", *words)
                play(client)
                self.assertEqual(client.all("error"), [])

    def test_the_guard_is_banned_and_passed(self):
        def play(client):
            self.walk(client, "inn", "court")
            self.assertEqual([(ban["from"], ban["to"]) for ban in client.all("blocked")], [("arch", "court")])
        self.in_each_language(play)

    def test_both_mazes_are_crossed_twice(self):
        def play(client):
            self.walk(client, *["garden", "pavilion", "mine", "grotto"] * 2)
            sizes = [(maze["width"], maze["height"]) for maze in client.all("maze")]
            self.assertEqual(sizes, [(7, 5), (7, 6)] * 2)
        self.in_each_language(play)

    def test_a_maze_that_is_gone_leads_nowhere(self):
        client = self.start()
        self.walk(client, "garden", "mine")
        steps = len(self.sent(client))
        client.type("#walk pavilion")
        self.assertEqual(client.until("walk")["result"], "failed")
        self.assertEqual(len(self.sent(client)), steps)

    def test_a_door_a_crowd_and_a_ferry_cause_no_ban(self):
        def play(client):
            self.walk(client, "cellar", *["market", "quay"] * 3, "shrine", "square")
            self.assertEqual(client.all("blocked"), [])
            self.assertEqual(self.sent(client).count("board"), 2)
            lines = "\n".join(line["text"] for line in client.all("line"))
            self.assertRegex(lines, "too thick|不能移动")
        self.in_each_language(play)

    def test_a_walk_crosses_the_moor_into_the_tower_and_back(self):
        def play(client):
            self.walk(client, "tower:0,0,20")
            self.assertRegex(client.all("room")[-1]["name"], "Floor 20$|第20层")
            self.walk(client, "square")
            sent = self.sent(client)
            self.assertEqual((sent.count("up"), sent.count("down"), client.all("blocked")), (19, 20, []))
            for room in client.all("room"):
                if cell := re.search(r"\d+,\d+", room["name"]):
                    self.assertEqual(room["key"], f"moor:{cell[0]}")
        self.in_each_language(play)

    def test_a_far_route_is_told_to_its_end(self):
        def play(client):
            self.walk(client, "tower:0,0,20")
            client.type("#path tower:0,0,1000020", "#map words", "#quit")
            client.end()
            self.assertRegex(client.all("notice")[-1]["text"], "tower:0,0,1000020.* has 1000000 steps")
        self.in_each_language(play)

    def test_the_ruins_are_explored_but_for_the_ogres_larder(self):
        def play(client):
            self.walk(client, "ruins")
            before = len(client.all("room"))
            client.type("#explore radius 8")
            self.assertIn("a monster is too strong", client.until("walk")["reason"])
            rooms = client.all("room")[before:]
            self.assertEqual(len({room["key"] for room in rooms} - {"ruins", None}), 14)
            self.assertEqual(sum(room["name"] in ("Fallen Granary", "塌粮仓") for room in rooms), 1)
            self.walk(client, "square")
        self.in_each_language(play)

    def test_a_chest_in_the_ruins_is_emptied_once(self):
        client = self.start("-e", "#set rate 0")
        self.walk(client, "ruins")
        client.type("s", "w", "open chest", "open chest")
        client.until("line", "find 8 gold")
        client.until("line", "nothing here to open")

    def test_the_scratch_map_is_removed(self):
        scratch = self.home / "tmp"
        scratch.mkdir()
        self.env["TMPDIR"] = str(scratch)
        client = self.start()
        self.assertEqual(len(list(scratch.glob("*/map.db"))), 1)
        client.type("quit")
        self.assertEqual(client.end(), 0)
        self.assertEqual(list(scratch.iterdir()), [])

    def test_a_map_of_ones_own_starts_empty_and_grows(self):
        client = self.client("demo", "--map", "own.db")
        client.until("room")
        client.type("n")
        self.assertEqual(client.until("room")["name"], "North Street")
        client.type("#quit")
        self.assertEqual(client.end(), 0)
        self.wend("map", "export", "own.db", "own.hmm")
        names = re.findall(r"^Room>[^|]*\|([^|]*)", (self.home / "own.hmm").read_text(), re.M)
        self.assertEqual(sorted(names), ["Market Cross", "North Street"])


class OnScreen(EndToEnd):
    def test_the_guided_tour_in_english(self):
        terminal = self.terminal("demo", "--seed", 1, size=(80, 24))
        terminal.until("#walk inn")
        terminal.type("#walk inn")
        self.assertIn("The Heron Inn", terminal.until("#walk court"))
        terminal.type("#walk court")
        terminal.until(lambda screen: "Peacocks" in screen and "#walk garden" in screen)
        terminal.until(lambda screen: re.search(r"✗ Manor Court +\d+s", screen))
        terminal.type("#walk garden")
        screen = terminal.until("#walk pavilion")
        self.assert_box_lines_up(screen)
        terminal.type("#walk pavilion")
        self.assertIn("Moon Pavilion", terminal.until("Solved!"))
        terminal.type("#walk mine")
        self.assertEqual(terminal.until("#walk grotto").count("◎"), 7 * 6 - 2)
        terminal.type("#walk grotto")
        terminal.until("Every wall")
        terminal.type("#quit")
        terminal.until("exit status 0")

    def test_the_guided_tour_in_chinese(self):
        terminal = self.terminal("demo", "--seed", 2, "--lang", "zh", size=(80, 24))
        terminal.until("#walk inn")
        for target, shown in (("inn", "炉火融融"), ("court", "两只孔雀"), ("garden", "迷宫图已读入"),
                              ("pavilion", "走出来了"), ("mine", "线是通道"), ("grotto", "四壁晶光")):
            terminal.type(f"#walk {target}")
            terminal.until(shown)

    def assert_box_lines_up(self, screen):
        rows = screen[screen.index("Maze plan"):].splitlines()[1:12]
        self.assertEqual("".join(row[0] for row in rows), "┌│├│├│├│├│└", screen)
        self.assertEqual("".join(row[28] for row in rows), "┐│┤│┤│┤│┤│┘", screen)
