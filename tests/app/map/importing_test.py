"""Other clients' maps: import, play, export."""
import json
import os
import pty
import sqlite3
import subprocess
from contextlib import closing
from xml.etree import ElementTree

from endtoend import PATIENCE, WEND, EndToEnd, wait_for

TINTIN = r"""C 50000
V 2020
CROOMS <178>
G 900
LM {home} {100} {my door} {}
#system touch pwned

R {  100} {0} {} {Gate} { } {Tall.\nGrey.} {Town} {mine} {CITY} {{k}{v}} {1.000} {g100}
E {    7} {e} {e} {2} {0} {} {1.000} {} {0.00}
E {  300} {n} {unlock door;say a\;b;n} {1} {0} {} {1.500} {} {0.00}
E {  400} {d} {#delay 0 {d;#system touch pwned}} {32} {0} {} {1.000}
E {  400} {chant} {say salt & pepper;knock *} {0} {0}
E {    9} {w} {w} {8} {0}
R {7}{8}{}{}
E {100}{w}{w}{8}{0}
E {8}{e}{e}{2}{0}
R {8}{8}{}{}
E {7}{w}{w}{8}{0}
E {200}{s}{s}{4}{0}
R {9}{8}{}{}
E {10}{w}{w}{8}{0}
R {10}{8}{}{}
E {11}{w}{w}{8}{0}
R {11}{8}{}{}
E {9}{w}{w}{8}{0}
R {200}{0}{}{Road}{ }{}{Town}{}{}{}{1.000}{g200}
E {8}{n}{n}{1}{0}
E {500}{s}{s}{4}{0}
R {300}{0}{}{Road}{ }{}{Town}{}{}{}{2.000}{g300}
E {100}{s}{s}{4}{2}
R {400}{0}{}{地窖}{ }{}{Town}{}{}{}{1.000}{g400}
R {500}{16384}{}{Pit}{ }{}{Town}
R {900}{0}{}{Spells}{ }{}{Town}
E {100}{recall}{recall}{0}{0}
"""

MUDLET = json.dumps({"formatVersion": 1, "areas": [{"id": 1, "name": "Town", "labels": [{}], "rooms": [
    {"id": 1, "name": "Gate", "hash": "g100", "coordinates": [0, 0, 0], "userData": {"shop": "y"},
     "stubExits": [{"name": "west"}],
     "exits": [{"name": "east", "exitId": 2, "door": "locked"}, {"name": "north", "exitId": 3, "weight": 7},
               {"name": "script: send('a & b')", "exitId": 3},
               {"name": "pull;;say a;b", "exitId": 2, "locked": True}]},
    {"id": 2, "name": "Road", "hash": "g200", "coordinates": [1, 0, 0], "weight": 3},
    {"id": 3, "name": "Road", "hash": "g300", "coordinates": [0, 1, -2], "weight": 3,
     "locked": True}]}]}, indent=1)

MMP = """<?xml version="1.0"?>
<map><rooms>
<room id="1" area="4" title="Gate" environment="2"><coord x="0" y="0" z="0"/>
  <exit direction="east" target="2" door="1"/><exit direction="north" target="3" hidden="1"/>
  <exit special="1" command="pull lever" target="77"/></room>
<room id="2" area="4" title="Road"><coord x="1" y="0" z="0"/><exit direction="west" target="1"/></room>
<room id="3" area="4" title="Road"><coord x="0" y="1" z="0"/><feature/></room>
<room id="4" area="5" title="&lt;script&gt; &amp; 井"><coord x="0" y="0" z="0"/></room>
</rooms><areas><area id="4" name="Town"/><area id="5" name="Well"/></areas>
<environments><environment id="2" name="Urban"/></environments></map>
"""
SAMPLES = {"a.map": TINTIN, "a.json": MUDLET, "a.xml": MMP}


def numbered(*names):
    """A TinTin++ corridor without game ids."""
    return "".join(f"R {{{i}}}{{0}}{{}}{{{name}}}\nE {{{i % len(names) + 1}}}{{e}}{{e}}\n"
                   for i, name in enumerate(names, 1))


class Importing(EndToEnd):
    def add(self, name, content, *options, database="map.db", status=0):
        done = self.wend("map", "import", self.file(name, content), database, *options, status=status)
        return done.stdout + done.stderr

    def rooms(self, columns, database="map.db"):
        with closing(sqlite3.connect(self.home / database)) as connection:
            rows = connection.execute(f"SELECT key, {columns} FROM room").fetchall()
        return {row[0]: row[1] if len(row) == 2 else row[1:] for row in rows}

    def route(self, start, end, *tags):
        request = {"Call": "querypathany", "From": [start], "Target": [end],
                   "Environment": {"Tags": [{"Key": tag} for tag in tags]}}
        answer = json.loads(self.wend("map", "query", "map.db", stdin=json.dumps(request)).stdout)
        return answer and [(step["Command"], step["Cost"]) for step in answer["Steps"]]

    def play(self, *options):
        server = self.server()
        client = self.client(*server.address, "--map", "map.db", *options)
        server.send(b"\xff\xfb\xc9")

        def show(name, game_id):
            info = json.dumps({"num": game_id, "name": name}).encode()
            server.send(b"\xff\xfa\xc9Room.Info " + info + b"\xff\xf0> \xff\xf9")
            return client.until("room")["key"]
        return server, client, show

    def test_tintin(self):
        report = self.add("a.map", TINTIN)
        for words in ("6 rooms", "step costs 4", "Void rooms collapsed: 5", "end in void rooms: 1",
                      "Scripted exits: 1",
                      "Locked exits: 2", "1, first on line 6", "1 shortcut, 1 marker"):
            self.assertIn(words, report)
        self.assertEqual(self.rooms("group_name, description, note, game_id")["100"],
                         ("Town", "Tall.\nGrey.", "mine", "g100"))
        self.assertEqual(self.route("100", "200"), [("e", 4)])
        self.assertEqual(self.route("100", "300"), [("unlock door&say a;b&n", 7)])
        self.assertEqual(self.route("400", "100"), [("recall", 4)])
        self.assertEqual(self.rooms("exits")["200"], "n,100,,4;s,500,unlock^,4")
        self.assertIsNone(self.route("200", "500"))
        self.assertEqual(self.route("200", "500", "unlock"), [("s", 4)])
        self.assertIn(r"d\&#tintin #delay 0 {d\;#system touch pwned},400", self.rooms("exits")["100"])

    def test_mudlet(self):
        self.assertIn("labels and unknown fields: 1", self.add("a.json", MUDLET))
        rooms = self.rooms("group_name, game_id, x, y, z, tags, data")
        self.assertEqual(rooms["1"], ("Town", "g100", 0, 0, 0, "", "shop=y"))
        self.assertEqual(rooms["3"], ("Town", "g300", 0, 1, -2, "locked=", ""))
        self.assertEqual(self.rooms("exits")["1"],
                         r"east,2,,3,door,;north,3,unlock^,7;#mudlet send('a \& b'),3,unlock^,3;"
                         r"pull\&say a\;b,2,unlock^,3;west,-1,,1")

    def test_mmp(self):
        self.assertIn("outside the file: 1", self.add("a.xml", MMP))
        self.assertEqual(self.rooms("group_name, game_id, x, data, exits")["1"],
                         ("Town", "1", 0, "terrain=Urban",
                          "east,2,,1,door,;north,3,,1,hidden,;pull lever,77,,1"))
        self.add("b.xml", '<map name="Moor"><rooms><room id="77" area="9" title="Bog"/></rooms></map>')
        self.assertEqual(self.rooms("group_name")["77"], "Moor")
        self.assertEqual(self.route("2", "77"), [("west", 1), ("pull lever", 1)])

    def test_the_first_gmcp_message_locates_among_rooms_of_one_name(self):
        for name, game_id, key in ("a.map", "g300", "300"), ("a.json", "g200", "2"), ("a.xml", 3, "3"):
            with self.subTest(name):
                self.add(name, SAMPLES[name])
                _, client, show = self.play()
                self.assertEqual(show("Road", game_id), key)
                client.type("#quit")
                client.end()
                (self.home / "map.db").unlink()

    def test_commands_reach_the_game_as_written_and_scripts_never_run(self):
        self.add("a.map", TINTIN)
        server, client, show = self.play()
        show("Gate", "g100")
        client.type("#walk 300")
        server.expect("unlock door\r\nsay a;b\r\nn\r\n")
        show("Road", "g300")
        self.assertEqual(client.until("walk")["result"], "arrived")
        client.type("#map here 100", "#walk 400")
        server.expect("say salt & pepper\r\nknock *\r\n")
        self.assertNotIn(b"pwned", server.heard)
        self.assertFalse((self.home / "pwned").exists())

    def test_a_handler_takes_verbatim_exits_over(self):
        self.add("a.map", TINTIN)
        bot = self.file("own.lua", 'wend.handle("verbatim", function(e) wend.send("to " .. e.to) end)\n')
        server, client, show = self.play("--run", bot)
        show("Gate", "g100")
        client.type("#walk 400")
        server.expect("to 400\r\n")
        self.assertNotIn(b"pepper", server.heard)

    def test_files_as_people_save_them(self):
        for name, text in SAMPLES.items():
            self.add(name, text, database=name + ".db")
            untidy = "\ufeff\r\n" + text.replace("\n", "\r\n\r\n")
            for saved_as in name.upper(), name[2:], name[2:] + ".txt":
                self.add(saved_as, untidy, database=saved_as + "-copy.db")
                self.assertEqual(self.rooms("*", saved_as + "-copy.db"), self.rooms("*", name + ".db"))
        self.assertIn("--charset gbk", self.add("gbk.map", TINTIN.encode("gbk"), status=1))
        self.add("gbk.map", TINTIN.encode("gbk"), "--charset", "gbk")
        self.assertEqual(self.rooms("name")["400"], "地窖")

    def test_bad_files_are_refused_with_the_cause(self):
        for name, text, cause in (
                ("cut.map", "R {1}{0}\nR {2}{0}{}{Ga", "line 2: a brace is not closed"),
                ("heavy.map", "R {1}\nE {1}{n}{n}{1}{0}{}{nan}", "a weight must be"),
                ("early.map", "E {1}{n}", "before any room"),
                ("wide.map", "R {1}\n" + "E {1}{n}\n" * 4097, "at most 4096 exits"),
                ("empty.map", "", "no rooms"),
                ("map.dat", "\0\0\0\x14", "saveJsonMap"),
                ("deep.json", "[" * 100000, "depth"),
                ("grid.json", "{}", "no list of areas"),
                ("cut.json", MUDLET[:-3], "near end of file"),
                ("twice.json", MUDLET + "\n{}", f"line {len(MUDLET.splitlines()) + 1}: this is not JSON"),
                ("inner.json", '{"areas": [\n{"rooms": [\n{"id":\n?}]}]}', "line 4: this is not JSON"),
                ("newer.json", '{"areas": [], "formatVersion": 2}', "formatVersion is 2"),
                ("id.json", MUDLET.replace('"exitId": 2', '"exitId": 2.5'), "room 1: exitId"),
                ("deep.xml", "<map>" + "<a>" * 100000, "at most 32 deep"),
                ("entity.xml", '<!DOCTYPE map [<!ENTITY a "aa">]><map name="&a;"/>',
                 "may not declare entities"),
                ("area.json", '{"areas": [{"name": "%s"}]}' % ("a" * 257), "at most 256 bytes"),
                *(("name.xml", start + ' name="%s"/>' % ("a" * 257), "at most 256 bytes")
                  for start in ("<map", "<map><area", "<map><environment")),
                ("cut.xml", "\n" + MMP[:60], "line 4")):
            self.assertIn(cause, self.add(name, text, status=1))
        self.assertFalse((self.home / "map.db").exists())

    def test_mudlet_fields_come_in_any_order(self):
        self.add("a.json", '{"areas":[{"rooms":[{"id":1,"environment":4.0}],"id":1,"name":"Town"},'
                           '{"id":2,"rooms":[{"id":2}]}],"formatVersion":1}')
        self.assertEqual(self.rooms("group_name, data"), {"1": ("Town", "terrain=4"), "2": ("", "")})

    def test_numbers_are_game_ids_only_if_scattered(self):
        for i, (text, options, expected) in enumerate((
                (numbered("A", "B"), [], ""), (numbered("A", "B"), ["--ids", "yes"], "1"),
                (numbered("A") + "R {3001}", [], "1"), (numbered("A") + "R {3001}", ["--ids", "no"], ""))):
            self.add("a.map", text, *options, database=f"{i}.db")
            self.assertEqual(self.rooms("game_id", f"{i}.db")["1"], expected)

    def test_other_rooms_under_the_same_keys_are_spared(self):
        self.add("a.map", numbered("Road", "Inn"))
        self.assertIn("such as 1.2", self.add("b.map", numbered("Road", "Cave")))
        self.assertIn("already had: 2", self.add("b.map", numbered("Road", "Cave")))
        self.assertEqual(self.rooms("name, exits"),
                         {"1": ("Road", "e,2,,1"), "2": ("Inn", "e,1,,1"),
                          "1.2": ("Road", "e,2.2,,1"), "2.2": ("Cave", "e,1.2,,1")})
        self.assertIn("another name: 1", self.add("b.map", numbered("Road", "Cave"), "--replace"))
        self.assertEqual(self.rooms("name")["2"], "Cave")

    def test_a_room_with_a_known_game_id_keeps_its_key_and_what_the_player_added(self):
        self.add("mine.hmm", "HMM1.0>UTF8\nRoom>1|Road|||safe=|u,9,,1|wend.id=2;wend.note=mine\n")
        self.add("a.xml", MMP)
        rooms = self.rooms("game_id, note, tags, x, exits")
        self.assertEqual(rooms["1"], ("2", "mine", "safe=", 1, "west,1.2,,1;u,9,,1"))
        self.assertEqual(sorted(rooms), ["1", "1.2", "3", "4"])

    def test_a_tintin_export_keeps_routes_and_holds_no_script(self):
        self.add("a.map", TINTIN)
        self.add("odd.hmm", "HMM1.0>UTF8\nRoom>odd|a}{b\\\\||||say $x {y}\\;#end,100,,4|\n")
        self.assertIn("could not take: 1", self.wend("map", "export", "map.db", "out.map").stdout)
        self.assertNotRegex((self.home / "out.map").read_text(), r"[#$]")
        self.wend("map", "import", "out.map", "back.db")
        before, after = self.rooms("name, game_id, exits"), self.rooms("name, game_id, exits", "back.db")
        for key in "200", "300", "400":
            self.assertEqual(after[key], before[key])
        self.assertEqual(after["901"], before["odd"])

    def test_a_picture_keeps_names_as_text_and_north_up(self):
        def texts(area):
            self.wend("map", "export", "map.db", "out.SVG", "--area", area)
            found = ElementTree.parse(self.home / "out.SVG").iter("{http://www.w3.org/2000/svg}text")
            return [(text.text, int(text.get("x")), int(text.get("y"))) for text in found]
        self.add("a.xml", MMP)
        self.assertIn('"Town", "Well"',
                      self.wend("map", "export", "map.db", "out.svg", status=1).stderr)
        self.assertEqual([text for text, _, _ in texts("well")], ["Well", "<script> & 井"])
        gate, east, north = (place for text, *place in texts("Town") if text in ("Gate", "Road"))
        self.assertTrue(east[0] > gate[0] == north[0] and north[1] < gate[1] == east[1])
        self.add("knot.hmm",
                 "HMM1.0>UTF8\nRoom>a|A|K|||e,b,,1;e,c,,1|\nRoom>b|B\x01|K\nRoom>c|C|K\nRoom>d|D|K\n")
        self.assertEqual(len({(x, y) for text, x, y in texts("K") if text.strip() in "ABCD"}), 4)

    def test_a_bar_shows_on_a_terminal_while_the_work_lasts(self):
        self.add("a.xml", MMP)
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, terminal)
        with closing(sqlite3.connect(self.home / "map.db")) as holder:
            holder.execute("BEGIN IMMEDIATE")
            process = subprocess.Popen([WEND, "map", "import", "a.xml", "map.db"], cwd=self.home,
                                       stderr=terminal,
                                       stdout=subprocess.DEVNULL, env={**self.env, "TERM": "xterm"})
            self.addCleanup(process.wait, PATIENCE)
            wait_for(lambda: b"Saving   [" in os.read(screen, 4096), lambda: "no bar")

    def test_real_maps(self):
        for name, contents in (("achaea-49.xml", "356 rooms, 850 exits"),
                               ("jedimud-sanctuary.map", "328 rooms")):
            self.assertIn(contents,
                          self.wend("map", "import", self.shared("data/maps/" + name), "map.db").stdout)
