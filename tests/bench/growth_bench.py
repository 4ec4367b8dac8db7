"""How time grows when an input is ten times its usual size."""
import sys
import tempfile
from pathlib import Path

from harness import SOURCE, WEND, Figure, benchmark, measure

sys.path.append(str(SOURCE / "tests/support"))


def least_time(folder, workload, count):
    def once():
        fresh = Path(tempfile.mkdtemp(dir=folder))
        return measure(fresh, [WEND, *workload(fresh, count)]).cpu
    return min(once() for _ in range(3))


@benchmark()
def tenfold(folder):
    from workloads import USUAL_SIZES
    for workload, count in USUAL_SIZES.items():
        usual, large = (least_time(folder, workload, size) for size in (count, count * 10))
        name = workload.__name__.replace("_", " ")
        yield Figure(f"Time for {name}, {count * 10:,} against {count:,}", large / usual, "times", most=15)
