"""Runs the unittest cases of one file and reports them in TAP: tap.py FILE [PART OF A NAME]."""
import runpy
import sys
import unittest
from pathlib import Path


def cases(path, wanted):
    sys.path.insert(0, str(path.parent))
    for found in runpy.run_path(str(path)).values():
        if isinstance(found, type) and issubclass(found, unittest.TestCase):
            suite = unittest.defaultTestLoader.loadTestsFromTestCase(found)
            yield from (case for case in suite if wanted in case.id())


def main():
    chosen = list(cases(Path(sys.argv[1]), "".join(sys.argv[2:])))
    print(f"1..{len(chosen)}")
    failed = not chosen
    for number, case in enumerate(chosen, 1):
        result = unittest.TestResult()
        name = case.id().split(".", 1)[-1]
        unittest.TestSuite([case]).run(result)
        skip = f" # SKIP {result.skipped[0][1]}" if result.skipped else ""
        print(f"{'ok' if result.wasSuccessful() else 'not ok'} {number} {name}{skip}", flush=True)
        for part, trace in result.failures + result.errors:
            print(part, trace, sep="\n", file=sys.stderr)
        failed |= not result.wasSuccessful()
    return failed


sys.exit(main())
