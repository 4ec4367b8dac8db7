"""docs/commands.md says what #help says. `./run docs` rewrites it."""
import os
import pty
import re
import subprocess
from pathlib import Path

from endtoend import PATIENCE, SOURCE, WEND, EndToEnd

PAGE = SOURCE / "docs/commands.md"


class Reference(EndToEnd):
    def generate(self, path):
        master, terminal = pty.openpty()
        self.addCleanup(os.close, master)
        self.addCleanup(os.close, terminal)
        subprocess.run([Path(WEND).parent / "tests/app/install/command-reference", path], stdin=terminal,
                       stdout=terminal, env={**self.env, "TERM": "xterm"}, check=True, timeout=PATIENCE)
        return path.read_text()

    def test_the_page_is_current(self):
        wanted = self.generate(PAGE if "WEND_REGENERATE" in os.environ else self.home / "page")
        self.assertTrue(PAGE.read_text() == wanted, "docs/commands.md is out of date: ./run docs rewrites it")

    def test_it_has_what_each_layer_adds(self):
        page = self.generate(self.home / "page")
        for command in "walk", "session", "log", "lua", "search", "map walk":
            self.assertIn(f"### `#{command}", page)
        client = self.client("demo", "-e", "#set")
        settings = re.findall(r"^\S+", client.until("notice", "(default")["text"], re.M)
        self.assertEqual(re.findall(r"^\| `(\S+)`", page, re.M), settings)
