"""What benchmarks share: measuring a process, and the rows of the table.

    @benchmark(packages=["tintin++"])
    def start_up(folder):                       # a scratch folder, also the programs' home
        ours = best(folder, [WEND, "--version"])
        theirs = best(folder, [TINTIN, "-G", "-T", script], terminal=True)
        yield Versus("Start", ours.cpu, theirs.cpu, "TinTin++", faster=2)

Times are seconds of CPU, user and system, over all threads.
"""
import os
import pty
import subprocess
import tempfile
import threading
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
WEND = SOURCE / "build/wend"
PROBES = SOURCE / "build/tests/bench"
TINTIN = "/usr/games/tt++"
PATIENCE = 1800  # seconds
BENCHMARKS = []


class Skip(Exception):
    """Something that the benchmark needs is absent."""


class Wrong(Exception):
    """A program failed, or two did not give equally good answers."""


@dataclass
class Benchmark:
    name: str
    topic: str
    function: object
    packages: tuple
    slow: bool


def benchmark(packages=(), slow=False):
    """Marks a generator of rows. A slow one runs only when it is named."""
    def add(function):
        name, topic = function.__name__.replace("_", "-"), function.__module__.removesuffix("_bench")
        BENCHMARKS.append(Benchmark(name, topic, function, packages, slow))
        return function
    return add


def require(condition, complaint):
    if not condition:
        raise Wrong(complaint)


def shared(name):
    """Real data kept outside the project."""
    path = SOURCE.parent / "shared" / name
    if not path.exists():
        raise Skip(f"{name} is not beside the checkout")
    return path


@dataclass
class Usage:
    cpu: float
    output: str


def measure(folder, words, stdin="", terminal=False):
    """Runs a program to its end. With `terminal`, its input is a silent pseudo-terminal."""
    with ExitStack() as stack:
        source, output, errors = (stack.enter_context(tempfile.TemporaryFile(dir=folder)) for _ in range(3))
        source.write(stdin.encode())
        source.seek(0)
        if terminal:
            _, source = (stack.enter_context(open(end, "rb", 0)) for end in pty.openpty())
        env = {"HOME": str(folder), "LANG": "C.UTF-8", "TERM": "xterm", "PATH": os.environ["PATH"]}
        process = subprocess.Popen(list(map(str, words)), cwd=folder, env=env, stdin=source, stdout=output,
                                   stderr=errors)
        watchdog = threading.Timer(PATIENCE, process.kill)
        watchdog.start()
        stack.callback(watchdog.cancel)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        require(status == 0, f"{words[0]} ended with status {process.returncode}: {errors.read()[-300:]}")
        return Usage(usage.ru_utime + usage.ru_stime, output.read().decode(errors="replace"))


def best(folder, words, runs=3, **options):
    """The quickest of several runs: other work on the machine only ever adds time."""
    return min((measure(folder, words, **options) for _ in range(runs)), key=lambda usage: usage.cpu)


def peak_memory(folder, words, **options):
    """Resident MB and the output. It needs the package `time`: our own child would inherit our peak."""
    usage = measure(folder, ["/usr/bin/time", "-f", "%M", "-o", "peak", *words], **options)
    return int((folder / "peak").read_text()) * 1024 / 1e6, usage.output


def time_each(run, items):
    """The time that one item adds. run(items) gives a Usage, and run([]) that of starting up."""
    added = run(items).cpu - run([]).cpu
    require(added > 0, "the work was too little to measure")
    return added / len(items)


def show(amount, unit):
    if unit == "s":
        unit, amount = next((name, amount * scale) for name, scale in (("s", 1), ("ms", 1e3), ("µs", 1e6))
                            if amount * scale >= 1 or name == "µs")
    return f"{amount:,.0f} {unit}" if amount >= 100 else f"{amount:.3g} {unit}"


def verdict(row, target):
    return (target, "ok" if row.met() else "MISSED") if target else ("", "")


@dataclass
class Versus:
    """wend's time beside another's: to be `faster` times as quick, or take `within` times as long."""
    work: str
    ours: float
    theirs: float
    other: str
    faster: float = None
    within: float = None

    def met(self):
        return self.ours * (self.faster or 0) <= self.theirs and (
            not self.within or self.ours <= self.theirs * self.within)

    def cells(self):
        ratio = self.ours / self.theirs if self.within else self.theirs / self.ours
        target = f"at most {self.within}x" if self.within else self.faster and f"{self.faster}x faster"
        return (self.work, show(self.ours, "s"), show(self.theirs, "s"), self.other, f"{ratio:,.1f}x",
                *verdict(self, target))


@dataclass
class Figure:
    """A figure of wend's alone, with its bound if it has one."""
    work: str
    amount: float
    unit: str = "s"
    most: float = None
    least: float = None

    def met(self):
        return ((self.most is None or self.amount <= self.most)
                and (self.least is None or self.amount >= self.least))

    def cells(self):
        bounds = [f"at {word} {show(bound, self.unit)}"
                  for word, bound in (("most", self.most), ("least", self.least)) if bound is not None]
        return (self.work, show(self.amount, self.unit), "", "", "", *verdict(self, ", ".join(bounds)))
