"""#map teach and the pack in docs/packs.md, on invented games of many styles."""
import re
import threading
from dataclasses import dataclass

from endtoend import SOURCE, EndToEnd

TOWN = [("Mill Lane", "磨坊小路", {"north": 1, "east": 3}),
        ("Old Well", "古井", {"south": 0, "east": 2, "up": 4}),
        ("The Tanner's Yard (back)", "皮匠的后院", {"west": 1}),
        ("Pier 9", "九号码头", {"west": 0}),
        ("Bell Tower", "钟楼", {"down": 1})]
CHINESE = {"north": "北", "south": "南", "east": "东", "west": "西", "up": "上", "down": "下"}
PROSE = "A cold wind blows from the north and\nThe wheel turns slowly."


@dataclass
class Style:
    show: object  # (name, exits, room number) -> text
    prompt: str = ""
    name: object = lambda room: room[0]
    charset: str = "utf-8"


def spoken(exits, last="and"):
    return f"{', '.join(exits[:-1])} {last} {exits[-1]}" if exits[1:] else exits[0]


def counted(exits):
    amount = ("is one obvious exit", "are two obvious exits", "are three obvious exits")[len(exits) - 1]
    return f"There {amount}: {spoken(exits)}."


STYLES = {
    "ornament": Style(lambda name, exits, _: f"== {name} ==\n{PROSE}\nWays out: {', '.join(exits)}",
                      "{}hp> "),
    "colour": Style(lambda name, exits, _: f"You walk on\n\x1b[36m{name}\x1b[0m\n{PROSE}\n{counted(exits)}",
                    "> "),
    "ruled": Style(lambda name, exits, number: f"{f' {name} '.center(50, '-')} [{number * 37}]\n{PROSE}\n"
                   f"<Paths: {' '.join(way[0].upper() for way in exits)}>", "[HP:{}/100] "),
    "place": Style(lambda name, exits, _: f"You are at {name}.\n{PROSE}\n"
                   f"You can go {spoken(exits, 'or')} from here.",
                   name=lambda room: f"You are at {room[0]}."),
    "below": Style(lambda name, exits, _: f"Location: {name}\n\n{PROSE}\n\nRoads:\n  {', '.join(exits)}",
                   "? "),
    "plain": Style(lambda name, exits, _: f"{name}\n   {PROSE}\nExits -> {' '.join(exits)}", "<{}hp> "),
    "chinese": Style(lambda name, exits, _: f"【{name}】\n北风吹过，水车慢慢地转着。\n"
                     f"可走的方向：{'、'.join(CHINESE[way] for way in exits)}。", "气血{}＞",
                     lambda room: room[1], "gbk"),
    "syntax": Style(lambda name, exits, _: f"}};#;{{ {name} $%1\\\n{PROSE}\n"
                    f"}} {{quit}};go: {' '.join(exits)}",
                    "{{{}}};\\ "),
}


class Game:
    """Answers each command from TOWN in one style, for one connection after another."""

    def __init__(self, server, style):
        self.server, self.style, self.heard = server, style, []

    def start(self):
        threading.Thread(target=self.play, daemon=True).start()

    def play(self):
        with self.server.listener.accept()[0] as connection, connection.makefile("rb") as commands:
            def say(text):
                prompt = self.style.prompt.format(100 - 7 * len(self.heard))
                connection.sendall(f"{text}\n{prompt}".replace("\n", "\r\n").encode(self.style.charset))
            here = 0
            say("Welcome, traveller.")
            for command in commands:
                word = command.decode().strip()
                self.heard.append(word)
                way = next((way for way in TOWN[here][2] if word in (way, way[0])), None)
                here = TOWN[here][2].get(way, here)
                if way or word == "look":
                    say(self.style.show(self.style.name(TOWN[here]).removeprefix("You are at ").rstrip("."),
                                        list(TOWN[here][2]), here))
                else:
                    say("Somebody coughs." if word == "wait" else "There is no path that way.")


class Teaching(EndToEnd):
    def game(self, style):
        return Game(self.server(), STYLES[style])

    def join(self, game):
        game.start()
        client = self.client(*game.server.address, "--charset", game.style.charset, "-e", "#set rate 0")
        client.until("line", "Welcome")
        return client

    def listing(self, client, game):
        client.type("look")
        client.until("line", game.style.show("", list(TOWN[0][2]), 0).split("\n")[-1])
        client.type("#map teach")
        return client.until("notice", "#map teach TITLE EXITS")["text"]

    def expect_room(self, client, game, number):
        room = client.until("room")
        self.assertEqual((room["name"], room["exits"]),
                         (game.style.name(TOWN[number]), list(TOWN[number][2])))
        return room["key"]

    def map_and_walk_back(self, client, game):
        keys = {0: self.expect_room(client, game, 0)}
        for way, number in (("east", 3), ("west", 0), ("north", 1), ("up", 4), ("down", 1), ("east", 2)):
            client.type(way)
            key = self.expect_room(client, game, number)
            self.assertEqual(keys.setdefault(number, key), key)
        self.assertEqual(len(set(keys.values()) - {None}), len(TOWN))
        del game.heard[:]
        client.type(f"#walk {keys[3]}")
        self.assertEqual(client.until("walk")["result"], "arrived")
        self.assertEqual([word[0] for word in game.heard], ["w", "s", "e"])
        self.assertEqual(client.all("error"), [])
        return keys

    def packs(self):
        return list(self.home.glob(".config/wend/packs/*"))

    def test_each_style_is_guessed_mapped_and_remembered(self):
        for style in STYLES:
            with self.subTest(style):
                game = self.game(style)
                client = self.join(game)
                self.listing(client, game)
                client.type("#map teach ok")
                client.until("notice", "It is saved as")
                keys = self.map_and_walk_back(client, game)
                client.type("#quit")
                client.end()
                client = self.join(game)
                client.type("look")
                self.assertEqual(self.expect_room(client, game, 0), keys[0])

    def test_numbers_hold_while_the_game_talks_on(self):
        game = self.game("below")
        client = self.join(game)
        listing = self.listing(client, game)
        title, exits = (re.search(rf"(\d+) +{text}", listing)[1] for text in ("Location", "north, east"))
        client.type(*["wait"] * 50, "dance")
        client.until("line", "no path")
        client.type(f"#map teach {title} {exits}")
        self.map_and_walk_back(client, game)

    def test_wrong_answers_save_nothing(self):
        game = self.game("ornament")
        client = self.join(game)
        client.type("#map teach ok")
        client.until("error", "by itself first")
        self.listing(client, game)
        for answer, complaint in (("5 2", "above the exits"), ("2 99", "99"), ("2", "takes ok"),
                                  ("1 4", "no fixed words"), ("1 2", "was not saved")):
            client.type(f"#map teach {answer}")
            client.until("error", complaint)
        self.assertEqual(self.packs(), [])

    def test_a_pack_is_replaced_only_until_it_is_edited(self):
        game = self.game("ornament")
        client = self.join(game)
        for _ in range(2):
            self.listing(client, game)
            client.type("#map teach ok")
            client.until("notice", "It is saved as")
            self.expect_room(client, game, 0)
        pack, = self.packs()
        edited = pack.read_text() + "#gag {coughs}\n"
        pack.write_text(edited)
        client.type("#map teach ok")
        client.until("error", "edited by hand")
        self.assertEqual(pack.read_text(), edited)

    def test_a_taught_pack_stays_with_its_world(self):
        game = self.game("plain")
        client = self.join(game)
        self.listing(client, game)
        client.type("#map teach ok")
        client.until("notice", "It is saved as")
        other = self.join(self.game("plain"))
        other.type("#class")
        self.assertNotIn("taught", other.until("notice", "#class diku on")["text"])

    def test_on_the_screen(self):
        game = self.game("ornament")
        game.start()
        terminal = self.terminal(*game.server.address, size=(120, 40))
        terminal.until("Welcome")
        for typed, shown in (("look", "Ways out"), ("#map teach", "title  2  == Mill Lane =="),
                             ("#map teach ok", "The pack reads"), ("north", "up: unexplored"),
                             ("#map here", "You are in Old Well")):
            terminal.type(typed)
            terminal.until(shown)

    def test_the_pack_in_the_manual(self):
        page = (SOURCE / "docs/packs.md").read_text()
        pack = re.search(r"^    #room game mygame\n(    .+\n)+", page, re.MULTILINE)[0]
        self.assertEqual(pack.count("\n"), 10)
        self.file(".config/wend/packs/mygame.wend", pack)
        game = self.game("ornament")
        game.style = Style(game.style.show, "20hp> ")
        client = self.join(game)
        client.type("look")
        self.map_and_walk_back(client, game)
