"""Lua in the whole program: files, exit status, stored variables and other worlds."""
import sqlite3
from contextlib import closing

from endtoend import EndToEnd, wait_for


class Bots(EndToEnd):
    def bot(self, code, *words):
        self.game = self.server()
        return self.client(*self.game.address, "--run", self.file("bots/bot.lua", code), *words)

    def test_files_as_people_save_them(self):
        self.file("bots/lib/words.lua", "\ufeffreturn [[你\r\n好]]\r\n")
        client = self.bot("\ufeff#!/usr/bin/env wend\r\nprint(require 'lib.words', wend.number '十二')\r\n")
        self.assertEqual(client.until("notice", "你")["text"], "你\n好 12")

    def test_a_file_that_cannot_start_says_why(self):
        for content, cause in (("\nprint '你好'".encode("gbk"), "bot.lua:2: this is not UTF-8"),
                               ("print 1".encode("utf-16"), "UTF-8"), ("\n\nif", "bot.lua:3:"),
                               ("error 'no'", "bot.lua:1: no")):
            self.file("bot.lua", content)
            done = self.wend(*self.server().address, "--headless", "--run", "bot.lua", status=1)
            self.assertIn(cause, done.stderr)

    def test_a_failing_script_ends_a_headless_bot(self):
        client = self.bot("wend.every(9, print)\nassert(wend.wait('^go (.)')[1] == 'x', 'lost')")
        self.game.send("go y\r\n")
        client.until("error", "bot.lua:2: lost")
        self.assertEqual(client.end(), 1)

    def test_a_failing_trigger_shows_only_in_the_status(self):
        client = self.bot("wend.trigger('a', error) wend.wait('b') wend.send('bye') wend.quit()")
        self.game.send("a\r\nb\r\n")
        self.game.expect("bye")
        self.game.hang_up()
        self.assertEqual(client.end(), 1)

    def test_variables_last_and_a_locked_map_stalls_nothing(self):
        code = """print('was', wend.store.get('job', {})[2], table.concat(wend.store.names(), ','))
                  wend.store.set('gone', 1) wend.wait('^go')
                  wend.store.set('job', {1, '信'}) wend.store.set('gone', nil)
                  wend.sleep(0.5) wend.send('still here')"""
        client = self.bot(code, "--map", "map.db")
        client.until("notice", "was nil")
        with closing(sqlite3.connect(self.home / "map.db", isolation_level=None)) as db:
            def stored():
                return db.execute("SELECT key, value FROM world_variable").fetchall()
            wait_for(lambda: stored() == [("gone", "1")], stored)
            db.execute("BEGIN IMMEDIATE")
            self.game.send("go\r\n")
            self.game.expect("still here")
            self.assertEqual(client.all("error"), [])
            db.execute("ROLLBACK")
            self.game.hang_up()
            self.assertEqual(client.end(), 0)
            self.assertEqual(stored(), [("job", '[1,"信"]')])
        again = self.client(*self.game.address, "--run", "bots/bot.lua", "--map", "map.db")
        self.assertEqual(again.until("notice", "was")["text"], "was 信 job")

    def test_worlds_pass_messages(self):
        healer = self.server()
        self.file("healer.lua", "local m = wend.wait{event = 'message', topic = 'hurt'}\n"
                                "wend.send('heal ' .. m.data.who) wend.tell(m.from, 'healed')")
        client = self.bot("wend.wait('ouch') assert(not wend.tell('nobody', 'x'))\n"
                          "wend.tell(nil, 'hurt', {who = 'bob'})\n"
                          "wend.send('thank ' .. wend.wait{event = 'message'}.from)")
        client.type(f"#session healer 127.0.0.1 {healer.port} --run healer.lua")
        healer.accept()
        self.game.send("ouch\r\n")
        healer.expect("heal bob")
        self.game.expect("thank healer")
