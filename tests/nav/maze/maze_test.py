"""Diagrams through the shipped pack, by `wend maze` and from a live game."""
import itertools
import json
import random

from endtoend import EndToEnd

BOX = ["┌─┬─┬─┐",
       "│♚　　│★│",
       "├─┼　┼　┤",
       "│　　　　　│",
       "└─┴─┴─┘"]
NODES = ["\x1b[32m●\x1b[0m─◎　◎",
         "　　│　│",
         "◎─◎─\x1b[1;35m●\x1b[0m"]
PLAIN = ["y=1  : x--#  #",
         "          |  |",
         "y=0  : #--#--x"]


def text_of(rows):
    return "".join(row + "\r\n" for row in rows)


def carve(rng, width, height):
    """Each cell opens to the west or the north, which joins them all."""
    return sorted([*rng.choice([(x - 1, y)] * (x > 0) + [(x, y - 1)] * (y > 0)), x, y]
                  for x in range(width) for y in range(height) if x or y)


def draw(form, width, height, links):
    """Fills a grid of 2n+1 tokens, whose rim only the box form keeps."""
    gaps = {(x + x2 + 1, y + y2 + 1) for x, y, x2, y2 in links}
    right, bottom = 2 * width, 2 * height

    def box(i, j, level, blank):
        if (i, j) in gaps or i % 2 and j % 2:
            return blank
        post = ["┌┬┐", "├┼┤", "└┴┘"][(j > 0) + (j == bottom)][(i > 0) + (i == right)]
        return level if i % 2 else "│" if j % 2 else post

    def node(i, j, room, level, upright):
        if i % 2:
            return room if j % 2 else upright if (i, j) in gaps else " " * len(room.encode("gbk"))
        return level if (i, j) in gaps else "  "

    if form.startswith("box"):
        style = ("--", "  ") if form == "box with dashes" else ("─", "　")
        return ["".join(box(i, j, *style) for i in range(right + 1)) for j in range(bottom + 1)]
    style = ("#", "--", "|") if form == "plain" else ("◎", "─", "│")
    rows = ["".join(node(i, j, *style) for i in range(1, right)) for j in range(1, bottom)]
    if form == "plain":
        rows = [(" " * 7 if j % 2 else f"y={height - 1 - j // 2:<3}: ") + row for j, row in enumerate(rows)]
    return rows


FORMS = ["box", "box with dashes", "nodes", "plain"]


class Diagrams(EndToEnd):
    def read(self, rows):
        return json.loads(self.wend("maze", "--json", stdin=text_of(rows)).stdout)

    def refuse(self, rows, words="no whole maze diagram"):
        self.assertIn(words, self.wend("maze", stdin=text_of(rows), status=1).stderr)

    def test_every_form_is_read_wall_for_wall(self):
        rng = random.Random(1)
        for form, indent, trim in itertools.product(FORMS, ["", "   ", "\t"], [False, True]):
            width, height = rng.randint(2, 25), rng.randint(2, 25)
            links = carve(rng, width, height)
            rows = [indent + (row.rstrip() if trim else row) for row in draw(form, width, height, links)]
            with self.subTest(form=form, indent=indent, trim=trim):
                maze = self.read(rows)
                self.assertEqual((maze["width"], maze["height"]), (width, height))
                self.assertEqual(sorted(maze["links"]), links)

    def test_the_size_limit(self):
        for form in FORMS:
            with self.subTest(form):
                links = carve(random.Random(2), 200, 200)
                self.assertEqual(sorted(self.read(draw(form, 200, 200, links))["links"]), links)
                for size in (201, 3), (3, 230):
                    self.refuse(draw(form, *size, carve(random.Random(3), *size)), "larger than 200 by 200")

    def test_the_star_is_the_exit_beside_the_king_and_you_without_him(self):
        maze = self.read(BOX)
        self.assertEqual((maze["you"], maze["exit"], maze["route"]), ([0, 0], [2, 0], list("esen")))
        maze = self.read(row.replace("♚", "　") for row in BOX)
        self.assertEqual((maze["you"], maze["exit"], maze["route"]), ([2, 0], None, None))

    def test_backgrounds_are_marks(self):
        def on(code, text="  "):
            return f"\x1b[{code}m{text}\x1b[2;37;0m"
        maze = self.read([BOX[0], f"│{on('47;1', '★')}{on(42)}{on(43)}│{on(101)}│", BOX[2],
                          f"│{on(45)}  {on(46)}  {on(43)}│", BOX[4]])
        self.assertEqual((maze["you"], maze["entry"], maze["exit"]), ([0, 0], [0, 0], [2, 0]))
        self.assertEqual(maze["marks"], {"chest": [[1, 0], [2, 1]], "trap": [[0, 1]], "special": [[1, 1]]})

    def test_the_ends_of_node_diagrams(self):
        maze = self.read(NODES)
        self.assertEqual((maze["entry"], maze["exit"], maze["route"]), ([0, 0], [2, 1], list("ese")))
        maze = self.read(PLAIN)
        self.assertEqual((maze["entry"], maze["marks"]), (None, {"end": [[0, 0], [2, 1]]}))

    def test_chat_between_the_rows_of_a_box(self):
        chat = ["Ann says: │ looks like a wall ●", "", "【闲聊】张三：└─┘"]
        self.assertEqual(self.read(line for row in BOX for line in (row, *chat)), self.read(BOX))

    def test_tables_and_ornaments_are_no_mazes(self):
        self.refuse(["┌─┬─┐", "│甲│乙│", "├─┼─┤", "│12│34│", "└─┴─┘"])
        self.refuse(["┌───┐", "│　　　│", "└───┘"])
        self.refuse(["┌─┐", "│　│", "└─┘"])
        self.refuse(["◎─◎─◎", "● news", "● more news"])

    def test_cut_off_diagrams_are_no_mazes(self):
        forked = ["◎─◎─◎", "│", "◎　◎─◎", "│　│", "◎─◎─◎"]
        self.assertEqual(self.read(forked)["height"], 3)
        for rows in (BOX[:4], BOX[1:], BOX[:2] + BOX[3:], NODES[:2], forked[:3], forked[1:], PLAIN[:2],
                     [*NODES[:2], "◎─◎"]):
            with self.subTest(rows):
                self.refuse(rows)

    def test_the_first_whole_diagram_is_described(self):
        self.assertEqual(self.read(BOX[:3] + NODES + BOX), self.read(NODES))

    def test_a_file_as_editors_save_it(self):
        saved = self.file("maze.txt", "\ufeff" + "\n".join(NODES))
        self.assertEqual(json.loads(self.wend("maze", saved, "--json").stdout), self.read(NODES))
        saved = self.file("gbk.txt", text_of(NODES).encode("gbk"))
        self.assertIn("--charset", self.wend("maze", saved, status=1).stderr)
        self.assertIn("3 steps: e;s;e", self.wend("maze", saved, "--charset", "gbk").stdout)

    def test_the_route_is_drawn(self):
        self.assertEqual(self.wend("maze", stdin=text_of(BOX)).stdout.splitlines(), [
            "+---+---+---+",
            "| @ * * | E |",
            "+---+ * + * +",
            "|     * * * |",
            "+---+---+---+",
            "3 by 2, E exit, @ you",
            "4 steps: e;s;e;n"])

    def test_the_legend_is_the_packs(self):
        self.file(".config/wend/packs/maze.wend",
                  "#action {.} {#maze row}\n#maze mark room o\n#maze mark you @\n#maze mark exit red o\n")
        self.assertEqual(self.read(["@--o", "   |", "\x1b[31mo\x1b[0m--o"])["route"], list("esw"))

    def test_diagrams_from_real_games(self):
        paths = sorted(self.shared("data/mazes").glob("*.txt"))
        self.assertTrue(paths)
        for path in paths:
            truth = json.loads(path.with_suffix(".json").read_text())
            maze = json.loads(self.wend("maze", path, "--json", "--charset", truth.pop("charset")).stdout)
            maze["links"] = sorted([link[:2], link[2:]] for link in maze["links"])
            self.assertEqual({field: maze[field] for field in truth}, truth, path.name)


class Live(EndToEnd):
    def setUp(self):
        super().setUp()
        self.game = self.server()
        self.player = self.client(*self.game.address, "--pack", "maze")

    def test_a_node_diagram_outlasts_reads_and_ends_at_the_prompt(self):
        self.game.send(text_of(NODES) + "　　")
        self.player.until("line", "◎─◎─●")
        self.game.send(text_of(["│", "◎─◎─◎"]) + "> ")
        self.assertEqual(self.player.until("maze"), {"event": "maze", "width": 3, "height": 3})

    def test_gagged_rows_count_and_a_cut_off_diagram_changes_nothing(self):
        self.player.type("#gag {│}", "#showme ready")
        self.player.until("notice", "ready")
        self.game.send(text_of(BOX + NODES[:2] + ["The lamp goes out."]))
        self.player.until("line", "lamp")
        self.assertEqual(len(self.player.all("maze")), 1)
        self.player.type("#walk maze:exit")
        self.game.expect("e\r\n")

    def test_bad_commands_are_explained(self):
        for command, words in [("#maze row", "#action"), ("#maze mark you purple", "'purple'"),
                               ("#maze mark you on", "needs a colour"), ("#maze unmark well", "'well'")]:
            self.player.type(command)
            self.assertIn(words, self.player.until("error")["text"])
