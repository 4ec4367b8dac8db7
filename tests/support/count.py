"""Sums the TAP output in a meson test log into one closing line: count.py BUILD_DIR."""
import json
import re
import sys
from pathlib import Path

passed = failed = skipped = 0
for row in (Path(sys.argv[1]) / "meson-logs/testlog.json").read_text().splitlines():
    run = json.loads(row)
    output = run.get("stdout", "")
    skips = len(re.findall(r"^ok .*# SKIP", output, re.M))
    skipped += skips
    passed += len(re.findall(r"^ok ", output, re.M)) - skips
    # A program that crashed or leaked may have printed no failure of its own.
    failed += len(re.findall(r"^not ok ", output, re.M)) or run["result"] not in ("OK", "SKIP")
if skipped:
    print(f"{skipped} skipped")
print(f"{passed} passed, {failed} failed")
sys.exit(failed > 0 or passed == 0)
