"""The smaller things that a player waits for: starting, replaying, logging, searching and resizing."""
import fcntl
import os
import signal
import struct
import sys
import termios
from contextlib import closing

from harness import SOURCE, TINTIN, WEND, Figure, Versus, benchmark, best
from terminal_bench import Player, game_text, wend

sys.path.append(str(SOURCE / "tests/support"))
from workloads import in_reads, recording  # noqa: E402


@benchmark(["tintin++"])
def start_up(folder):
    (folder / "end.tin").write_text("#end\n")
    ours = best(folder, [WEND, "replay", recording(folder, b"Hello\r\n"), "--headless"], runs=9)
    theirs = best(folder, [TINTIN, "-G", "-T", "end.tin"], runs=9, terminal=True)
    yield Versus("Start with every pack, and end", ours.cpu, theirs.cpu, "TinTin++", faster=2)


@benchmark()
def replay(folder):
    for lines in 5_000, 500_000:
        words = [WEND, "replay", recording(folder, *in_reads(game_text(lines))), "--headless"]
        yield Figure(f"Replay {lines:,} lines", best(folder, words).cpu)
        for log in "game.log", "game.html":
            yield Figure(f"The same into {log}", best(folder, [*words, "-e", f"#log {log}"]).cpu)


@benchmark()
def scrollback(folder):
    for lines in 5_000, 110_000:
        with closing(Player(folder, wend)) as player:
            player.show(game_text(lines))
            before = player.cpu()
            for columns in [70, 120] * 10:
                fcntl.ioctl(player.screen, termios.TIOCSWINSZ, struct.pack("4H", 40, columns, 0, 0))
                player.process.send_signal(signal.SIGWINCH)
                player.show(b"")
            yield Figure(f"Resize with {lines:,} lines received", (player.cpu() - before) / 20)
            before = player.cpu()
            os.write(player.screen, b"#search unheard\r")
            player.until(b"No match")
            yield Figure("Search all of them in vain", player.cpu() - before)
