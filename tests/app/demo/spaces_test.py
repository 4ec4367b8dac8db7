"""Grids, lattices and the explorer, through Lua, the shell and a restart."""
import json

from endtoend import EndToEnd


class Spaces(EndToEnd):
    def check(self, code):
        script = self.file("check.lua", f"wend.wait({{event = 'room'}}) {code} print('passed') wend.quit()")
        client = self.client("demo", "--run", script, "-e", "#set rate 0")
        self.assertEqual(client.end(), 0, client.all("error"))
        self.assertIn("passed", [notice["text"] for notice in client.all("notice")], client.all("error"))

    def test_lua_reads_and_declares_lattices(self):
        self.check("""
            assert(wend.lattice.cell() == nil)
            assert(wend.walk(wend.lattice.key("tower", 0, 0, 3)))
            local cell = wend.lattice.cell()
            assert(cell.space == "tower" and cell.z == 3 and #cell.walls == 0)
            assert(wend.lattice.key("moor", 9999, 0) == nil)
            assert(not pcall(wend.lattice.key, "sea", 0, 0))
            assert(wend.lattice.declare("sea", "^Sea$", "n s e w"))
            assert(wend.lattice.cell(wend.lattice.key("sea", math.mininteger, 0)).x == math.mininteger)
            assert(wend.lattice.remove("sea") and not wend.lattice.remove("sea"))
            local tour = wend.plan.tour({"moor:16,8", "inn"}, {finish = "square"})
            assert(#tour.unvisited == 0 and tour.to == "square")
            assert(wend.plan.in_order({"moor:16,8", "inn"}).to == "inn")
        """)

    def test_lua_explores(self):
        self.check("""
            assert(wend.sense.level(10) and wend.sense.monster(10, "inn") and wend.sense.loot(64, "inn"))
            assert(not wend.sense.boss("many"))
            wend.command("#explore preset hunting")
            local best = wend.scores(1)[1]
            assert(best.key == "inn" and best.foes == 100)
            assert(best.total == best.steps + best.exits + best.foes + best.loot + best.left)
            assert(wend.sense.nothing("inn") and wend.scores(1)[1].key ~= "inn")
            local ended, remark = wend.explore({steps = 2})
            assert(ended and remark:find("the steps ran out"))
            assert(not pcall(wend.explore, {radios = 2}))
            wend.command("#set learn off")
            assert(select(2, wend.explore()):find("learn on"))
        """)

    def play(self, game, *words):
        client = self.client(*game.address, *words)
        game.accept()
        return client

    def test_a_lattice_and_its_walls_outlast_a_restart(self):
        def show(x, exits):
            game.send(f"沙漠 {x},0\r\n    这里明显的出口是 {exits}。\r\n> ".encode() + b"\xff\xf9")
            self.assertEqual(client.until("room")["key"], f"sand:{x},0,0")

        game = self.server()
        client = self.play(game, "--pack", "xkx")
        client.type(r"#lattice sand {^沙漠 (?<x>\d+),(?<y>\d+)$} {n s e w}", "#showme ready")
        client.until("notice", "ready")
        show(1, "north、south 和 west")
        client.type("e")
        game.expect("e\r\n")
        game.send("这个方向没有出路。\r\n> ".encode() + b"\xff\xf9")
        game.hang_up()
        self.assertEqual(client.end(), 0)

        client = self.play(game, "--pack", "xkx")
        show(0, "north、south、east 和 west")
        client.type("#path sand:2,0,0")
        self.assertIn("4 steps", client.until("notice", "steps")["text"])

    def test_the_shell_knows_grids(self):
        self.wend("map", "import", self.file("gate.hmm", "HMM1.0>UTF8\n"
                  "Room>gate|||||e,wild\\:0\\,0,,1;u,tower\\:0\\,0\\,1,,1;w,wild\\:0\\,9,,1|\n"), "m.db")
        client = self.play(self.server(), "--map", "m.db")
        client.type("#grid new wild 4000 3 squares4", "#quit")
        self.assertEqual(client.end(), 0)
        report = self.wend("map", "check", "m.db").stdout
        self.assertIn("Grid: wild, squares4, 4000 by 3", report)
        self.assertIn("Dangling exits: 1\n  gate : w leads to wild:0,9", report)

        stops = ["wild:3999,0", "wild:5,0"] * 3
        far = {"Call": "querypathordered", "Start": "gate", "Target": stops}
        litter = [{"Call": "dilate", "Src": [f"{n:01000}"], "Iterations": 0} for n in range(1500)]
        output = self.wend("map", "query", "m.db", stdin="\n".join(map(json.dumps, [far, *litter, far])))
        first, *_, last = map(json.loads, output.stdout.splitlines())
        there, back = list(range(6, 4000)), list(range(3998, 4, -1))
        cells = [*range(6), *(there + back) * 3]
        self.assertEqual([step["Target"] for step in first["Steps"]], [f"wild:{x},0" for x in cells])
        self.assertEqual((first["To"], first["Cost"], first["Unvisited"]), ("wild:5,0", len(cells), []))
        self.assertEqual(last, first)
