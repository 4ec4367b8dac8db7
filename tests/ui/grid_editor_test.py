"""The grid editor, in tmux."""
import json
import re

from endtoend import EndToEnd

LEFT, DRAG = 0, 32


class GridEditor(EndToEnd):
    def open(self, name="wilds"):
        self.game = self.server()
        self.tty = self.terminal(*self.game.address, "--map", "own.db", size=(100, 30))
        self.game.send("Welcome\r\n")
        self.tty.until("Welcome")
        self.tty.type(f"#grid edit {name}")

    def answer(self, words):
        self.tty.until("New grid:")
        self.tty.press("C-u")
        self.tty.type(words)

    def make(self, size="9x5 squares4"):
        self.open()
        self.answer(f"wilds {size}")
        self.tty.until("wilds (not saved)")

    def go(self, x, y, then=""):
        self.tty.write(f"g{x},{y}\r{then}")

    def shows(self, pattern):
        return self.tty.until(lambda screen: re.search(pattern, screen))

    def obstacles(self, count):
        self.tty.until(lambda screen: "".join(row[:72] for row in screen.splitlines()).count("#") == count)

    def mouse(self, button, x, y):
        self.tty.write(f"\033[<{button};{x + 1};{y + 1}M")

    def place_of(self, sign):
        rows = self.tty.screen().splitlines()
        return next((row.index(sign), y) for y, row in enumerate(rows) if sign in row[:72])

    def with_ends(self):
        self.make()
        self.tty.write("s")
        self.go(8, 0, "e")
        self.shows(r"steps +8\b")

    def test_a_wall_drawn_with_the_pen_turns_the_route_and_is_undone_whole(self):
        self.with_ends()
        self.go(4, 0, "pjjjp")
        self.shows(r"steps +16\b")
        self.obstacles(4)
        self.tty.write("j ")
        self.assertRegex(self.tty.until("the end is walled off"), r"to nearest +3\b")
        self.tty.write("uu")
        self.shows(r"steps +8\b")
        self.obstacles(0)
        self.tty.write("rkx")
        self.shows(r"steps +14\b")
        self.assertEqual(self.game.heard, b"")

    def test_a_drag_paints_erases_and_moves_an_end(self):
        self.with_ends()
        x, y = self.place_of("S")
        for first, obstacles in ((0, 4), (2, 2)):
            self.mouse(LEFT, x + 16, y + 2 * first)
            self.mouse(DRAG, x + 16, y + 6)
            self.obstacles(obstacles)
        self.mouse(LEFT, x, y)
        self.mouse(DRAG, x + 24, y + 2)
        self.assertRegex(self.shows(r"steps +3\b"), r"start +6,1")
        self.obstacles(2)

    def test_the_search_is_watched_and_the_walk_simulated(self):
        self.with_ends()
        self.tty.write("...")
        self.assertIn("○", self.shows(r"searched +3\b"))
        self.tty.write("]]]]]f")
        screen = self.shows(r"(?s)Dijkstra.*steps +8\b")
        self.assertGreater(int(re.search(r"searched +(\d+)", screen)[1]), 25)
        self.tty.write("[[[[[[w")
        self.assertIn("may miss the shortest", self.shows(r"walked +8\b"))
        self.assertEqual(self.game.heard, b"")

    def test_leaving_asks_and_what_is_saved_is_in_the_map_file(self):
        self.make("4x2")
        self.tty.write("l qz")
        self.tty.write("jl q")
        self.tty.until("Save the grid?")
        self.tty.write("y")
        self.tty.type("#grid edit")
        self.obstacles(2)
        self.tty.write(" qn")
        self.tty.type("#quit")
        self.tty.until("exit status 0")
        client = self.client(*self.server().address, "--map", "own.db", "-e", "#grid save wilds wilds.json")
        client.type("#quit")
        client.end()
        self.assertEqual(json.loads((self.home / "wilds.json").read_text())["roadDataArr"],
                         [[1, 0, 1, 1], [1, 1, 0, 1]])

    def test_a_bad_size_or_a_taken_name_is_refused(self):
        self.open()
        for words, error in (("wilds", "give a name, a size"), ("wilds 5000x3", "5000"),
                             ("wilds 3x3 round", "round")):
            self.answer(words)
            self.tty.until(lambda screen: error in screen.splitlines()[-3])
        self.answer("wilds 3x3")
        self.tty.write("SN")
        self.answer("wilds 4x4")
        self.tty.until("already has a grid called wilds")

    def test_the_largest_grid_is_crossed_zoomed_and_resized(self):
        self.make("4096x4096 squares8")
        self.tty.write("s")
        self.go(4095, 4095, "e")
        self.shows(r"steps +4095\b")
        self.tty.write("0")
        self.shows(r"(?s)S▀.*▀★")
        self.tty.resize(10, 3)
        self.tty.write("0++HKw")
        self.tty.resize(100, 30)
        self.shows(r"walked +[1-9]")
