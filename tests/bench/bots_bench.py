"""Many Lua bots in one process, walking one map against the rehearsal server."""
import json
import subprocess
import time
from collections import Counter
from contextlib import contextmanager
from pathlib import Path

from harness import WEND, Figure, Skip, benchmark, require, shared
from planner_bench import grid_lines, import_lines, import_map

BOTS, SECONDS = 200, 20
RATE = 18  # the default of #set rate
SCRIPT = """
math.randomseed(tonumber(wend.world():match("%d+")))
local rooms = wend.map.rooms()
while true do
  if not wend.walk(rooms[math.random(#rooms)]) then wend.sleep(0.1) end
end
"""


def prepare_map(folder):
    """Makes map.db. Returns its name and the game's language."""
    try:
        import_map(folder, shared("data/maps/hongchen.hmm"))
        return "hongchen.hmm", "zh"
    except Skip:
        import_lines(folder, (line.replace("|Street ", f"|Street {number}-", 1)
                              for number, line in enumerate(grid_lines(66, 66))))
        return "a generated map", "en"


@contextmanager
def running(folder, words, output):
    with subprocess.Popen([WEND, *words], cwd=folder, env={"HOME": str(folder)}, stdin=subprocess.DEVNULL,
                          stdout=output) as process:
        try:
            yield process
        finally:
            process.terminate()


def remember_worlds(folder, port):
    worlds = folder / ".config/wend/worlds"
    worlds.mkdir(parents=True)
    names = [f"bot{number}" for number in range(BOTS)]
    for name in names:
        (worlds / f"{name}.ini").write_text(f"[world]\nformat=1\nhost=127.0.0.1\nport={port}\n")
    return names


def wait_until_all_walk(bots, events):
    walking, rest, deadline = set(), b"", time.monotonic() + 60
    while len(walking) < BOTS:
        require(bots.poll() is None and time.monotonic() < deadline, f"only {len(walking)} bots set out")
        time.sleep(.5)
        *lines, rest = (rest + events.read()).split(b"\n")
        walking |= {event["world"] for event in map(json.loads, lines)
                    if event["event"] == "sent" and event["text"] != "look"}


def cpu_seconds(process):
    return sum(int(task.read_text().split()[0]) for task in process.glob("task/*/schedstat")) / 1e9


@benchmark()
def many_bots(folder):
    title, language = prepare_map(folder)
    (folder / "bot.lua").write_text(SCRIPT)
    with (running(folder, ["demo", "--world", "map.db", "--lang", language, "--seed", "1", "--serve", "0"],
                  subprocess.PIPE) as server,
          open(folder / "events", "wb") as output, open(folder / "events", "rb") as events):
        names = remember_worlds(folder, int(server.stdout.readline().split()[-1]))
        options = ["--map", "map.db", "--headless", "--json", "--run", "bot.lua"]
        with running(folder, names + options, output) as bots:
            process = Path(f"/proc/{bots.pid}")
            wait_until_all_walk(bots, events)
            start, cpu = (folder / "events").stat().st_size, -cpu_seconds(process)
            time.sleep(SECONDS)
            end, cpu = (folder / "events").stat().st_size, cpu + cpu_seconds(process)
            peak = int((process / "status").read_text().split("VmHWM:")[1].split()[0]) * 1024 / 1e6
            handles = sum(fd.resolve().name == "map.db" for fd in (process / "fd").iterdir())
        require(bots.returncode == 0, f"the bots ended with status {bots.returncode}")
        events.seek(start)
        seen = [json.loads(line) for line in events.read(end - start).splitlines()[1:-1]]
    kinds = Counter(event.get("result", event["event"]) for event in seen)
    require(not kinds["error"], "a bot reported an error")
    require(kinds["arrived"] >= BOTS / 2, "too few walks arrived")
    # Scaled to the full rate, or a busy machine that held the bots back would flatter them.
    share = 100 * cpu / kinds["sent"] * BOTS * RATE
    yield Figure(f"{BOTS} bots on {title}, at full rate", share, "% core", most=100)
    moved = {event["world"] for event in seen if event["event"] == "room"}
    yield Figure("Bots that moved", len(moved), "bots")
    yield Figure("Their peak memory", peak, "MB", most=200)
    yield Figure("Times that they have the map open", handles, "times", most=1)
    yield Figure("Rooms walked each second", kinds["room"] / SECONDS, "rooms")
    yield Figure("Walks that arrived", kinds["arrived"], "walks")
    yield Figure("Walks that failed", kinds["failed"], "walks")
