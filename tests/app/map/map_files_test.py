"""wend map import, export, info and check."""
import os
import resource
import signal
import sqlite3
import subprocess
import zipfile
from contextlib import closing

from endtoend import WEND, EndToEnd

TOWN = """HMM1.0>UTF8
Info>镇|1700000000|
Room>cell|Cell|||||
Room>inn|客栈|town||safe=|w,square,,1;d,pit,,1;u,attic,,1;n,-1,,1|k=v
Room>pit|Pit|||||
Room>square|Square|town|||e,inn,,1|
Marker>lost|nowhere|||
Region>all|||Zone:town;!Room:inn|
Snapshot>inn|look|x||1700000001|3
"""


class MapFiles(EndToEnd):
    def setUp(self):
        super().setUp()
        self.imported = self.wend("map", "import", self.file("town.hmm", TOWN), "town.db").stdout

    def exported(self, database="town.db"):
        self.wend("map", "export", database, "out.hmm")
        return (self.home / "out.hmm").read_text()

    def test_import_reports_and_export_returns_the_same(self):
        self.assertIn("4 rooms, 5 exits, 1 marker, 1 region, 1 snapshot", self.imported)
        self.assertEqual(self.exported(), TOWN)
        self.assertEqual(sorted(os.listdir(self.home)), ["out.hmm", "town.db", "town.hmm"])
        for name in "out.hmm", "town.db":
            self.assertEqual((self.home / name).stat().st_mode & 0o777, 0o600)

    def test_a_second_import_adds_and_replaces(self):
        more = self.file("MORE.HMM", "HMM1.0>UTF8\nInfo>new|1|\nRoom>pit|Well\nRoom>zoo|Zoo\nSpell>x\n")
        self.assertIn("first on line 5", self.wend("map", "import", more, "town.db").stdout)
        expected = TOWN.replace("镇|1700000000", "new|1").replace("|Pit|", "|Well|")
        self.assertEqual(self.exported(), expected.replace("Marker", "Room>zoo|Zoo|||||\nMarker"))

    def test_other_programs_read_our_files(self):
        self.wend("map", "export", "town.db", "town.hmz", "--charset", "GB18030")
        with zipfile.ZipFile(self.home / "town.hmz") as archive:
            self.assertEqual(archive.read("map.hmm").decode("gb18030"), TOWN.replace("UTF8", "GB18030"))
        with closing(sqlite3.connect(self.home / "town.db")) as database:
            self.assertEqual(database.execute("SELECT name, exits FROM room WHERE key = 'square'").fetchall(),
                             [("Square", "e,inn,,1")])

    def test_a_bad_file_changes_and_creates_nothing(self):
        bad = self.file("bad.hmm", "HMM1.0>UTF8\nRoom>new\nRoom>b|||||n,a,,\x1b[2J\n")
        for database in "town.db", "new.db":
            message = self.wend("map", "import", bad, database, status=1).stderr
            self.assertIn("bad.hmm: line 3: the cost", message)
            self.assertNotIn("\x1b", message)
        self.assertFalse((self.home / "new.db").exists())
        self.assertEqual(self.exported(), TOWN)

    def test_a_failed_write_changes_and_creates_nothing(self):
        def small_disk():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000))
        rooms = "".join(f"Room>{n}|{'x' * 200}\n" for n in range(3000))
        large = self.file("large.hmm", "HMM1.0>UTF8\n" + rooms)
        for database in "town.db", "new.db":
            done = subprocess.run([WEND, "map", "import", large, self.home / database], preexec_fn=small_disk,
                                  capture_output=True)
            self.assertEqual(done.returncode, 1, done.stderr)
        self.assertEqual(list(self.home.glob("new.db*")), [])
        self.assertEqual(self.exported(), TOWN)

    def test_no_other_file_is_written_over(self):
        self.assertIn("not a wend map", self.wend("map", "import", "town.hmm", "town.hmm", status=1).stderr)
        self.wend("map", "export", "absent.db", "town.hmm", status=1)
        self.assertEqual((self.home / "town.hmm").read_text(), TOWN)
        self.assertFalse((self.home / "absent.db").exists())
        (self.home / "link.hmm").symlink_to("town.db")
        self.assertIn("the map itself", self.wend("map", "export", "town.db", "link.hmm", status=1).stderr)

    def test_a_path_is_only_a_path(self):
        for name in ":memory:", "file:a?mode=ro", "%41#.db":
            self.wend("map", "import", "town.hmm", name)
            self.assertTrue((self.home / name).exists())
            self.assertEqual(self.exported(name), TOWN)

    def test_check_finds_flaws(self):
        report = self.wend("map", "check", "town.db").stdout
        for finding in ("Integrity: ok", "Dangling exits: 1\n  inn 客栈: u leads to attic",
                        "Unexplored exits: 1", "marker lost names nowhere", "main part: 2",
                        "unreachable from it: 1\n  cell Cell",
                        "no way back to it: 1\n  pit Pit"):
            self.assertIn(finding, report)
        self.wend("map", "import", self.file("fly.hmm", "HMM1.0>UTF8\nShortcut>f||||fly|inn||1\n"), "town.db")
        self.assertIn("main part: 3", self.wend("map", "check", "town.db").stdout)

    def test_check_finds_a_damaged_index(self):
        with closing(sqlite3.connect(self.home / "town.db")) as database:
            index = "SELECT rootpage FROM sqlite_schema WHERE name LIKE '%autoindex_room%'"
            page, = database.execute(index).fetchone()
            size, = database.execute("PRAGMA page_size").fetchone()
        with open(self.home / "town.db", "r+b") as file:
            file.seek(page * size - 4)
            file.write(b"zzzz")
        self.assertIn("damaged", self.wend("map", "check", "town.db", status=1).stderr)

    def test_info_prints_no_escapes(self):
        self.wend("map", "import", self.file("odd.hmm", "HMM1.0>UTF8\nInfo>a\x1bb\\nc|1|\n"), "town.db")
        report = self.wend("map", "info", "town.db").stdout
        self.assertIn("Name: ab c\n", report)
        self.assertIn("4 rooms", report)

    def test_usage(self):
        self.assertIn("export DB FILE", self.wend("map", "--help").stdout)
        self.assertIn("did you mean import", self.wend("map", "imprt", status=2).stderr)
        for words in "", "info", "info a --fast", "export town.db a.hmm --charset big5":
            self.wend("map", *words.split(), status=2)

    def test_a_real_map_keeps_every_record(self):
        real = self.shared("data/maps/hongchen.hmm")
        self.wend("map", "import", real, "real.db")
        self.assertEqual(sorted(self.exported("real.db").splitlines()), sorted(real.read_text().splitlines()))
