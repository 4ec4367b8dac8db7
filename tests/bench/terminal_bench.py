"""Floods, keys, start-up, idling and memory, with each client on a pseudo-terminal."""
import fcntl
import os
import pty
import random
import select
import socket
import struct
import subprocess
import termios
import threading
import time
from contextlib import closing
from pathlib import Path

from harness import TINTIN, WEND, Figure, Versus, benchmark, measure, require

PEERS = ["tintin++", "kbtin"]
LINES = 200_000
PATIENCE = 120  # seconds
WORDS = "the a troll swings at you and misses old road winds north past mill guard coins river dark".split()
HANZI = "你一剑刺向山贼的左肩他侧身避过这是条青石大道两旁种着柳树远处传来钟声"


def game_text(count):
    """Coloured fights, chat, prose and rooms, half of them Chinese. No game is recognised by it, so
    every pack stays switched on."""
    chance = random.Random(1)

    def english(most):
        return " ".join(chance.choices(WORDS, k=chance.randint(2, most)))

    def chinese(most):
        return "".join(chance.choices(HANZI, k=chance.randint(3, most)))

    kinds = {
        lambda: f"\x1b[1;31m{english(10).capitalize()}!\x1b[0m": 4,
        lambda: f"Ada gossips, '\x1b[33m{english(9)}\x1b[0m'": 2,
        lambda: english(15) + ".": 3,
        lambda: f"\x1b[36m{english(3).title()}\x1b[0m": 1,
        lambda: f"\x1b[1;32m{chinese(15)}，{chinese(15)}！\x1b[0m": 4,
        lambda: f"\x1b[36m【闲聊】{chinese(4)}(Ada)：{chinese(20)}\x1b[0m": 2,
        lambda: f"    {chinese(18)}，{chinese(15)}。": 3,
        lambda: f"\x1b[37m{chinese(5)}\x1b[0m - ": 1,
    }
    block = "".join(kind() + "\r\n" for kind in chance.choices(list(kinds), list(kinds.values()), k=5000))
    return block.encode() * (count // 5000)


class Player:
    """A client on a 120x40 terminal, connected to a server of ours."""

    def __init__(self, folder, command):
        self.tail, self.markers = b"", 0
        self.screen, far_end = pty.openpty()
        fcntl.ioctl(far_end, termios.TIOCSWINSZ, struct.pack("4H", 40, 120, 0, 0))
        env = {"HOME": str(folder), "LANG": "C.UTF-8", "TERM": "xterm-256color", "PATH": os.environ["PATH"]}
        with socket.create_server(("127.0.0.1", 0)) as listener:
            listener.settimeout(PATIENCE)
            words = list(map(str, command(folder, listener.getsockname()[1])))
            self.started = time.perf_counter()
            self.process = subprocess.Popen(words, cwd=folder, env=env, stdin=far_end, stdout=far_end,
                                            stderr=far_end, start_new_session=True)
            os.close(far_end)
            self.game = listener.accept()[0]

    def until(self, wanted):
        while wanted not in self.tail:
            require(select.select([self.screen], [], [], PATIENCE)[0], f"{wanted} never showed")
            self.tail = self.tail[-100:] + os.read(self.screen, 1 << 16)
        self.tail = b""

    def show(self, text):
        """Returns once all of the text has reached the terminal."""
        # A marker shares no letter with the one before it, so that a screen update holds all of it.
        self.markers += 1
        marker = b"QZXJ"[self.markers % 4:][:1] * 2 + b"KWVY"[self.markers % 4:][:1] * 2
        sender = threading.Thread(target=self.game.sendall, args=(text + marker + b"\r\n",))
        sender.start()
        self.until(marker)
        sender.join()

    def tasks(self):
        """The threads of the client and of its children: KBtin may run helpers."""
        own = list(Path(f"/proc/{self.process.pid}/task").iterdir())
        children = [child for task in own for child in (task / "children").read_text().split()]
        return own + [task for child in children for task in Path(f"/proc/{child}/task").iterdir()]

    def scheduled(self, column):
        return sum(int((task / "schedstat").read_text().split()[column]) for task in self.tasks())

    def cpu(self):
        return self.scheduled(0) / 1e9

    def wake_ups(self):
        return self.scheduled(2)

    def megabytes(self):
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.split("VmRSS:")[1].split()[0]) * 1024 / 1e6

    def close(self):
        self.process.kill()
        self.process.wait()
        self.game.close()
        os.close(self.screen)


def wend(_, port):
    return [WEND, "127.0.0.1", port]


def tintin(folder, port):
    (folder / "start.tin").write_text(f"#config charset UTF-8\n#session m 127.0.0.1 {port}\n")
    return [TINTIN, "-G", "-T", "start.tin"]


def kbtin(folder, port):
    (folder / "start.kb").write_text(f"#charset UTF-8\n#session m 127.0.0.1 {port}\n")
    return ["KBtin", "-q", "start.kb"]


def flood_time(folder, command, text):
    with closing(Player(folder, command)) as player:
        player.show(b"")
        before = player.cpu()
        player.show(text)
        return player.cpu() - before


def headless_time(folder, options, text):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        def serve():
            with listener.accept()[0] as game:
                game.sendall(text)

        threading.Thread(target=serve, daemon=True).start()
        usage = measure(folder, [*wend(folder, listener.getsockname()[1]), "--headless", "--json", *options])
    require(usage.output.count('"event":"line"') == text.count(b"\n"), "lines were lost")
    return usage.cpu


@benchmark(PEERS)
def flood(folder):
    text = game_text(LINES)
    ours = min(flood_time(folder, wend, text) for _ in range(3))
    for name, peer in ("TinTin++", tintin), ("KBtin", kbtin):
        theirs = min(flood_time(folder, peer, text) for _ in range(2))
        yield Versus(f"A flood of {LINES:,} lines on the screen", ours, theirs, name, faster=3)
    yield Figure("The same, lines a CPU-second", LINES / ours, "lines")


@benchmark()
def triggers(folder):
    """Headless, on top of the packs. Each trigger holds a word of the text, and none fires."""
    chance = random.Random(2)
    shapes = [r"^(\w+) {word} {number} coins", r"^{word}{number} (.+)!$", "{hanzi}(.+){number}两银子"]
    (folder / "many.wend").write_text("".join(
        "#action {%s} {#var seen 1}\n" % chance.choice(shapes).format(
            word=chance.choice(WORDS), hanzi="".join(chance.choices(HANZI, k=3)), number=number)
        for number in range(1000)))
    text = game_text(LINES)
    for title, options in ("packs", []), ("packs and 1,000 triggers", ["--run", "many.wend"]):
        spent = min(headless_time(folder, options, text) for _ in range(3))
        spent -= headless_time(folder, options, b"")
        yield Figure(f"Headless JSON, {title}, a CPU-second", LINES / spent, "lines")


@benchmark()
def keys(folder):
    """From Enter to the command's arrival at the game, while the game sends without pause."""
    text, delays = game_text(5000), []
    with closing(Player(folder, wend)) as player:
        player.show(b"")
        flooding = True

        def pour():
            while flooding:
                player.game.sendall(text)

        sender = threading.Thread(target=pour)
        sender.start()
        for _ in range(40):
            pressed = time.perf_counter()
            os.write(player.screen, b"x\r")
            heard = False
            while time.perf_counter() < pressed + (.07 if heard else PATIENCE):
                ready = select.select([player.screen, player.game], [], [], .01)[0]
                if player.game in ready and player.game.recv(100) and not heard:
                    delays.append(time.perf_counter() - pressed)
                    heard = True
                if player.screen in ready:
                    os.read(player.screen, 1 << 16)
            require(heard, "a command never left")
        flooding = False
        sender.join()
    yield Figure("A key during a flood, median by the clock", sorted(delays)[len(delays) // 2])
    yield Figure("A key during a flood, slowest of 40", max(delays), most=.02)


@benchmark()
def first_screen(folder):
    def once(name):
        with closing(Player(folder, lambda _, port: [*wend(folder, port), "--map", name])) as player:
            player.until(b"127.0.0.1")
            return time.perf_counter() - player.started
    for title in "The first screen by the clock, with a new map", "The same with a map that exists":
        yield Figure(title, min(once(f"{number}.db") for number in range(5)), most=.05)


@benchmark()
def at_rest(folder):
    with closing(Player(folder, wend)) as player:
        player.show(game_text(110_000))
        full = player.megabytes()
        yield Figure("Memory with a full scrollback", full, "MB", most=40)
        player.show(game_text(1_000_000))
        yield Figure("Memory added by 1,000,000 more lines", player.megabytes() - full, "MB", most=1)
        time.sleep(2)
        before = player.wake_ups()
        time.sleep(5)
        yield Figure("Wake-ups in 5 s of idling", player.wake_ups() - before, "times", most=0)
