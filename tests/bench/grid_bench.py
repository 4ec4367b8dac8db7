"""Corner to corner on a honeycomb of 4096 by 4096 with 30% obstacles."""
import json
import random

from harness import PROBES, WEND, Figure, Versus, benchmark, best, measure, peak_memory, require

SIDE, CLEARING = 4096, 4
CELLS = bytes(ord("0" if byte < .3 * 256 else "1") for byte in range(256))


def write_honeycomb(path, seed):
    """The two corners are cleared, so that neither is walled in."""
    rng = random.Random(seed)
    rows = [bytearray(rng.randbytes(SIDE).translate(CELLS)) for _ in range(SIDE)]
    for y in range(CLEARING):
        rows[y][:CLEARING] = rows[-1 - y][-CLEARING:] = b"1" * CLEARING
    lists = ",".join(f"[{','.join(row.decode())}]" for row in rows)
    path.write_text(f'{{"k":0.5,"roadDataArr":[{lists}]}}')


@benchmark(packages=["time"])
def honeycomb(folder):
    path = folder / "wilds.json"
    words = [WEND, "grid", "route", path, "0,0", f"{SIDE - 1},{SIDE - 1}", "--json"]
    for seed in 1, 2, 3:
        write_honeycomb(path, seed)
        runs = [line.split() for line in measure(folder, [PROBES / "grid-probe", path]).output.splitlines()]
        ours, plain, steps, plain_steps = (min(map(float, column)) for column in zip(*runs))
        require(steps == plain_steps, f"{steps} steps where plain A* takes {plain_steps}")
        yield Versus(f"Honeycomb {seed}, corner to corner", ours, plain, "plain A*", faster=2)
    peak, output = peak_memory(folder, words)
    require(json.loads(output)["steps"] == steps, "wend grid route gave another length")
    yield Figure("wend grid route, with reading 33 MB", best(folder, words).cpu)
    yield Figure("wend grid route, memory", peak, "MB", most=150)
    yield Figure("wend grid route --k 1, memory", peak_memory(folder, [*words, "--k", 1])[0], "MB", most=150)
