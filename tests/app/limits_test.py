"""Input past a limit of docs/limits.md is refused within little memory; below it, memory follows size."""
import os
import resource
import struct
import subprocess
import tempfile
import zipfile
import zlib
from pathlib import Path

from endtoend import PATIENCE, WEND, EndToEnd
from workloads import USUAL_SIZES, box_maze, in_reads, recording

MIB = 1 << 20
CAP = 96 * MIB
COMPRESS = b"\xff\xfb\x56\xff\xfa\x56\xff\xf0"


def deflated(block, times, window=zlib.MAX_WBITS):
    """A stream that repeats the block, made without compressing it more than twice."""
    stream = zlib.compressobj(9, wbits=window)
    first, later = (stream.compress(block) + stream.flush(zlib.Z_FULL_FLUSH) for _ in range(2))
    return first + later * (times - 1)


class Limits(EndToEnd):
    def setUp(self):
        super().setUp()
        if b"__asan_init" in Path(WEND).read_bytes():
            self.skipTest("AddressSanitizer needs more memory than the cap")

    def capped(self, *words, status, saying, stdin=os.devnull):
        with open(stdin, "rb") as source:
            done = subprocess.run([WEND, *map(str, words)], stdin=source, env=self.env, cwd=self.home,
                                  capture_output=True, timeout=PATIENCE,
                                  preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (CAP, CAP)))
        self.assertEqual(done.returncode, status, done.stderr[-500:])
        self.assertTrue(saying.encode() in done.stdout + done.stderr, (done.stdout[-300:], done.stderr))
        return done.stdout

    def replay(self, *reads, options=(), **expected):
        return self.capped("replay", recording(self.home, *reads), "--headless", *options, **expected)

    def huge(self, name):
        path = self.file(name, "")
        os.truncate(path, 1024 * MIB)
        return path

    def test_line_without_end(self):
        shown = self.replay(COMPRESS, *(deflated(b"x" * MIB, 8)[at:at + 999] for at in range(0, 9999, 999)),
                            status=0, saying="xxx")
        self.assertEqual(shown.count(b"x"), 8 * MIB)
        self.assertLessEqual(max(map(len, shown.splitlines())), 64 << 10)

    def test_subnegotiation_longer_than_the_cap(self):
        stream = zlib.compressobj(1)
        parts = [b"\xff\xfa\xc9Big ", *[b"x" * MIB] * 128, b"\xff\xf0still here\r\n"]
        reads = [stream.compress(part) + stream.flush(zlib.Z_SYNC_FLUSH) for part in parts]
        self.assertIn(b"still here", self.replay(b"\xff\xfb\xc9" + COMPRESS, *reads, status=0, saying="4 M"))

    def test_mccp_bomb(self):
        self.replay(COMPRESS + deflated(b"x" * MIB, 1024), status=0, saying="inflated to more than 32 M")

    def test_deep_gmcp_and_msdp(self):
        for option, body in (b"\xc9", b"Deep " + b"[" * MIB), (b"\x45", b"\x01a\x02" + b"\x05\x02" * MIB):
            message = b"\xff\xfb" + option + b"\xff\xfa" + option + body + b"\xff\xf0still here\r\n"
            self.replay(*in_reads(message), status=0, saying="still here")

    def test_commands_that_nest_or_multiply(self):
        for commands, saying in [("#alias a {a;a};#alias b {c};#alias c {b};b", "alias loop"),
                                 ("#1000 {#1000 {#1000 {#nop}}}", "100000"),
                                 ("#var a xxxxxxxx;#99 {#var a $a$a}", "1048576 bytes")]:
            with self.subTest(commands):
                self.replay(options=["-e", commands], status=1, saying=saying)

    def test_maze(self):
        self.capped("maze", self.file("fits.txt", box_maze(200)), status=0, saying="")
        self.capped("maze", self.file("maze.txt", box_maze(900)), status=1, saying="200 by 200")

    def test_grid(self):
        for path, saying in [(self.file("wide.txt", "." * 5000), "4096 cells"),
                             (self.file("tall.txt", ".\n" * 5000), "4096 rows"),
                             (self.huge("huge.txt"), "256 M"), (self.huge("huge.json"), "256 M")]:
            self.capped("grid", "route", path, "0,0", "0,0", status=1, saying=saying)

    def test_scripts_and_packs(self):
        self.huge(".config/wend/packs/huge.wend")
        for options in ["--run", self.huge("a.wend")], ["--run", self.huge("a.lua")], ["--pack", "huge"]:
            self.replay(options=["--pack", "xkx", *options], status=1, saying="16 M")

    def test_line_of_a_recording(self):
        self.capped("replay", self.huge("huge.jsonl"), "--headless", status=1, saying="16 M")

    def test_map_file(self):
        self.capped("map", "import", self.huge("huge.hmm"), "a.db", status=1, saying="256 MiB")

    def bomb(self, stated_size):
        """An archive whose map.hmm inflates to 1 GiB."""
        with zipfile.ZipFile(self.home / "bomb.hmz", "w") as archive:
            archive.writestr("map.hmm", deflated(b"\n" * MIB, 1024, -zlib.MAX_WBITS))
        content = bytearray((self.home / "bomb.hmz").read_bytes())
        for method in 8, content.rindex(b"PK\x01\x02") + 10:  # in the member's header, and the directory's
            struct.pack_into("<H", content, method, zipfile.ZIP_DEFLATED)
            struct.pack_into("<I", content, method + 14, stated_size)
        return self.file("bomb.hmz", content)

    def test_hmz_bombs(self):
        self.capped("map", "import", self.bomb(1024 * MIB), "a.db", status=1, saying="256 MiB")
        self.capped("map", "import", self.bomb(1000), "a.db", status=1, saying="damaged")
        self.replay(options=["-e", f"#temp map {self.bomb(1024 * MIB)}"], status=1, saying="256 MiB")
        self.assertFalse((self.home / "a.db").exists())

    def test_query(self):
        self.wend("map", "import", self.file("a.hmm", "HMM1.0>UTF8\n"), "a.db")
        self.capped("map", "query", "a.db", stdin=self.huge("requests"), status=0, saying="16 MiB")

    def peak_kib(self, workload, count):
        folder = Path(tempfile.mkdtemp(dir=self.home))
        # meson has malloc scribble on blocks, which makes memory resident that wend never touches.
        env = {**self.env, "MALLOC_PERTURB_": "0"}
        # Our own child would inherit our peak.
        subprocess.run(["/usr/bin/time", "-f", "%M", "-o", folder / "peak", WEND, *workload(folder, count)],
                       env=env, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, check=True,
                       timeout=PATIENCE)
        return int((folder / "peak").read_text())

    def test_memory_at_ten_times_the_size(self):
        for workload, count in USUAL_SIZES.items():
            with self.subTest(workload.__name__):
                idle, usual, large = (self.peak_kib(workload, size) for size in (1, count, count * 10))
                # The first half MiB or so comes out of what start-up has freed.
                self.assertLess(large - idle, 12 * (usual - idle + 512))
