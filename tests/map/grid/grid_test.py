"""Grids through the program: `wend grid route`, #grid, Lua and the map's file."""
import json
import sqlite3
import unittest
from contextlib import closing

from endtoend import EndToEnd

HONEYCOMB = {"timestamp": 7, "mapWidth": 260, "mapHeight": 135, "outerRadius": 30, "k": .5,
             "roadDataArr": [[1, 1, 1, 0, 1], [0, 0, 1, 0, 0], [1, 1, 1, 1, 0]]}


class Grids(EndToEnd):
    def setUp(self):
        super().setUp()
        self.file("hex.json", json.dumps(HONEYCOMB))

    def play(self):
        return self.client(*self.server().address, "--map", "world.db")

    def route(self, *words, status=0):
        return self.wend("grid", "route", "hex.json", *words, status=status)

    def test_routes_from_the_shell(self):
        answer = json.loads(self.route("0,0", "3,2", "--json").stdout)
        self.assertEqual((answer["steps"], answer["waypoints"]), (4, [[0, 0], [2, 0], [3, 2]]))
        self.assertIn("2 e to 2,0\n  2 se to 3,2", self.route("0,0", "3,2").stdout)
        self.assertIn("not be the shortest", self.route("0,0", "3,2", "--k", 0).stdout)

    def test_no_way(self):
        self.assertEqual(self.route("0,0", "4,0", "--json").stdout, "null\n")
        self.assertEqual(self.route("3,0", "4,0", "--json").stdout, "null\n")
        self.assertIn("nearest cell within reach is 2,0", self.route("0,0", "4,0", status=1).stdout)
        self.assertIn("outside", self.route("0,0", "5,0", "--json", status=1).stderr)
        self.assertIn("from 0 to 1", self.route("0,0", "1,0", "--k", "nan", status=2).stderr)

    def test_a_grid_outlasts_the_session_and_export_names_it(self):
        first = self.play()
        first.type("#grid load moor hex.json", "#grid paint moor road 0,0 4,2", "#map undo",
                   "#grid new gone 2 2", "#grid delete gone", "#quit")
        self.assertEqual((first.end(), first.all("error")), (0, []))
        second = self.play()
        second.type("#grid save moor out.json", "#grid save moor world.db", "#grid list")
        second.until("error", "is no grid")
        self.assertNotIn("gone", second.until("notice", "moor: honeycomb, 5 by 3")["text"])
        self.assertEqual(json.loads((self.home / "out.json").read_text()), HONEYCOMB)
        self.assertIn("Grid moor is NOT in it", self.wend("map", "export", "world.db", "out.hmm").stdout)

    def test_a_damaged_grid_is_named(self):
        client = self.play()
        client.type("#grid new moor 9 9", "#quit")
        client.end()
        with closing(sqlite3.connect(self.home / "world.db")) as database, database:
            database.execute("UPDATE grid SET cells = substr(cells, 1, 20)")
        self.assertIn('damaged at grid "moor"', self.wend("map", "check", "world.db", status=1).stderr)

    def test_lua(self):
        self.file("moor.lua", """
            local grid = wend.grid
            assert(grid.new("moor", 60, 3, "squares4") and grid.terrain("moor", "山", 9))
            assert(grid.paint("moor", "山", {5, 0}, {5, 1}) and grid.cell("moor", {5, 1}) == "山")
            assert(grid.names()[1] == "moor" and grid.info("moor").costs["山"] == 9)
            local route = grid.route("moor", {0, 0}, {59, 0})
            assert(route.cost == 63 and #route.corners == 4 and route.steps[1] == "s" and route.cheapest)
            local reused = grid.route("moor", {0, 0}, {58, 2}, {reuse = route})
            assert(reused.cost == 60 and not reused.cheapest)
            local none, _, nearest = grid.route("moor", {0, 0}, {2, 0}, {avoid = {{2, 0}}})
            assert(not none and nearest.corners[2][1] == 1)
            assert(not grid.set_k("moor", 2) and grid.set_k("moor", 1) and grid.save("moor", "moor.txt"))
            assert(grid.delete("moor") and grid.load("copy", "moor.txt"))
        """)
        client = self.play()
        client.type("#read moor.lua", "#grid route copy 0,0 59,0", "#quit")
        self.assertEqual((client.end(), client.all("error")), (0, []))
        self.assertTrue(any("63 steps, 2 turns" in notice["text"] for notice in client.all("notice")))


if __name__ == "__main__":
    unittest.main()
