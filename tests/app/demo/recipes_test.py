"""docs/routes.md in the practice world. Its recipes are run as they are printed."""
import re
import textwrap

from endtoend import SOURCE, EndToEnd

SETS = """Trace>sights|||belfry;cellar;bamboo-1;falls;brook-1|
Region>shops|||Zone:inn;!Room:cellar;Room:bakery|
Route>round|||stable;library;bakery|
"""


def recipe(heading):
    page = (SOURCE / "docs/routes.md").read_text(encoding="utf-8")
    return textwrap.dedent(re.search(rf"^### {re.escape(heading)}\n\n((?:    .*\n)+)", page, re.M)[1])


class Player(EndToEnd):
    language = "en"

    def start(self, *words, heading=None):
        run = ("--run", self.file("recipe.wend", recipe(heading))) if heading else ()
        self.me = self.client("demo", "--seed", 1, "--lang", self.language, "-e", "#set rate 0", *run, *words)
        self.me.until("room")

    def go(self, command):
        """The walk event, with the `rooms` shown and the commands `sent` on the way."""
        before = len(self.me.events)
        self.me.type(command)
        walk = self.me.until("walk")
        events = self.me.events[before:]
        return {**walk, "rooms": [event["key"] for event in events if event["event"] == "room"],
                "sent": [event["text"] for event in events if event["event"] == "sent"]}

    def walk(self, target):
        walk = self.go(f"#walk {target}")
        self.assertEqual(walk["result"], "arrived", walk)
        return walk

    def do(self, *commands):
        self.me.type(*commands, "look")
        self.me.until("room")

    def context(self):
        before = len(self.me.events)
        self.me.type("#context", "#showme listed")
        self.me.until("notice", "listed")
        return "\n".join(event["text"] for event in self.me.events[before:-1] if event["event"] == "notice")


class Recipes(Player):
    def tearDown(self):
        self.assertEqual(self.me.all("error"), [])

    def test_a_sect_and_a_skill_open_ways(self):
        self.start(heading="A sect's private way")
        self.do("score")
        self.assertIn("needs tag sect", self.go("#walk bamboo-1")["reason"])
        self.walk("hall")
        self.do("join", "score")
        self.assertIn("bamboo-1", self.walk("court")["rooms"])
        self.walk("hall")
        self.do("resign", "score")
        self.assertNotIn("bamboo-1", self.walk("yard")["rooms"])
        self.do("train", "train", "score")
        self.assertNotIn("cliff", self.walk("peak")["rooms"])
        self.walk("yard")
        self.do("train", "score")
        self.assertEqual(self.walk("peak")["rooms"][-2:], ["cliff", "peak"])

    def test_a_house_is_where_it_was_rented(self):
        self.start(heading="A private house")
        self.do("score")
        self.assertEqual(self.go("#walk study")["result"], "failed")
        for place in "well", "kiln":
            self.walk(place)
            self.do("rent", "score")
            self.walk("inn")
            self.assertEqual(self.walk("study")["rooms"][-3:], [place, "house-hall", "house-study"])
            self.assertEqual(self.walk("square")["rooms"][:2], ["house-hall", place])

    def test_a_lost_horse_means_walking(self):
        self.start(heading="Riding")
        self.walk("stable")
        self.do("hire")
        self.assertEqual(self.walk("cliff")["sent"], ["ride hills", "w"])
        self.do("dismiss")
        walk = self.walk("quay")
        self.assertEqual(walk["sent"][0], "ride quay")
        self.assertIn("square", walk["rooms"])
        self.assertEqual(self.me.all("blocked"), [])

    def test_wolves_are_avoided_from_the_next_step(self):
        self.start(heading="A dangerous room")
        self.me.type("#path mine")
        self.assertIn("e ×7", self.me.until("notice", "steps to")["text"])
        rooms = self.walk("mine")["rooms"]
        self.assertEqual(rooms[rooms.index("fork"):], ["fork", "pines-1", "pines-2", "pines-3", "mine"])
        self.assertRegex(self.context(), r"avoid +hollow +\d\d s left")

    def test_a_tour_stops_at_the_pedlar(self):
        self.start(heading="Find the pedlar")
        # He wanders, and may slip past a tour or be out of town.
        for _ in range(2000):
            if (tour := self.go("pedlar"))["result"] == "stopped":
                break
        self.assertEqual((tour["result"], tour["reason"]), ("stopped", "a trigger stopped it"))
        self.do()
        rooms = [i for i, event in enumerate(self.me.events) if event["event"] == "room"]
        self.assertEqual([self.me.events[i]["key"] for i in rooms[-2:]], [tour["room"]] * 2)
        self.assertRegex(str(self.me.events[rooms[-3] + 1:rooms[-1]]), "pedlar")


class ChineseRecipes(Recipes):
    language = "zh"


class Routes(Player):
    def start_with_sets(self):
        self.file("town.hmm", (SOURCE / "maps/practice.hmm").read_text() + SETS)
        self.wend("map", "import", "town.hmm", "town.db")
        self.start("--map", "town.db")

    def test_tours_of_a_group_a_region_and_a_route(self):
        self.start_with_sets()
        tour = self.go("#tour river square")
        self.assertEqual((tour["result"], tour["room"]), ("arrived", "square"))
        self.assertLessEqual({"steps", "towpath", "quay", "jetty", "shrine"}, set(tour["rooms"]))
        rooms = self.go("#tour shops")["rooms"]
        self.assertLessEqual({"inn", "kitchen", "landing", "bedroom", "bakery"}, set(rooms))
        self.assertNotIn("cellar", rooms)
        self.walk("square")
        tour = self.go("#tour round")
        self.assertLess(tour["rooms"].index("stable"), tour["rooms"].index("library"))
        self.assertEqual(tour["room"], "bakery")

    def test_a_tour_of_a_trace_reports_what_it_cannot_reach(self):
        self.start_with_sets()
        tour = self.go("#tour sights")
        self.assertLessEqual({"belfry", "cellar", "brook-1"}, set(tour["rooms"]))
        self.assertEqual(sorted(tour["unvisited"]), ["bamboo-1", "falls"])

    def test_a_tour_leaves_a_one_way_link_for_last(self):
        self.start()
        self.walk("inn")
        tour = self.go("#block kitchen inn;#tour inn")
        self.assertEqual((tour["room"], tour["unvisited"]), ("cellar", []))
        self.assertIn("bedroom", tour["rooms"])

    def test_a_tour_of_a_maze(self):
        self.start()
        self.walk("garden")
        self.do()
        tour = self.go("#tour maze pavilion")
        self.assertEqual((tour["room"], tour["unvisited"]), ("pavilion", []))
        self.assertEqual(len({room for room in tour["rooms"] if room.startswith("maze:")}), 7 * 5)

    def test_a_typed_path_follows_the_maze(self):
        self.start("-e", "#class practice off", "-e", "#temp path garden maze:entry n",
                   "-e", "#temp path maze:exit pavilion n")
        for _ in range(2):
            self.walk("garden")
            self.walk("pavilion")
        self.assertEqual(len(self.me.all("maze")), 2)
        self.assertEqual(re.findall(r"^(?:room|path|marker) +(\S+)", self.context(), re.M),
                         ["maze:0,0,", "garden", "maze:exit"])

    def test_a_new_limit_holds_from_the_next_step(self):
        self.start("-e", "#set ahead 1", "-e", "#action {^South Street} {#set max-step 1}")
        walk = self.go("#walk shrine")
        self.assertEqual((walk["result"], walk["room"]), ("failed", "south-street"))

    def test_a_preview_sends_nothing(self):
        self.start()
        sent = len(self.me.all("sent"))
        self.me.type("#path The Heron Inn")
        self.assertEqual(self.me.until("notice", "steps")["text"],
                         "3 steps to The Heron Inn (inn), cost 3: w ×2, s")
        self.do()
        self.assertEqual([event["text"] for event in self.me.all("sent")[sent:]], ["look"])

    def test_no_route_is_explained(self):
        self.start()
        for setup, target, reason in (
                ("#nop", "bamboo-2", "needs tag sect at willow-2 → bamboo-2"),
                ("#for 43 #block kitchen cellar", "cellar", r"kitchen → cellar is banned for \d+ s more"),
                ("#avoid inn", "cellar", "room inn is avoided"),
                ("#allow town", "inn", "room inn is not on the whitelist"),
                ("#require outdoor", "inn", "room inn does not meet the room conditions"),
                ("#nop", "pavilion", "square is not connected to pavilion by mapped exits"),
                ("#set max-total 3", "cellar", "the cheapest route costs 5, over the limit of 3")):
            walk = self.go(f"#context clear;{setup};#walk {target}")
            self.assertEqual((walk["result"], walk["sent"]), ("failed", []))
            self.assertRegex(walk["reason"], reason)

    def test_a_house_file_as_people_save_it(self):
        house = (SOURCE / "maps/house.hmm").read_text()
        self.file("my house.HMM", "\ufeff" + house.replace("\n", "\r\n\r\n"))
        self.wend("map", "import", "my house.HMM", "house.db")
        self.wend("map", "export", "house.db", "house.hmz")
        self.file("bad.hmm", house.replace("s,house-hall,,1", "s,house-hall,,dear"))
        self.start()
        for name in "my house.HMM", "house.hmz", "house.hmm":
            self.me.type(f"#context clear;#temp map {{{name}}} here home out;#path study")
            self.assertTrue(self.me.until("notice", "steps")["text"].endswith(": home, n"))
        before = self.context()
        for name, cause in ("bad.hmm", r"bad\.hmm: .*\b4\b"), ("none.hmm", "cannot read none.hmm"):
            self.me.type(f"#temp map {name} here home out")
            self.assertRegex(self.me.until("error")["text"], cause)
        self.assertEqual(self.context(), before)
