"""Locating and mapping on 100,000 rooms, through the whole client and its store."""
import json
import random
import socket
import sqlite3
import subprocess
import time
from contextlib import closing, contextmanager
from pathlib import Path

from harness import WEND, Figure, benchmark, require
from planner_bench import import_lines

WIDTH, HEIGHT, STEPS = 400, 250, 300
MOVES = {"north": -WIDTH, "south": WIDTH, "east": 1, "west": -1}


def ways(room):
    """The last row leads south, off the stored map."""
    x = room % WIDTH
    return [way for way, is_open in zip(MOVES, (room >= WIDTH, True, x < WIDTH - 1, x > 0)) if is_open]


def town_lines(name):
    for room in range(WIDTH * HEIGHT):
        exits = ";".join(f"{way},{room + MOVES[way]},,1" for way in ways(room)
                         if room + MOVES[way] < WIDTH * HEIGHT)
        yield f"Room>{room}|{name(room)}||||{exits}|"


class Player:
    """Types a command, answers it as the game, and waits for wend to report the room."""

    def __init__(self, process, game, name):
        self.process, self.game, self.name, self.here = process, game, name, 0

    def type(self, line):
        self.process.stdin.write(line.encode() + b"\n")
        self.process.stdin.flush()

    def place(self, room):
        self.here = room
        self.type(f"#map here {room}")

    def go(self, command, room):
        self.here = room
        self.type(command)
        self.game.recv(4096)
        shown = f"{self.name(room)}\r\n[ Exits: {' '.join(ways(room))} ]\r\n\r\n20H 20M 20V > "
        self.game.sendall(shown.encode())
        events = map(json.loads, self.process.stdout)
        return next(event for event in events if event["event"] == "room")["key"]

    def step(self, way):
        return self.go(way, self.here + MOVES[way])

    def cpu(self):
        tasks = Path(f"/proc/{self.process.pid}/task").glob("*/schedstat")
        return sum(int(task.read_text().split()[0]) for task in tasks) / 1e9

    def time_each(self, move):
        start = self.cpu()
        keys = [move() for _ in range(STEPS)]
        return (self.cpu() - start) / STEPS, keys


@contextmanager
def playing(folder, name):
    (folder / "map.db").unlink(missing_ok=True)
    import_lines(folder, town_lines(name))
    with socket.create_server(("127.0.0.1", 0)) as listener, subprocess.Popen(
            [WEND, *map(str, listener.getsockname()), "--map", "map.db", "--headless", "--json",
             "-e", "#set rate 0"],
            cwd=folder, env={"HOME": str(folder)}, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        listener.settimeout(60)
        with listener.accept()[0] as game:
            player = Player(process, game, name)
            player.go("look", 0)
            yield player


def wait_for_step(player):
    start = time.monotonic()
    player.step("south")
    return time.monotonic() - start


def measure_rooms(player, label, is_unique):
    player.place(WIDTH)
    each, keys = player.time_each(lambda: player.step("east"))
    require(keys == [str(WIDTH + 1 + i) for i in range(STEPS)], "a known room was mistaken")
    yield Figure(f"A known room, {label}", each, most=1e-3)

    player.place(WIDTH * HEIGHT - 5)
    each, keys = player.time_each(lambda: player.step("south"))
    require(len(set(keys) - {None}) == STEPS, "a new room was not mapped")
    yield Figure(f"A new room, saved, {label}", each, most=1e-3)

    targets = random.Random(1).sample(range(WIDTH * HEIGHT), STEPS)
    remaining = iter(targets)
    each, keys = player.time_each(lambda: player.go("recall", next(remaining)))
    require(not is_unique or keys == list(map(str, targets)), "a teleport was not followed")
    yield Figure(f"A teleport, {label}", each, most=1e-3)


@benchmark()
def locating(folder):
    with playing(folder, lambda room: f"Street {room}") as player:
        yield from measure_rooms(player, "100,000 names", True)
    with playing(folder, lambda room: f"Street {hash((room, 1)) % 10}") as player:
        yield from measure_rooms(player, "10,000 rooms a name", False)


@benchmark()
def locked_store(folder):
    """Wall time from typing a move to the report of its new room."""
    with playing(folder, lambda room: f"Street {room}") as player:
        player.place(WIDTH * HEIGHT - 5)
        yield Figure("Slowest new room, database free", max(wait_for_step(player) for _ in range(STEPS)))
        with closing(sqlite3.connect(folder / "map.db", timeout=60, isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
            waits = []
            for _ in range(STEPS):
                waits.append(wait_for_step(player))
                time.sleep(.01)  # so that the lock outlasts several attempts to write
        yield Figure("Slowest new room, another process holds the write lock", max(waits), most=.05)
