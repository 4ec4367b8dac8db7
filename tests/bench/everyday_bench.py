"""The smaller waits: starting, replaying, logging, searching, drawing, resizing."""
import fcntl
import os
import select
import signal
import struct
import sys
import termios
from contextlib import closing

from harness import SOURCE, TINTIN, WEND, Figure, Versus, benchmark, best, measure, require
from terminal_bench import Player, game_text, tintin, wend
from transfer_bench import ROOMS, tintin_text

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


def typing_time(player, lines):
    """The time for one of the lines, up to the screen's update."""
    before = player.cpu()
    for line in lines:
        os.write(player.screen, f"{line}\rdone\r".encode())
        while player.game not in (ready := select.select([player.game, player.screen], [], [], 60)[0]):
            require(ready, f"{line} did not end")
            os.read(player.screen, 1 << 16)
        player.game.recv(4096)
        player.show(b"")
    return (player.cpu() - before) / len(lines)


@benchmark(["tintin++"])
def logging(folder):
    text, times = game_text(100_000), []
    for client, command in (wend, "#log game.log"), (tintin, "#config log plain;#log append peer.log"):
        with closing(Player(folder, client)) as player:
            typing_time(player, [command])
            before = player.cpu()
            player.show(text)
            times.append(player.cpu() - before)
    require(all((folder / log).stat().st_size > len(text) / 2 for log in ("game.log", "peer.log")),
            "a log is short")
    yield Versus("100,000 lines on the screen and into a log", *times, "TinTin++", faster=2)


@benchmark(["tintin++"])
def map_waits(folder):
    def with_map(folder, port):
        return [*wend(folder, port), "--map", "map.db"]

    for count in 2_000, ROOMS, 10 * ROOMS:
        (folder / "in.map").write_text(tintin_text(count))
        (folder / "map.db").unlink(missing_ok=True)
        measure(folder, [WEND, "map", "import", "in.map", "map.db"])
        places, times = range(count // 2, count // 2 + 800, 41), []
        for client, start, place, find in (
                (with_map, "#map here 1", "#map here {}", "#map find Stretch {} of"),
                (tintin, "#map read in.map;#split 20 1;#map goto 1;#map flag vtmap on", "#map goto {}",
                 "#map list {{%*Stretch {} of%*}}")):
            with closing(Player(folder, client)) as player:
                typing_time(player, [start, find.format(1)])
                times.append((typing_time(player, [place.format(room) for room in places]),
                              typing_time(player, [find.format(room % 9973) for room in places[:3]])))
        for work, ours, theirs in zip(("Jump and draw the map", "Find rooms by name"), *times):
            yield Versus(f"{work}, {count:,} rooms", ours, theirs, "TinTin++", faster=2)
