"""Thousands of triggers on a flood of game text, headless, with each client on a socket of ours.

A line fires at most one trigger, since TinTin++ stops at the first. Every trigger sends `hit`, and
the server counts them. $NEWEST_TINTIN is the path of a TinTin++ built from its latest source.
"""
import os
import random
import socket
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from harness import TINTIN, WEND, Figure, Skip, Versus, benchmark, measure, require

PATIENCE = 60  # seconds
BLOCK = 5000  # lines of text, which longer floods repeat
FIRING = 50  # lines in a block
UNPACED = ["--headless", "-e", "#set rate 0"]  # as the peers are
WORDS = """the a of and to you your at in with is his from troll guard rat wolf priest merchant swings misses
hits parries dodges bleeds falls arrives leaves old dark narrow wide cold quiet road river mill gate tower
forest bridge north south east west coins sword shield bread lamp key chest door slowly hard barely past
under stone iron silver broken small great light wind rain smoke""".split()
HANZI = ("你一剑刺向山贼的左肩他侧身避过这是条青石大道两旁种着柳树远处传来钟声有人在了不上下来去说看走出入东西南北"
         "门派师父弟子内力气血精神武功招式掌拳刀伤中只见听得到前后小老店客官兵城墙水火风云天地金银")


class Writer:
    """Makes up game text. Patterns are made of the same words, so most of their parts are common."""

    def __init__(self, seed):
        self.chance = random.Random(seed)

    def english(self, least, most):
        return " ".join(self.chance.choices(WORDS, k=self.chance.randint(least, most)))

    def chinese(self, least, most):
        return "".join(self.chance.choices(HANZI, k=self.chance.randint(least, most)))

    def line(self):
        english, chinese, number = self.english, self.chinese, self.chance.randint(1, 999)
        kinds = {
            lambda: f"\x1b[1;31m{english(3, 10).capitalize()}!\x1b[0m": 4,
            lambda: f"Ada gossips, '\x1b[33m{english(2, 9)}\x1b[0m'": 2,
            lambda: english(6, 15) + ".": 3,
            lambda: f"You {english(2, 4)} for \x1b[1m{number}\x1b[0m damage.": 1,
            lambda: f"\x1b[36m{english(2, 3).title()}\x1b[0m": 1,
            lambda: f"\x1b[1;32m{chinese(3, 15)}，{chinese(3, 15)}！\x1b[0m": 4,
            lambda: f"\x1b[36m【闲聊】{chinese(2, 4)}(Ada)：{chinese(3, 20)}\x1b[0m": 2,
            lambda: f"    {chinese(3, 18)}，{chinese(3, 15)}。": 3,
            lambda: f"{chinese(3, 8)}\x1b[1m{number}\x1b[0m点{chinese(2, 2)}。": 1,
            lambda: f"\x1b[37m{chinese(2, 5)}\x1b[0m - ": 1,
        }
        return self.chance.choices(list(kinds), list(kinds.values()))[0]()


@dataclass
class Trigger:
    pattern: str
    example: str  # a line that fires it
    wildcards: str = None  # the same for KBtin


def wildcard_trigger(writer, _):
    words, hanzi = writer.english(5, 5), writer.chinese(6, 8)
    return writer.chance.choice([
        Trigger(f"^You {words}", f"You {words}.", f"^You {words}"),
        Trigger(f"^(.*) {words} (.*)!$", f"Ada {words} Bob!", f"^%1 {words} %2!$"),
        Trigger(words, f"So {words} again.", words),
        Trigger(f"^(.*){hanzi}(.*)。$", f"张三{hanzi}李四。", f"^%1{hanzi}%2。$"),
        Trigger(f"^你{hanzi}", f"你{hanzi}。", f"^你{hanzi}"),
        Trigger(hanzi, f"忽然{hanzi}！", hanzi)])


def regex_trigger(writer, number):
    """One in fifty has no literal text at all, and one in fifty has two bytes of it."""
    if number % 25 == 0:
        size, kind = divmod(number // 25, 4)
        wide, narrow = size // 8 + 2, size % 8 + 2
        digits, letters = "7" * wide, "Q" * narrow
        return [Trigger(rf"^\d{{{wide}}}\s[A-Z]{{{narrow}}}$", f"{digits} {letters}"),
                Trigger(rf"^(\d{{{wide}}})/:(\d{{{narrow}}})$", f"{digits}/:{'3' * narrow}"),
                Trigger(rf"\b[A-Z]{{{narrow}}}\d{{{wide}}}\b", f"see {letters}{digits} now"),
                Trigger(rf"\[=(\w{{{wide}}}),(\d{{{narrow}}})\]", f"[={digits},{'3' * narrow}]")][kind]
    words, other, hanzi, more = (writer.english(5, 5), writer.english(5, 5), writer.chinese(5, 8),
                                 writer.chinese(5, 6))
    return writer.chance.choice([
        Trigger(rf"^You {words}\.$", f"You {words}."),
        Trigger(rf"^(\w+) {words} (\d+) coins", f"Ada {words} 12 coins."),
        Trigger(rf"^(?:The|An?) ([a-z ]+) (?:{words}|{other})[.!]$", f"The red fox {other}!"),
        Trigger(rf"(?i)\b{words}s?\b", f"So {words.upper()} again."),
        Trigger(rf"^(?:> )?你{hanzi}", f"你{hanzi}。"),
        Trigger(rf"^(.+){hanzi}(.+)两银子。$", f"张三{hanzi}五十两银子。"),
        Trigger(rf"^(\S+)(?:{hanzi}|{more})(?:。|！)", f"李四{more}！"),
        Trigger(rf"{hanzi}\s*(\d+)/\s*(\d+)", f"【{hanzi} 120/ 300】")])


def make_triggers(make, count):
    writer = Writer(2)
    return [make(writer, number) for number in range(count)]


def make_block(triggers):
    writer = Writer(1)
    lines = [writer.line() for _ in range(BLOCK - FIRING)]
    lines += [trigger.example for trigger in writer.chance.sample(triggers[:1000], FIRING)]
    writer.chance.shuffle(lines)
    return "".join(line + "\r\n" for line in lines).encode()


def wend_actions(triggers):
    return "".join(f"#action {{{trigger.pattern}}} {{hit}}\n" for trigger in triggers)


def wend(folder, port, triggers):
    (folder / "bot.wend").write_text(wend_actions(triggers) + "#action {^THE END$} {done}\n")
    return [WEND, "127.0.0.1", port, *UNPACED, "--run", "bot.wend"]


def wend_json(folder, port, triggers):
    return [*wend(folder, port, triggers), "--json"]


def wend_lua(folder, port, triggers):
    rules = [(trigger.pattern, "hit") for trigger in triggers] + [("^THE END$", "done")]
    (folder / "bot.lua").write_text("".join(
        f"wend.trigger([==[{pattern}]==], function() wend.send('{answer}') end)\n"
        for pattern, answer in rules))
    return [WEND, "127.0.0.1", port, *UNPACED, "--run", "bot.lua"]


def tintin_at(path):
    def tintin(folder, port, triggers):
        (folder / "bot.tin").write_text("\n".join([
            "#config charset UTF-8",
            *(f"#action {{{{{trigger.pattern}}}}} {{#send hit}}" for trigger in triggers),
            "#action {^THE END$} {#send done}", "#event {SESSION DISCONNECTED} {#end}",
            f"#session m 127.0.0.1 {port}\n"]))
        return [path, "-G", "-T", "bot.tin"]
    return tintin


def kbtin(folder, port, triggers):
    (folder / "bot.kb").write_text("\n".join([
        "#charset UTF-8", *(f"#action {{{trigger.wildcards}}} {{hit}}" for trigger in triggers),
        "#action {^THE END$} {done}", "#hook close {#end}", f"#session m 127.0.0.1 {port}\n"]))
    return ["KBtin", "-p", "-q", "bot.kb"]


def play(folder, client, triggers, game):
    """The client's CPU time, and what game(connection) returns."""
    with socket.create_server(("127.0.0.1", 0)) as listener, ThreadPoolExecutor() as threads:
        def serve():
            with listener.accept()[0] as connection:
                connection.settimeout(PATIENCE)
                connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                return game(connection)

        listener.settimeout(PATIENCE)
        served = threads.submit(serve)
        usage = measure(folder, client(folder, listener.getsockname()[1], triggers), terminal=True)
        return usage.cpu, served.result()


def hear(connection, wanted):
    heard = b""
    while wanted not in heard:
        more = connection.recv(1 << 16)
        require(more, "the client hung up early")
        heard += more
    return heard


def line_time(folder, client, triggers, blocks, runs=3):
    """The CPU time that a line adds to a run with the same triggers and no text."""
    block = make_block(triggers)

    def flood(count):
        def game(connection):
            with ThreadPoolExecutor() as threads:
                heard = threads.submit(hear, connection, b"done")
                connection.sendall(block * count + b"THE END\r\n")
                return heard.result().count(b"hit")

        cpu, fired = play(folder, client, triggers, game)
        require(fired == FIRING * count, f"{client.__name__} fired {fired} times, not {FIRING * count}")
        return cpu

    added = min(flood(blocks) for _ in range(runs)) - min(flood(0) for _ in range(runs))
    require(added > 0, "the work was too little to measure")
    return added / (blocks * BLOCK)


@benchmark(["kbtin"])
def wildcard_triggers(folder):
    triggers = make_triggers(wildcard_trigger, 1000)
    yield Versus("A line, 1,000 wildcard triggers", line_time(folder, wend, triggers, 100),
                 line_time(folder, kbtin, triggers, 40, runs=2), "KBtin", faster=2)


def against_tintin(folder, path, name, faster):
    triggers = make_triggers(regex_trigger, 1000)
    return Versus("A line, 1,000 triggers", line_time(folder, wend, triggers, 100),
                  line_time(folder, tintin_at(path), triggers, 1, runs=1), name, faster=faster)


@benchmark(["tintin++"])
def regex_triggers(folder):
    yield against_tintin(folder, TINTIN, "TinTin++", 100)


@benchmark()
def newest_tintin(folder):
    if "NEWEST_TINTIN" not in os.environ:
        raise Skip("$NEWEST_TINTIN does not name a program")
    yield against_tintin(folder, os.path.abspath(os.environ["NEWEST_TINTIN"]), "newest TinTin++", 40)


@benchmark()
def many_triggers(folder):
    triggers = make_triggers(regex_trigger, 5000)
    thousand = line_time(folder, wend, triggers[:1000], 100)
    yield Figure("1,000 triggers, a CPU-second", 1 / thousand, "lines")
    yield Figure("The same as JSON", 1 / line_time(folder, wend_json, triggers[:1000], 100), "lines")
    yield Versus("A line, 5,000 triggers", line_time(folder, wend, triggers, 100), thousand, "1,000",
                 within=2)


@benchmark()
def changing_triggers(folder):
    def run(commands):
        def client(_, port, triggers):
            (folder / "bot.wend").write_text(commands + "done\n")
            return [WEND, "127.0.0.1", port, *UNPACED, "--run", "bot.wend"]

        return min(play(folder, client, [], lambda game: hear(game, b"done"))[0] for _ in range(5))

    triggers = make_triggers(regex_trigger, 10_000)
    standing = wend_actions(triggers[:5000])
    loaded = run(standing)
    yield Figure("Loading 5,000 triggers", loaded - run(""), most=.1)
    changes = "".join(f"{wend_actions([each])}#unaction {{{each.pattern}}}\n" for each in triggers[5000:])
    yield Figure("Adding one more and removing it", (run(standing + changes) - loaded) / 5000, most=.001)


@benchmark()
def answer_time(folder):
    triggers = make_triggers(regex_trigger, 1000)

    def game(connection):
        delays = []
        for trigger in triggers:
            sent = time.perf_counter()
            connection.sendall(trigger.example.encode() + b"\r\n")
            hear(connection, b"hit")
            delays.append(time.perf_counter() - sent)
        return delays

    _, delays = play(folder, wend, triggers, game)
    yield Figure("A line in to its answer out, median by the clock", statistics.median(delays), most=.0005)


@benchmark()
def lua_triggers(folder):
    triggers = make_triggers(regex_trigger, 1000)
    yield Versus("A line, 1,000 triggers made from Lua", line_time(folder, wend_lua, triggers, 100),
                 line_time(folder, wend, triggers, 100), "#action", within=1.5)
