"""A client that maps an endless road, a room for each step."""
import json
import sqlite3
from contextlib import closing

from endtoend import EndToEnd


def room_bytes(number):
    info = json.dumps({"num": number, "name": f"Mile {number}",
                       "exits": {"n": number + 1, "s": number - 1}}).encode()
    return (b"\xff\xfa\xc9Room.Info " + info + b"\xff\xf0" +
            f"Mile {number}\r\nExits: north, south\r\n> ".encode() + b"\xff\xf9")


def query(path, sql):
    with closing(sqlite3.connect(path, timeout=30)) as db:
        return [row[0] for row in db.execute(sql)]


def stored_miles(path):
    return sorted(map(int, query(path, "SELECT game_id FROM room")))


class Mapping(EndToEnd):
    def start(self, path, first_mile):
        server = self.server()
        client = self.client(*server.address, "--map", path, "-e", "#set rate 0")
        server.send(b"\xff\xfb\xc9" + room_bytes(first_mile))
        self.assertEqual(client.until("room")["name"], f"Mile {first_mile}")
        return server, client

    def step(self, server, client, mile):
        client.type("n")
        server.expect("n\r\n")
        server.send(room_bytes(mile))
        room = client.until("room")
        self.assertEqual(room["name"], f"Mile {mile}")
        self.assertIsNotNone(room["key"])
