"""A newcomer's first two commands, on the last commit. `ninja -C build clone-test` runs it."""
import subprocess

from endtoend import SOURCE, EndToEnd
from showcase import walk_past_the_guard_and_a_maze


class Clone(EndToEnd):
    def test_run_demo_builds_the_program_alone_and_plays(self):
        clone = self.home / "my games/wend"
        subprocess.run(["git", "clone", "--quiet", SOURCE.as_uri(), clone], check=True)
        walk_past_the_guard_and_a_maze(self, [clone / "run", "demo"], seconds=3600)
        self.assertEqual(list((clone / "build/tests").rglob("*.o")), [])
        changes = subprocess.run(["git", "status", "--short"], cwd=clone, check=True, capture_output=True)
        self.assertEqual(changes.stdout, b"")
