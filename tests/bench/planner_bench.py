"""Routes, tours and large maps, beside TinTin++."""
import json
import random
import re
import socket
import threading

from harness import (PROBES, TINTIN, WEND, Figure, Versus, benchmark, best, measure, peak_memory, require,
                     shared, time_each)

PEER = ["tintin++"]
MOVES = (("n", 0, -1), ("s", 0, 1), ("e", 1, 0), ("w", -1, 0))


def import_map(folder, path):
    measure(folder, [WEND, "map", "import", path, "map.db"])


def import_lines(folder, lines):
    with open(folder / "made.hmm", "w") as file:
        file.write("HMM1.0>UTF8\nInfo>made|0|\n")
        file.writelines(line + "\n" for line in lines)
    import_map(folder, "made.hmm")


def grid_lines(width, height, joined=lambda a, b: True):
    for here in range(width * height):
        x, y = here % width, here // width
        exits = ";".join(f"{command},{here + dx + dy * width},,1" for command, dx, dy in MOVES
                         if 0 <= x + dx < width and 0 <= y + dy < height
                         and joined(here, here + dx + dy * width))
        yield f"Room>{here}|Street {y}|||{'outdoors=' * (y % 2)}|{exits}|"


def town_lines():
    """A grid with two streets in five closed, and stables to ride to from outdoors."""
    yield from grid_lines(66, 66, lambda a, b: random.Random(a * b + a + b).random() < .6)
    for stable in random.Random(1).sample(range(66 * 66), 70):
        yield f"Shortcut>{stable}|||outdoors=|ride {stable}|{stable}|ride=|2"


def probe(folder, *words):
    return json.loads(measure(folder, [PROBES / "planner-probe", "map.db", *words]).output)


def tintin_time(folder, routes, tag, runs):
    """A route's time, and the share of routes dearer than wend's. Exits are named by target and cost."""
    measure(folder, [PROBES / "planner-probe", "map.db", "tintin", "peer.map", tag])

    def run(routes, after="", runs=runs):
        finds = "".join(f"#map goto {route['from_id']};#map find {route['to_id']}{after}\n"
                        for route in routes)
        (folder / "peer.tin").write_text(f"#config charset UTF-8\n#map read peer.map\n{finds}#end\n")
        return best(folder, [TINTIN, "-G", "-T", "peer.tin"], runs, terminal=True)

    run(routes, ";#path save forward steps;#line log peer.log {$steps}", 1)
    log = folder / "peer.log"
    paths = [re.findall(r"r(\d+)c([\d.]+)", line) for line in log.read_text().splitlines()]
    log.unlink()
    require([int(path[-1][0]) for path in paths if path] == [route["to_id"] for route in routes],
            "TinTin++ did not find every route")
    excess = [sum(float(cost) for _, cost in path) - route["cost"] for path, route in zip(paths, routes)]
    require(min(excess) >= 0, "TinTin++ found a cheaper route than wend")
    return time_each(run, routes), sum(extra > 0 for extra in excess) / len(routes)


def query_time(folder, routes, tag):
    environment = {"Tags": [{"Key": tag, "Value": 1}] if tag else []}

    def run(routes):
        requests = [{"Call": "querypathany", "From": [route["from"]], "Target": [route["to"]],
                     "Environment": environment} for route in routes]
        usage = best(folder, [WEND, "map", "query", "map.db"],
                     stdin="".join(json.dumps(request) + "\n" for request in requests))
        costs = [int(cost) for cost in re.findall(r'"Cost":(\d+),"Steps"', usage.output)]
        require(costs == [route["cost"] for route in routes], "wend map query gave other costs")
        return usage
    return time_each(run, routes)


def client_time(folder, routes, tag):
    """A client leaves out scripted exits that have no handler, so each is given one."""
    setup = [f"#handle {{{name}}} {{#step done}}" for name in probe(folder, "scripts")]
    setup += [f"#tag {tag} 1"] * bool(tag)

    def run(routes):
        lines = [*setup, *(f"#map here {route['from']};#path {route['to']}" for route in routes), "#quit", ""]
        with socket.create_server(("127.0.0.1", 0)) as server:
            threading.Thread(target=serve_silence, args=[server], daemon=True).start()
            usage = best(folder, [WEND, *server.getsockname(), "--headless", "--map", "map.db"],
                         stdin="\n".join(lines))
            server.shutdown(socket.SHUT_RDWR)
        costs = [int(cost) for cost in re.findall(r", cost (\d+): ", usage.output)]
        require(costs == [route["cost"] for route in routes], "#path gave other costs")
        return usage
    return time_each(run, routes)


def serve_silence(server):
    try:
        while True:
            with server.accept()[0] as connection:
                while connection.recv(4096):
                    pass
    except OSError:
        pass  # the server was shut down


def replanning(title, times):
    for change, words in (("ban", "a ban"), ("tag", "a tag change")):
        yield Versus(f"{title}, after {words}", times[change], times["plain"], "plain route", within=3)
    yield Figure(f"{title}, mapping a room and a route", times["edit"])


def small_map(folder, name, has_targets=None):
    for tag, how in (("", "on foot"), ("ride", "riding")):
        title, times = f"{name} {how}", probe(folder, "routes", 1000, tag)
        routes = times["routes"]
        theirs, dearer = tintin_time(folder, routes, tag, 3)
        yield Versus(f"{title}, in process", times["plain"], theirs, "TinTin++", has_targets and 50)
        yield Versus(f"{title}, wend map query", query_time(folder, routes * 5, tag), theirs, "TinTin++",
                     has_targets and 10)
        yield Versus(f"{title}, #path", client_time(folder, routes * 5, tag), theirs, "TinTin++", 2)
        yield Figure(f"{title}, dearer routes from TinTin++", 100 * dearer, "%")
        yield from replanning(title, times)
    tours = probe(folder, "tours")
    yield Figure(f"{name}, tours shorter than nearest-first by",
                 100 - 100 * tours["cost"] / tours["nearest_first"], "%", least=has_targets and 12)
    yield Figure(f"{name}, a tour of 100 rooms", tours["time"], most=.01)


@benchmark(PEER)
def hongchen(folder):
    import_map(folder, shared("data/maps/hongchen.hmm"))
    yield from small_map(folder, "hongchen", has_targets=True)


@benchmark(PEER)
def town(folder):
    import_lines(folder, town_lines())
    yield from small_map(folder, "Town")


@benchmark(["time"])
def long_query(folder):
    """Every request names a key and a command that the map has never seen."""
    import_lines(folder, grid_lines(10, 10))
    with open(folder / "requests", "w") as file:
        for n in range(300_000):
            path = {"From": "0", "To": "99", "Command": f"leap {n}", "Cost": 3}
            print(json.dumps({"Call": "querypathany", "From": ["0"], "Target": ["99", f"nowhere {n}"],
                              "Environment": {"Paths": [path]}}), file=file)
    script = '"$0" map query map.db <requests | grep -c leap'
    megabytes, leaps = peak_memory(folder, ["sh", "-c", script, WEND])
    require(int(leaps) == 300_000, "some routes did not take the temporary path")
    yield Figure("wend map query, memory after 300,000 new keys and paths", megabytes, "MB", most=50)


@benchmark()
def maze(folder):
    import_lines(folder, [])
    times = probe(folder, "maze", 200)
    require(times["tour_cost"] == times["best_tour_cost"], "the tour of a perfect maze is not the shortest")
    yield Versus("Temporary 200x200 maze, after a ban", times["ban"], times["plain"], "plain route", within=3)
    yield Figure("Temporary 200x200 maze, the shortest tour", times["tour"])


def grid_beside_peer(folder, title, width, height, count, runs):
    import_lines(folder, grid_lines(width, height))
    times = probe(folder, "routes", count, "")
    theirs, _ = tintin_time(folder, times["routes"], "", runs)
    yield Versus(f"{title}, in process", times["plain"], theirs, "TinTin++", 100)


@benchmark(PEER)
def hundred_thousand(folder):
    yield from grid_beside_peer(folder, "100,000 rooms", 400, 250, 5, 1)


@benchmark(["time"])
def million(folder):
    import_lines(folder, grid_lines(1000, 1000))
    words = [WEND, "map", "query", "map.db"]
    yield Figure("1,000,000 rooms, open and close", best(folder, words).cpu, most=2)
    request = '{"Call":"querypathany","From":["0"],"Target":["999999"]}'
    megabytes, answer = peak_memory(folder, words, stdin=request)
    require(json.loads(answer)["Cost"] == 1998, "the route across the grid is not the shortest")
    yield Figure("1,000,000 rooms, memory after a route across", megabytes, "MB", most=250)
    times = probe(folder, "routes", 20, "")
    yield Figure("1,000,000 rooms, the first route", times["first"])
    yield from replanning("1,000,000 rooms", times)


@benchmark(PEER, slow=True)
def million_peer(folder):
    yield from grid_beside_peer(folder, "1,000,000 rooms", 1000, 1000, 3, 1)
