"""Runs the benchmarks in this folder and prints one table. `./run bench` starts it.

A file NAME_bench.py joins by marking functions with harness.benchmark.
"""
import argparse
import importlib
import sys
import tempfile
from pathlib import Path

import harness

LINE = "{:<58} {:>10} {:>10} {:<14} {:>8}  {:<16} {}"


def chosen(parser, names):
    for path in sorted(Path(__file__).parent.glob("*_bench.py")):
        importlib.import_module(path.stem)
    known = harness.BENCHMARKS
    for name in names:
        if not any(name in (each.name, each.topic) for each in known):
            choices = sorted({word for each in known for word in (each.name, each.topic)})
            parser.error(f"no benchmark is called {name}; there are {', '.join(choices)}")
    return [each for each in known
            if each.name in names or not each.slow and (not names or each.topic in names)]


def run(benchmark):
    """Whether every answer was right and every target met."""
    passed = True
    with tempfile.TemporaryDirectory(prefix="wend-bench-") as folder:
        try:
            for row in benchmark.function(Path(folder)):
                print(LINE.format(*row.cells()).rstrip(), flush=True)
                passed &= row.met()
        except harness.Skip as reason:
            print(f"{benchmark.name}: skipped, {reason}", flush=True)
        except harness.Wrong as reason:
            print(f"{benchmark.name}: FAILED, {reason}", flush=True)
            return False
    return passed


def main():
    parser = argparse.ArgumentParser(prog="./run bench")
    parser.add_argument("names", nargs="*", metavar="NAME", help="a topic or one benchmark")
    parser.add_argument("--packages", action="store_true", help="list the peers' Debian packages")
    arguments = parser.parse_args()
    benchmarks = chosen(parser, arguments.names)
    if arguments.packages:
        print(*sorted({package for each in benchmarks for package in each.packages}))
        return 0
    print(LINE.format("Work", "wend", "Against", "", "Ratio", "Target", "").rstrip())
    results = [run(each) for each in benchmarks]
    slow = [each.name for each in harness.BENCHMARKS if each.slow]
    if slow and not arguments.names:
        print("Slow, and run only by name:", ", ".join(slow))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
