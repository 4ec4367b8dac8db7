"""Whatever ails a map's file, the player is told once, plays on and loses nothing that can be kept."""
import functools
import os
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress

from endtoend import wait_for
from mapping import Mapping, query, stored_miles

PAGE = 4096


def on_own_disk(test):
    """Runs the test again in a private mount namespace, with a small disk for its map."""
    @functools.wraps(test)
    def run(self):
        if "WEND_OWN_MOUNTS" in os.environ:
            self.mount("size=2m")
            self.addCleanup(subprocess.run, ["umount", "-l", self.disk], check=True)
            return test(self)
        if subprocess.run("unshare -Urm mount -t tmpfs disk disk", shell=True, cwd=self.home,
                          capture_output=True).returncode:
            self.skipTest("no private mount namespace can be made here")
        name = f"faults_test.{type(self).__name__}.{test.__name__}"
        done = subprocess.run(["unshare", "-Urm", sys.executable, "-m", "unittest", name], text=True,
                              env={**os.environ, "WEND_OWN_MOUNTS": "1", "PYTHONPATH": ":".join(sys.path)},
                              capture_output=True)
        self.assertEqual(done.returncode, 0, done.stderr)
    return run


class Faults(Mapping):
    def setUp(self):
        super().setUp()
        self.disk = self.home / "disk"
        self.disk.mkdir()
        self.map = self.disk / "road.db"

    def mount(self, options):
        subprocess.run(["mount", "-t", "tmpfs", "-o", options, "disk", self.disk], check=True)

    def fill_disk(self):
        with suppress(OSError):
            (self.disk / "ballast").write_bytes(bytes(4 << 20))
        return (self.disk / "ballast").unlink

    def fill_disk_in_play(self):
        """With a reader on the map, wend cannot make room by folding its log back in."""
        reader = sqlite3.connect(self.map, timeout=30)
        self.addCleanup(reader.close)
        reader.execute("SELECT count(*) FROM room").fetchall()
        return self.fill_disk()

    def make_read_only(self):
        self.mount("remount,ro")
        return lambda: self.mount("remount,rw")

    def lock(self, sql="PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE"):
        db = sqlite3.connect(self.map, isolation_level=None, timeout=30)
        db.executescript(sql)
        return db.close

    def map_miles(self, count):
        server, client = self.start(self.map, 1)
        for mile in range(2, count + 1):
            self.step(server, client, mile)
        wait_for(lambda: len(stored_miles(self.map)) == count, lambda: "the rooms are not saved")
        return server, client

    def finish(self, client, status=0):
        client.type("#quit")
        self.assertEqual(client.end(), status)

    def assert_told(self, client, cause):
        if not client.all("error"):
            client.until("error")
        self.assertIn(cause, client.all("error")[0]["text"])

    def assert_outlasts(self, server, client, cause, mend, miles):
        """The client is at the third mile from the end."""
        self.step(server, client, miles[-2])
        self.assert_told(client, cause)
        self.step(server, client, miles[-1])
        mend()
        client.until("notice", "saved again")
        self.finish(client)
        self.assertEqual(len(client.all("error")), 1, client.all("error"))
        self.assertEqual(stored_miles(self.map), miles)

    def assert_starts_despite(self, spoil, cause):
        self.finish(self.map_miles(3)[1])
        mend = spoil()
        self.assert_outlasts(*self.start(self.map, 3), cause, mend, [1, 2, 3, 4, 5])

    @on_own_disk
    def test_full_disk_at_the_start(self):
        self.assert_starts_despite(self.fill_disk, "the disk is full")

    @on_own_disk
    def test_full_disk_before_there_is_a_map(self):
        mend = self.fill_disk()
        self.assert_outlasts(*self.start(self.map, 1), "the disk is full", mend, [1, 2, 3])

    @on_own_disk
    def test_full_disk_in_play(self):
        self.assert_outlasts(*self.map_miles(2), "the disk is full", self.fill_disk_in_play(), [1, 2, 3, 4])

    @on_own_disk
    def test_read_only_at_the_start(self):
        self.assert_starts_despite(self.make_read_only, "read-only")

    @on_own_disk
    def test_read_only_before_there_is_a_map(self):
        mend = self.make_read_only()
        self.assert_outlasts(*self.start(self.map, 1), "read-only", mend, [1, 2, 3])

    @on_own_disk
    def test_leaving_with_the_disk_full_saves_a_copy(self):
        server, client = self.map_miles(2)
        self.fill_disk_in_play()
        self.step(server, client, 3)
        self.finish(client, status=1)
        copy = self.home / ".local/share/wend/unsaved/road.db"
        self.assertEqual(stored_miles(copy), [1, 2, 3])

    def test_locked_at_the_start(self):
        self.assert_starts_despite(self.lock, "locked")

    def test_locked_in_play(self):
        self.assert_outlasts(*self.map_miles(2), "locked", self.lock("BEGIN IMMEDIATE"), [1, 2, 3, 4])

    def test_unreadable_under_a_lock_is_read_later(self):
        self.finish(self.map_miles(3)[1])
        (self.disk / "road.db-keys").unlink()
        mend = self.lock("PRAGMA locking_mode = EXCLUSIVE; UPDATE room SET note = 'in the log'")
        self.assert_outlasts(*self.start(self.map, 7), "locked", mend, [1, 2, 3, 7, 8, 9])

    def import_town(self, count):
        rooms = "".join(f"Room>t{i}|Square {i}{' and on' * 10}|town\n" for i in range(count))
        self.wend("map", "import", self.file("town.hmm", "HMM1.0>UTF8\n" + rooms), self.map)

    def spoil_page_with(self, text):
        page = self.map.read_bytes().index(text) // PAGE
        with open(self.map, "r+b") as file:
            file.seek(page * PAGE)
            file.write(b"\xaa" * PAGE)

    def assert_repaired_at_the_start(self, least):
        damaged = self.map.read_bytes()
        server, client = self.start(self.map, 1)
        self.assert_told(client, "damaged")
        self.step(server, client, 2)
        self.finish(client)
        self.assertEqual(len(client.all("error")), 1, client.all("error"))
        self.assertEqual((self.disk / "road.db.damaged").read_bytes(), damaged)
        self.wend("map", "check", self.map)
        names = query(self.map, "SELECT name FROM room")
        self.assertIn("Mile 2", names)
        self.assertGreaterEqual(len(names) - 2, least)

    def change(self, sql):
        with closing(sqlite3.connect(self.map, timeout=30)) as db:
            db.executescript(sql)

    def test_bad_page_costs_only_its_rooms(self):
        self.import_town(1000)
        self.change("INSERT INTO world_variable VALUES ('w', 'gold', '7')")
        self.spoil_page_with(b"Square 300 ")
        self.assert_repaired_at_the_start(least=950)
        self.assertEqual(query(self.map, "SELECT value FROM world_variable"), ["7"])

    def test_file_cut_short(self):
        self.import_town(1000)
        os.truncate(self.map, self.map.read_bytes().index(b"Square 800 "))
        self.assert_repaired_at_the_start(least=750)

    def test_bad_rows_and_a_lost_table(self):
        self.import_town(10)
        self.change("UPDATE room SET exits = 'n,b,,far' WHERE key = 't1'; DROP TABLE marker;"
                    "UPDATE room SET name = x'ff' WHERE key = 't2'")
        self.assert_repaired_at_the_start(least=8)

    def test_damage_in_play_costs_nothing_and_other_clients_follow(self):
        self.import_town(10)
        players = self.start(self.map, 1), self.start(self.map, 101)
        wait_for(lambda: len(query(self.map, "SELECT key FROM room")) == 12, lambda: "not saved")
        self.change("DROP TABLE room")
        for (server, client), mile in zip(players, (2, 102)):
            self.step(server, client, mile)
        for _, client in players:
            self.finish(client)
        errors = [error["text"] for _, client in players for error in client.all("error")]
        self.assertEqual(["damaged" in text for text in errors], [True], errors)
        self.assertEqual(len(query(self.map, "SELECT key FROM room")), 14)

    def test_newer_map_is_refused_untouched_even_if_damaged(self):
        self.import_town(1000)
        self.change("PRAGMA user_version = 99")
        os.truncate(self.map, 9000)
        before = self.map.read_bytes()
        done = self.wend(*self.server().address, "--headless", "--map", self.map, status=1)
        self.assertIn("newer wend", done.stderr)
        self.assertEqual([file.read_bytes() for file in self.disk.iterdir()], [before])
