"""The rules of docs/architecture.md that a tool can hold us to."""
import ast
import os
import re
import subprocess
import unittest
from pathlib import Path

ROOT = Path(os.environ["WEND_SOURCE"])
BUILD = Path(os.environ["WEND"]).parent
MESON = (ROOT / "meson.build").read_text()
ROWS = ast.literal_eval(re.search(r"^layer_rows = (\[.*?^\])", MESON, re.M | re.S)[1])
ROW_OF = {name: number for number, row in enumerate(ROWS) for name in row}
CORE = [name for name, number in ROW_OF.items() if number <= ROW_OF["session"]]
OUTSIDE_WORLD = re.compile(
    r"(__)?(f?open(64)?|f?read|f?write|v?f?printf|f?puts|socket|time|clock_gettime|gettimeofday|getenv"
    r"|g_get_(monotonic|real)_time|g_getenv|g_file_\w+|g_dir_\w+|g_print(err)?|g_(timeout|idle)_add\w*"
    r"|g_random_\w+|sqlite3_\w+)(_chk)?")


def files_of(layer):
    return [*(ROOT / "src" / layer).rglob("*.[ch]"), *(ROOT / "include/wend" / layer).rglob("*.h")]


def layers_included_by(path):
    for name in re.findall(r'^\s*#\s*include\s+["<]([^">]+)', path.read_text(), re.M):
        beside = (path.parent / name).resolve()
        if name.startswith("wend/"):
            yield name.split("/")[1]
        elif beside.exists():
            yield next(part for part in beside.relative_to(ROOT.resolve()).parts if part in ROW_OF)


class Layers(unittest.TestCase):
    def test_every_folder_is_a_layer(self):
        self.assertEqual({p.name for p in (ROOT / "src").iterdir()}, set(ROW_OF))
        self.assertLessEqual({p.name for p in (ROOT / "include/wend").iterdir()}, set(ROW_OF))

    def test_a_layer_includes_only_earlier_rows(self):
        upward = [f"{path.relative_to(ROOT)} includes {other}"
                  for layer in ROW_OF for path in files_of(layer) for other in layers_included_by(path)
                  if other != layer and ROW_OF[other] >= ROW_OF[layer]]
        self.assertEqual(upward, [])

    def test_the_core_has_no_io_and_no_clock(self):
        for layer in CORE:
            needed = subprocess.run(["gcc-nm", "--undefined-only", BUILD / f"lib{layer}.a"],
                                    capture_output=True, text=True, check=True).stdout.split()
            self.assertEqual([name for name in needed if OUTSIDE_WORLD.fullmatch(name)], [], layer)
