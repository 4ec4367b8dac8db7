"""Several worlds in one process, reconnecting, and choosing a world."""
import json
import os

from startup_test import Start

WILL_ECHO, WILL_MCCP, START_MCCP = b"\xff\xfb\x01", b"\xff\xfb\x56", b"\xff\xfa\x56\xff\xf0"


class Worlds(Start):
    def pair(self, *more, options=""):
        """A client with the worlds `ann` and `bob`; `bob` is the one typed to."""
        ann, bob = self.server(), self.server()
        client = self.client(*ann.address, "--name", "ann", *more)
        client.type(f"#session bob 127.0.0.1 {bob.port} {options}", "hello")
        bob.expect("hello\r\n")
        return client, ann, bob

    def remember(self, name, server):
        self.file(f".config/wend/worlds/{name}.ini", f"[world]\nhost=127.0.0.1\nport={server.port}\n")


class Several(Worlds):
    def test_commands_reach_the_world_that_is_named(self):
        client, ann, bob = self.pair()
        client.type("#to ann {one;two}", "#ANN three", "#all four", "#ann", "five", "#session bob", "six",
                    "#all save;#quit")
        ann.expect("save\r\n")
        bob.expect("save\r\n")
        ann.hang_up()
        bob.hang_up()
        self.assertEqual(client.end(), 0)
        self.assertEqual(ann.heard, b"one\r\ntwo\r\nthree\r\nfour\r\nfive\r\nsave\r\n")
        self.assertEqual(bob.heard, b"hello\r\nfour\r\nsix\r\nsave\r\n")

    def test_events_name_their_world_and_the_last_to_close_ends_it(self):
        client, ann, bob = self.pair(options="--charset gbk")
        ann.send("first\r\n")
        self.assertEqual(client.until("line"), {"event": "line", "text": "first", "world": "ann"})
        ann.hang_up()
        bob.send("客店\r\n".encode("gbk"))
        self.assertEqual(client.until("line"), {"event": "line", "text": "客店", "world": "bob"})
        bob.hang_up()
        self.assertEqual(client.end(), 0)

    def test_game_text_stays_data_in_the_other_world(self):
        client, ann, bob = self.pair("-e", "#action {^says (.*)} {#to bob {say %1};#bob %1}")
        ann.send("says #quit;$x {a} %1\r\n")
        bob.expect("say #quit;$x {a} %1\r\n#quit;$x {a} %1\r\n")

    def test_a_loop_between_worlds_is_stopped(self):
        client, ann, bob = self.pair()
        client.type("#to ann {#alias x {#to bob x}}", "#alias x {#to ann x}", "x")
        client.until("error", "nest")

    def test_a_command_outranks_a_world_of_its_name(self):
        first, second = self.server(), self.server()
        client = self.client(*first.address, "--name", "send")
        client.type(f"#session sh 127.0.0.1 {second.port}", "#send here", "#to send {#sh there}")
        second.expect("here\r\nthere\r\n")

    def test_list_and_zap(self):
        client, ann, bob = self.pair(options="--reconnect")
        client.type("#session")
        self.assertRegex(client.until("notice", "ann")["text"], r"  ann .*connected\n\* bob .*connected")
        client.type("bye;#zap", "#session", "back")
        self.assertRegex(client.until("notice", "ann")["text"], r"\* ann .*connected\n  bob .*not open")
        bob.hang_up()
        self.assertIn(b"bye", bob.heard)
        ann.expect("back\r\n")
        client.type("#to bob x", "#zap")
        client.until("error", "no world called 'bob' is open")
        self.assertEqual(client.end(), 0)

    def test_a_world_that_cannot_be_opened_costs_nothing(self):
        ann = self.server()
        client = self.client(*ann.address, "--name", "ann")
        host, port = self.refusing_address()
        for words, message in [(f"bob {host} {port}", "refused"), (f"bob {host} x", "port"),
                               (f"bob {host} {port} --run absent", "absent"), ("bob --help", "--help"),
                               (f"../bob {host} {port}", "cannot name"), ("bob", "no world"),
                               ("ann --tls", "open already")]:
            client.type("#session " + words)
            self.assertEqual(client.until("error", message)["world"], "ann")
        client.type("look")
        ann.expect("look\r\n")
        self.assertEqual(os.listdir(self.home / ".config/wend/worlds"), ["ann.ini"])

    def test_one_map_file_is_one_map(self):
        (self.home / "link").symlink_to(self.home)
        client, ann, bob = self.pair("--map", "town.db", options="--map link/town.db")
        client.type("#map new cellar;#to ann {#map find cellar}")
        self.assertEqual([client.until("notice", "cellar")["world"] for _ in range(2)], ["bob", "ann"])

    def test_the_command_line_takes_several(self):
        ann, other = self.server(), self.server()
        self.remember("ann", ann)
        client = self.client("ann", *other.address, *self.refusing_address(), "-e", "hello")
        client.until("error", "refused")
        for server in ann, other:
            server.expect("hello\r\n")
            server.hang_up()
        self.assertEqual(client.end(), 1)
        self.assertTrue(all("world" in event for event in client.events))

    def test_plain_output_says_where_text_comes_from(self):
        ann, bob = self.server(), self.server()
        self.remember("ann", ann)
        self.remember("bob", bob)
        self.assertEqual(self.wend("ann", "bob", "--headless", "-e", "#showme hi;#quit").stdout,
                         "[ann]\nhi\n[bob]\nhi\n")


class Reconnecting(Worlds):
    def test_parsers_start_afresh_and_the_recording_replays(self):
        server = self.server()
        client = self.client(*server.address, "--reconnect", "--record", "r.jsonl",
                             "-e", "#event connected {login};#event disconnected {stale}")
        server.send(b"one\r\n" + WILL_ECHO + WILL_MCCP + START_MCCP)
        server.hang_up()
        client.until("notice", "again in 1 s")
        server.heard, server.matched = b"", 0
        server.send("two\r\n")
        client.until("line", "two")
        self.assertEqual(client.all("sent")[-1]["text"], "login")
        server.hang_up()
        self.assertEqual(server.heard, b"login\r\n")
        client.until("notice", "again in 2 s")
        client.type("#set reconnect off")
        self.assertEqual(client.end(), 0)
        events = map(json.loads, self.wend("replay", "r.jsonl", "--headless", "--json").stdout.splitlines())
        self.assertEqual([event["text"] for event in events if event["event"] == "line"], ["one", "two"])

    def test_none_after_quit_or_zap(self):
        for command in "#quit", "#zap":
            server = self.server()
            client = self.client(*server.address, "--reconnect", "-e", "#event disconnected {#reconnect}")
            client.type(command)
            self.assertEqual(client.end(), 0)

    def test_a_first_connection_is_not_retried(self):
        self.assertIn("refused", self.fails_cleanly(*self.refusing_address(), "--headless", "--reconnect"))


class Screen(Worlds):
    def test_a_closed_world_stays_readable_and_reconnects(self):
        server = self.server()
        terminal = self.terminal(*server.address)
        server.send("Farewell\r\n")
        server.hang_up()
        self.assertIn("Farewell", terminal.until("#reconnect"))
        terminal.type("#reconnect;myname")
        server.expect("myname\r\n")
        terminal.type("#zap")
        server.hang_up()
        terminal.until(lambda screen: screen.count("connection is closed") == 2)
        terminal.type("#zap")
        terminal.until("exit status 0")

    def test_worlds_open_switch_and_close(self):
        ann, bob = self.server(), self.server()
        terminal = self.terminal(*ann.address, "--name", "ann")
        ann.send("At the inn\r\n")
        terminal.until("At the inn")
        terminal.type(f"#session bob 127.0.0.1 {bob.port}")
        bob.send("In the wood\r\n")
        self.assertNotIn("At the inn", terminal.until("In the wood"))
        terminal.type("#zap")
        bob.hang_up()
        terminal.until("At the inn")
        terminal.type("#quit")
        terminal.until("exit status 0")

    def test_a_world_is_chosen_by_number(self):
        server = self.server()
        self.remember("ann", self.server())
        self.remember("bob", server)
        terminal = self.terminal()
        self.assertRegex(terminal.until("Type a number"), r"2  bob .*\n +0  the practice world")
        terminal.type("7")
        terminal.type("2")
        server.send("In the wood\r\n")
        terminal.until("In the wood")

    def test_the_demo_is_offered(self):
        terminal = self.terminal()
        terminal.until("Type a number")
        terminal.type("0")
        terminal.until("Heronford")
