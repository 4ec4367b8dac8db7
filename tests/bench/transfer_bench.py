"""Import and export at the size of a large game's map and at ten times that, beside TinTin++."""
import json

from harness import TINTIN, WEND, Figure, Versus, benchmark, best, measure, peak_memory, require

ROOMS, WIDTH = 22_854, 151
MOVES = {"north": (WIDTH, 1), "east": (1, 2), "south": (-WIDTH, 4), "west": (-1, 8)}


def rooms(count):
    for room in range(1, count + 1):
        exits = [(way, room + step, heading) for way, (step, heading) in MOVES.items()
                 if 1 <= room + step <= count and (room + heading) % 3]
        yield room, f"Stretch {room % 9973} of the old road", room % WIDTH, room // WIDTH, exits


def tintin_text(count):
    return f"C {count + 100}\nV 2020\n" + "".join(
        f"\nR {{{room}}} {{0}} {{}} {{{name}}} {{ }} {{}} {{Plain}} {{}} {{}} {{}} {{1.000}} {{{room}}}\n"
        + "".join(f"E {{{to}}} {{{way[0]}}} {{{way[0]}}} {{{heading}}} {{0}} {{}} {{1.000}} {{}} {{0.00}}\n"
                  for way, to, heading in exits) for room, name, _, _, exits in rooms(count))


def mudlet_text(count):
    return json.dumps({"formatVersion": 1, "areas": [{"id": 1, "name": "Plain", "rooms": [
        {"id": room, "name": name, "coordinates": [x, y, 0], "environment": 1,
         "exits": [{"name": way, "exitId": to} for way, to, _ in exits]}
        for room, name, x, y, exits in rooms(count)]}]})


def mmp_text(count):
    return '<map name="Plain"><rooms>\n' + "".join(
        f'<room id="{room}" area="1" title="{name}" environment="1">\n<coord x="{x}" y="{y}" z="0" />\n'
        + "".join(f'<exit direction="{way}" target="{to}" />\n' for way, to, _ in exits) + "</room>\n"
        for room, name, x, y, exits in rooms(count)) + "</rooms></map>\n"


def import_time(folder, name, count, runs=3):
    def run():
        (folder / "map.db").unlink(missing_ok=True)
        usage = measure(folder, [WEND, "map", "import", name, "map.db"])
        require(f"Imported {count} rooms" in usage.output, usage.output)
        return usage.cpu
    return min(run() for _ in range(runs))


def tintin_run(folder, commands):
    (folder / "peer.tin").write_text(f"#config charset UTF-8\n{commands}\n#end\n")
    return best(folder, [TINTIN, "-G", "-T", "peer.tin"], terminal=True).cpu


@benchmark(["tintin++"])
def beside_tintin(folder):
    (folder / "in.map").write_text(tintin_text(ROOMS))
    read = tintin_run(folder, "#map read in.map")
    yield Versus("Import a TinTin++ map, against #map read", import_time(folder, "in.map", ROOMS),
                 read, "TinTin++")
    yield Versus("Load it again, against #map read", best(folder, [WEND, "map", "info", "map.db"]).cpu, read,
                 "TinTin++", faster=2)
    yield Versus("Load and export it, against #map read and write",
                 best(folder, [WEND, "map", "export", "map.db", "out.map"]).cpu,
                 tintin_run(folder, "#map read in.map\n#map write copy.map"), "TinTin++", faster=2)
    request = json.dumps({"Call": "querypathany", "From": ["1"], "Target": ["3000"]})
    steps = json.loads(measure(folder, [WEND, "map", "query", "map.db"], stdin=request).output)["Steps"]
    tintin_run(folder,
               "#map read out.map\n#map goto 1;#map find 3000"
               ";#path save forward way;#line log way.log {$way}")
    require(len((folder / "way.log").read_text().splitlines()[0].split(";")) == len(steps),
            "TinTin++ found another length of route in the export")


@benchmark(["time"])
def import_growth(folder):
    for title, text in ("TinTin++", tintin_text), ("Mudlet", mudlet_text), ("MMP", mmp_text):
        times, peaks = [], []
        for count, runs in (ROOMS, 3), (10 * ROOMS, 1):
            (folder / "in").write_text(text(count))
            times.append(import_time(folder, "in", count, runs))
            (folder / "map.db").unlink()
            peaks.append(peak_memory(folder, [WEND, "map", "import", "in", "map.db"])[0])
            if title == "MMP":
                yield Figure(f"Draw {count:,} rooms",
                             measure(folder, [WEND, "map", "export", "map.db", "a.svg"]).cpu)
                yield Figure(f"Import {count:,} known rooms",
                             measure(folder, [WEND, "map", "import", "in", "map.db"]).cpu)
        yield Figure(f"Import {ROOMS:,} rooms, {title}", times[0])
        yield Figure(f"Import {ROOMS:,} rooms, {title}, memory", peaks[0], "MB")
        yield Figure(f"Ten times as many, {title}, time", times[1] / times[0], "x", most=15)
        yield Figure(f"Ten times as many, {title}, memory", peaks[1] / peaks[0], "x", most=11)
