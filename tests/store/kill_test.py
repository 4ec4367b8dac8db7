"""A client killed while it maps keeps every room shown more than a second earlier.

KILLS=200 meson test -C build kill_test --verbose
"""
import itertools
import os
import random
import signal
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

from mapping import Mapping, query, stored_miles

KILLS = int(os.environ.get("KILLS", 4))
SIDE_BY_SIDE = 8  # two to a map


class Kills(Mapping):
    def map_until_killed(self, path, first, delay):
        """How long before the kill each mile was shown."""
        server, client = self.start(path, first)
        shown, killed = {first: time.monotonic()}, []

        def kill():
            killed.append(time.monotonic())
            client.process.kill()

        killer = threading.Timer(delay, kill)
        killer.start()
        try:
            for mile in itertools.count(first + 1):
                self.step(server, client, mile)
                shown[mile] = time.monotonic()
                time.sleep(.005)
        except (AssertionError, OSError, ValueError):
            if not killed:
                raise
        finally:
            killer.join()
        self.assertEqual(client.process.wait(), -signal.SIGKILL)
        self.assertEqual(client.all("error"), [])
        try:
            client.process.stdin.close()
        except BrokenPipeError:
            pass
        return {mile: killed[0] - when for mile, when in shown.items()}

    def one_kill(self, number):
        path = self.home / f"{number // 2 % (SIDE_BY_SIDE // 2)}.db"
        delay = random.Random(number).uniform(*((0, 1.1) if number % 4 == 3 else (1.1, 2)))
        ages = self.map_until_killed(path, (number + 1) * 100000, delay)
        self.wend("map", "check", path)
        self.assertEqual(query(path, "PRAGMA integrity_check"), ["ok"])
        stored = set(stored_miles(path))
        return [(age, mile in stored) for mile, age in ages.items()]

    def test_rooms_outlive_the_client(self):
        with ThreadPoolExecutor(SIDE_BY_SIDE) as pool:
            rooms = [room for rooms in pool.map(self.one_kill, range(KILLS)) for room in rooms]
        lost = [age for age, is_stored in rooms if not is_stored]
        due = sum(age > 1 for age, _ in rooms)
        print(f"{KILLS} kills, {len(rooms)} rooms shown, {due} of them over 1 s before a kill; "
              f"{len(lost)} lost, the oldest {max(lost, default=0) * 1000:.0f} ms old", file=sys.stderr)
        self.assertGreater(due, 0)
        self.assertEqual([age for age in lost if age > 1], [])
        self.assertEqual(list(self.home.glob("*.damaged*")), [])
