"""Inputs that can be made at any size. Each function writes its files and returns wend's arguments."""
import base64
import json


def recording(folder, *reads):
    path = folder / "game.jsonl"
    path.write_text("".join(json.dumps({"t": 0, "dir": "recv", "b64": base64.b64encode(read).decode()}) + "\n"
                            for read in reads))
    return path


def in_reads(content):
    return [content[at:at + 16384] for at in range(0, len(content), 16384)]


def box_maze(side):
    wall, cells = "──" * (side - 1), "　　" * (side - 1)
    rows = [f"│{cells}　│"] * side
    rows[0], rows[-1] = f"│♚{cells}│", f"│{cells}★│"
    between = "\n├" + "　┼" * (side - 1) + "　┤\n"
    return f"┌{wall.replace('──', '─┬')}─┐\n{between.join(rows)}\n└{wall.replace('──', '─┴')}─┘\n"


def with_file(folder, name, text):
    (folder / name).write_text(text)
    return ["replay", recording(folder, b"Hello\r\n"), "--headless", "--run", folder / name]


def map_import(folder, count):
    path = folder / "road.hmm"
    path.write_text("HMM1.0>UTF8\n" + "".join(
        f"Room>{i}|Mile {i}|road|||n,{i + 1},,1;s,{i - 1},,1|\n" for i in range(count)))
    return ["map", "import", path, folder / "road.db"]


def game_text(folder, count):
    text = b"".join(b"\x1b[32mThe guard\x1b[0m counts to %d.\r\n" % i for i in range(count))
    return ["replay", recording(folder, *in_reads(text)), "--headless"]


def gmcp_message(folder, count):
    items = json.dumps([{"id": i, "name": "a sword"} for i in range(count)]).encode()
    message = b"\xff\xfb\xc9\xff\xfa\xc9Char.Items " + items + b"\xff\xf0"
    return ["replay", recording(folder, *in_reads(message)), "--headless", "--json"]


def triggers(folder, count):
    return with_file(folder, "many.wend",
                     "".join(f"#action {{^Guard {i} says (\\w+)}} {{nod %1}}\n" for i in range(count)))


def lua_lines(folder, count):
    return with_file(folder, "many.lua", "".join(f"function f{i}() return {i} end\n" for i in range(count)))


def maze_cells(folder, count):
    (folder / "maze.txt").write_text(box_maze(max(2, round(count ** .5))))
    return ["maze", folder / "maze.txt"]


def grid_cells(folder, count):
    side = max(2, round(count ** .5))
    (folder / "moor.txt").write_text(("." * side + "\n") * side)
    # Dijkstra touches every cell, so what is resident does not depend on the size of the system's pages.
    return ["grid", "route", folder / "moor.txt", "0,0", f"{side - 1},{side - 1}", "--k", "1"]


USUAL_SIZES = {map_import: 10000, game_text: 50000, gmcp_message: 5000, triggers: 2000, lua_lines: 10000,
               maze_cells: 3600, grid_cells: 1000000}
