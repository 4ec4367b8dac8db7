"""The example bots, and those of docs/bots.md, in the practice world."""
import re

from endtoend import SOURCE, EndToEnd


class Bots(EndToEnd):
    def start(self, bot, *words):
        return self.client("demo", "--seed", 1, "-e", "#set rate 0", "--run", bot, *words)

    def in_each_language(self, bot, play):
        for language in "en", "zh":
            with self.subTest(language):
                client = self.start(bot, "--lang", language)
                play(client)
                self.assertEqual(client.all("error"), [])

    def test_the_courier_is_paid_again_and_again(self):
        def play(client):
            for _ in range(6):
                self.assertRegex(client.until("line", " 10 ")["text"], "You deliver|你送到了")
        self.in_each_language("bots/courier.wend", play)

    def test_the_patrol_finds_the_pedlar(self):
        def play(client):
            key = re.search(r"\((.+)\)", client.until("notice", "The pedlar is at")["text"])[1]
            shown = [room for room in client.all("room") if "pedlar" in str(room["things"])]
            self.assertEqual(key, shown[0]["key"])
        self.in_each_language("bots/patrol.lua", play)

    def test_the_maze_runner_takes_every_chest_and_leaves(self):
        def play(client):
            report = client.until("notice", "The chests held")["text"]
            found = re.findall(r"(?:and find|宝箱，得到) (\d+)", str(client.all("line")))
            self.assertEqual(len(found), 6)
            self.assertEqual(report, f"The chests held {sum(map(int, found))} gold.")
            self.assertEqual([walk["room"] for walk in client.all("walk")],
                             ["garden", "pavilion", "mine", "grotto"])
        self.in_each_language("bots/chests.lua", play)

    def test_a_file_of_ones_own_wins(self):
        self.file("bots/patrol.lua", "print('mine')")
        self.start("bots/patrol.lua").until("notice", "mine")

    def test_the_manual_s_bot_fights_through_a_rehearsal(self):
        manual = (SOURCE / "docs/bots.md").read_text()
        errand, fighter, mapping = re.findall(r"```lua\n(.*?)```", manual, re.S)
        bot = self.file("errand.lua", fighter + errand.replace("wend.quit()", mapping + "wend.quit()"))
        client = self.start(bot, "--blockers", 40, "--busy", "10,0.05", "--lag", "20,0.02")
        self.assertEqual(client.end(), 0, client.all("error"))
        self.assertIn("kill bandit", [sent["text"] for sent in client.all("sent")])
        self.assertIn("You deliver", str(client.all("line")))
        self.assertIn("over the limit of 3", str(client.all("notice")))
