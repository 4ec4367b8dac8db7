"""The screen, in tmux, against a scripted server."""
import os
import re
import shlex
import signal
import subprocess
from pathlib import Path

from endtoend import WEND, EndToEnd

GA, ECHO_OFF, ECHO_ON = b"\xff\xf9", b"\xff\xfb\x01", b"\xff\xfc\x01"
TOWN = """HMM1.0>UTF8
Info>town|0|
Room>gate|Gate||||e,road,,1|
Room>road|Road||||w,gate,,1;e,inn,,1|
Room>inn|Inn||||w,road,,1|
"""


def input_line(screen):
    return screen.splitlines()[-1]


class Screen(EndToEnd):
    def play(self, *words, size=(80, 24)):
        self.game = self.server()
        self.tty = self.terminal(*self.game.address, *words, size=size)
        self.game.send("Welcome\r\n")
        self.tty.until("Welcome")

    def play_from_a_shell(self, variables=""):
        self.game = self.server()
        self.tty = self.terminal("--version")
        self.tty.until("exit status")
        self.tty.type("clear; %s %s %s %d" % (variables, shlex.quote(WEND), *self.game.address))

    def ask(self, variable):
        return self.tty.tmux("display-message", "-p", variable).strip()

    def process_id(self):
        shell = self.ask("#{pane_pid}")
        return int(Path(f"/proc/{shell}/task/{shell}/children").read_text())

    def assert_restored(self):
        self.assertEqual(self.ask("#{alternate_on} #{keypad_flag} #{cursor_flag}"), "0 0 1")
        modes = subprocess.check_output(["stty", "-a", "-F", self.ask("#{pane_tty}")], text=True).split()
        self.assertLessEqual({"echo", "icanon", "isig"}, set(modes))

    def test_a_command_follows_its_prompt(self):
        self.play()
        for prompt, command in ((b"Name: ", "ada"), (b"HP 9> " + GA, "看")):
            self.game.send(prompt)
            self.tty.until(prompt[:5].decode())
            self.tty.type(command)
            self.game.expect(command + "\r\n")
            self.game.send(f"Heard {command}\r\n")
        self.tty.until("Name: ada\nHeard ada\nHP 9> 看\nHeard 看\n")

    def test_colours_arrive_and_other_escapes_do_not(self):
        self.play()
        self.game.send("\033[31mred\033[38;2;255;135;0morange\033[0m\033]2;owned\a\033[2J end\r\n")
        self.assertIn("Welcome", self.tty.until("redorange end"))
        self.assertRegex(self.tty.screen(colours=True), r"\[31mred\033\[38;5;208morange")
        self.assertNotIn("owned", self.ask("#{pane_title}"))

    def test_true_colour_where_the_terminal_has_it(self):
        self.play_from_a_shell("TERM=screen-256color COLORTERM=truecolor")
        self.game.send("\033[38;2;1;130;203mexact\r\n")
        self.tty.until("exact")
        self.assertIn("38;2;1;130;203mexact", self.tty.screen(colours=True))

    def test_wide_art_lines_up_for_a_gbk_world_until_switched_off(self):
        self.play("--charset", "GBK")
        self.game.send("┌─┐\r\n│★│\r\n".encode("gbk"))
        self.tty.until("┌───┐\n│ ★ │\n")
        self.tty.type("#set wide-art off")
        self.tty.until("┌─┐\n│★│\n")

    def test_editing_keeps_the_cursor_in_place(self):
        self.play()
        self.tty.write("say 你好 all")
        self.tty.press("C-Left", "Left", "BSpace", "F9", "C-S-Up")
        self.tty.until(lambda screen: input_line(screen) == "› say 你 all")
        self.assertEqual(self.ask("#{cursor_x},#{cursor_y}"), "8,23")
        self.tty.press("Enter", "Up", "C-w", "Enter")
        self.game.expect("say 你 all\r\nsay 你")

    def test_a_password_leaves_no_trace(self):
        self.play()
        self.tty.write("ahead")
        self.tty.until("› ahead")
        self.game.send(ECHO_OFF + b"Password: ")
        self.tty.until("hidden input")
        self.tty.write("hunter2")
        self.tty.until("› *******")
        self.tty.press("Escape", "F1", "Enter")
        self.game.expect("hunter2\r\n")
        self.game.send(ECHO_ON + b"\r\nHello\r\n")
        self.tty.until("› ahead")
        self.tty.press("C-c", "Up", "!")
        self.assertNotIn("hunter2", self.tty.until("› !"))
        self.assertNotIn(b"#", self.game.heard)

    def test_a_paste_waits_for_enter(self):
        self.play()
        self.tty.tmux("set-buffer", "one\n#showme two\nthree\n")
        self.tty.tmux("paste-buffer", "-p")
        self.assertEqual(self.tty.until("› one↵#showme two↵three↵").count("one"), 1)
        self.tty.press("Enter")
        self.tty.type("four")
        self.game.expect("one\r\nthree\r\nfour\r\n")

    def test_scrolling_back_keeps_live_text_and_its_place_through_resizes(self):
        self.play()
        self.game.send("".join(f"line {number} of the long story\r\n" for number in range(200)))
        self.tty.until("line 199")
        self.tty.press("PageUp", "PageUp")
        place = re.search(r"line \d+ of the long story\n──", self.tty.until("34 lines below"))[0]
        self.game.send("fresh news\r\n")
        self.assertIn(place, self.tty.until("fresh news"))
        self.tty.resize(10, 3)
        self.tty.until(lambda screen: screen.startswith("line 165"))
        self.tty.resize(120, 40)
        self.assertIn(place, self.tty.until("─" * 90))
        self.tty.press("PageDown", "PageDown")
        self.tty.until(lambda screen: "lines below" not in screen)

    def test_ctrl_c_asks_before_it_drops_the_game(self):
        self.play()
        self.tty.press("C-c")
        self.tty.until("Quit?")
        self.tty.press("C-c", "C-d", "n")
        self.tty.type("still here")
        self.game.expect("still here\r\n")
        self.tty.press("C-d", "y")
        self.assertIn("Welcome", self.tty.until("exit status 0"))
        self.assert_restored()

    def test_a_crash_restores_the_terminal(self):
        self.play()
        os.kill(self.process_id(), signal.SIGABRT)
        self.tty.until("exit status")
        self.assert_restored()

    def test_ctrl_z_gives_the_terminal_back_until_resumed(self):
        self.play_from_a_shell()
        self.game.send("Welcome\r\n")
        self.tty.until("Welcome")
        self.tty.press("C-z")
        self.tty.until("Stopped")
        self.assert_restored()
        self.tty.type("fg")
        self.tty.until("Welcome")
        self.tty.press("a", "Left", "b", "Enter")
        self.game.expect("ba\r\n")

    def test_the_map_follows_a_walk_that_esc_stops(self):
        self.wend("map", "import", self.file("town.hmm", TOWN), "town.db")
        self.play("--map", "town.db", size=(200, 60))
        self.tty.type("#map here gate")
        self.tty.until("@─────□─────□")
        self.tty.type("#walk inn")
        self.game.expect("e\r\n")
        self.assertRegex(self.tty.until("@━━━━━□━━━━━★"), r"★ Inn +2 steps")
        self.tty.press("Escape")
        self.tty.until("Walk stopped")
        self.tty.press("F2")
        self.tty.until(lambda screen: "│" not in screen)
        self.tty.press("F2")
        self.tty.until("│")
        self.tty.resize(40, 12)
        self.tty.until(lambda screen: "│" not in screen and "Walk stopped" in screen)

    def test_a_maze_shows_before_the_player_is_in_it(self):
        self.play()
        self.game.send("●─◎\r\n　　│\r\n●─◎\r\nA wind blows.\r\n".replace("●", "\033[32m●\033[m", 1)
                       .replace("\n●", "\n\033[35m●\033[m"))
        self.assertRegex(self.tty.until("Maze 2×2"), "│ ○     │\n.*├───╴   │\n.*│ ★     │")

    def test_the_game_is_told_the_width_of_the_text(self):
        self.play()
        self.game.send(b"\xff\xfd\x1f")
        self.game.expect(b"\xff\xfa\x1f\0\x50\0\x16")
        self.tty.press("F2")
        self.game.expect(b"\xff\xfa\x1f\0\x34\0\x16")
