"""The map pane and the full-screen map in tmux, and the map in words."""
from endtoend import EndToEnd

# The inn's key would be a command if it were ever typed.
TOWN = """HMM1.0>UTF8
Info>town|0|
Room>gate|Gate|town|||e,road,,1;n,-1,,1|
Room>road|Road|town|||w,gate,,1;e,$x {y,,1;u,loft,,1|
Room>$x {y|Old Inn|town|||w,road,,1|
Room>loft|阁楼|town||||
Marker>bed|loft|||
"""
STREET = "HMM1.0>UTF8\n" + "".join(f"Room>{i}|No {i}||||w,{i - 1},,1;e,{i + 1},,1|\n" for i in range(300))
LEFT, DRAG, WHEEL_UP = 0, 32, 64


class MapScreen(EndToEnd):
    def play(self, size=(80, 24), rooms=TOWN, here="gate"):
        self.wend("map", "import", self.file("town.hmm", rooms), "town.db")
        self.game = self.server()
        self.tty = self.terminal(*self.game.address, "--map", "town.db", "-e", f"#map here {here}", size=size)
        self.game.send("Welcome\r\n")
        self.tty.until("Welcome")

    def mouse(self, button, x, y):
        self.tty.write(f"\033[<{button};{x + 1};{y + 1}M")

    def place_of(self, text):
        rows = self.tty.until(text).splitlines()
        return next((row.index(text), y) for y, row in enumerate(rows) if text in row)

    def test_the_cursor_picks_a_room_on_any_level_and_walks_there(self):
        self.play()
        self.tty.press("F3", "Right", "<")
        self.assertIn("■ bed", self.tty.until("› 阁楼"))
        self.tty.press("Home", "1", "Right", "p")
        self.assertRegex(self.tty.until("@━━━△━━━★"), r"Old Inn +2 steps")
        self.assertEqual(self.game.heard, b"")
        self.tty.press("Enter")
        self.game.expect("e\r\n")
        self.assertIn("Welcome", self.tty.until("Esc stops"))

    def test_a_search_finds_part_of_a_name_and_survives_a_resize(self):
        self.play(size=(200, 60))
        self.tty.press("F3")
        self.tty.until(lambda screen: "@ Gate" in screen and "slope, points uphill" in screen)
        self.tty.write("/inn")
        self.tty.until("1 of 1")
        self.tty.resize(20, 4)
        self.tty.until(lambda screen: len(screen.splitlines()) == 4 and "Find" in screen)
        self.tty.resize(80, 24)
        self.tty.press("Enter")
        self.tty.until("# $x {y")
        self.tty.press("q")
        self.tty.type("look")
        self.game.expect("look\r\n")

    def test_one_click_names_a_room_and_another_walks_there(self):
        self.play()
        x, y = self.place_of("@───△───□")
        self.mouse(LEFT, x + 8, y)
        self.tty.until("› Old Inn")
        self.assertEqual(self.game.heard, b"")
        self.mouse(LEFT, x + 8, y)
        self.game.expect("e\r\n")

    def test_the_wheel_zooms_and_ascii_can_be_chosen(self):
        self.play()
        self.mouse(WHEEL_UP, *self.place_of("@───△"))
        self.tty.until("@─────△")
        self.tty.type("#set map-ascii yes")
        self.tty.until("@-----u")

    def test_panning_goes_on_past_what_was_laid_out(self):
        self.play(size=(150, 20), rooms=STREET, here="10")
        self.tty.press("F3")
        x, y = self.place_of("@ No 10")
        self.mouse(LEFT, 30, 3)
        self.mouse(DRAG, 35, 5)
        self.tty.until(lambda _: self.place_of("@ No 10") == (x + 5, y + 2))
        for _ in range(20):
            before = self.tty.screen()
            self.tty.press("L")
            self.tty.until(lambda screen: screen != before)
        self.tty.until("No 41")

    def test_scores_tint_the_room_with_an_untried_exit(self):
        self.play(here="road")
        self.tty.type("#set map-scores on")
        self.assertRegex(self.tty.until("worse ■■■■■■ better"), r"Gate +scores \d+")
        self.assertRegex(self.tty.screen(colours=True), r"48;5;220m.□")
        self.tty.press("F3", "s")
        self.tty.until(lambda screen: "Enter walk" in screen and "better" not in screen)
        self.assertNotIn("48;5;220m", self.tty.screen(colours=True))

    def test_a_cell_of_the_moor_is_clicked_and_the_tower_shows_its_floors(self):
        self.tty = self.terminal("demo", "-e", "#set rate 0", size=(120, 30))
        self.tty.until("Market Cross")
        self.tty.type("#walk moor:10,10")
        self.tty.until(lambda screen: "Open Moor 10,10" in screen and "Esc stops" not in screen)
        x, y = self.place_of("@ ")
        self.mouse(LEFT, x - 2, y)
        self.tty.until("› moor:9,10")
        self.mouse(LEFT, x - 2, y)
        self.tty.until(lambda screen: "Open Moor 9,10" in screen.splitlines()[0])
        self.tty.press("F3", "e")
        self.assertRegex(self.tty.until("honeycomb"), "start +9,10")
        self.tty.press("q")
        self.tty.type("#walk tower:0,0,2")
        self.assertIn("■  Foot of the Tower", self.tty.until("@  floor 2"))

    def test_words_need_no_screen(self):
        self.wend("map", "import", self.file("town.hmm", TOWN), "town.db")
        client = self.client(*self.server().address, "--map", "town.db")
        client.type("#map words", "#map here gate", "#path bed", "#map words", "#map words road")
        client.until("notice", "no room that I know")
        self.assertEqual(client.until("notice", "in town")["text"].splitlines(), [
            "Gate (gate), in town.", "east: Road.", "north: not explored.",
            "Marker bed is 2 steps away, starting east.", "The route to 阁楼 has 2 steps, starting east."])
        client.until("notice", "up: 阁楼, one way.")
