"""Chat panes, gauges, search, links and selecting, in tmux."""
from endtoend import EndToEnd

STORY = "".join(f"line {number} of the story\r\n" for number in range(300))
WHEEL_UP = "\033[<64;%d;%dM"


class Panes(EndToEnd):
    def play(self, *commands, size=(80, 24)):
        self.game = self.server()
        options = [word for command in commands for word in ("-e", command)]
        self.tty = self.terminal(*self.game.address, *options, size=size)
        self.game.send(STORY)
        self.tty.until("line 299")

    def reports_mouse(self):
        return self.tty.tmux("display-message", "-p", "#{mouse_any_flag}").strip() == "1"

    def test_a_chat_pane_keeps_colours_through_resizes(self):
        self.play(r"#action {^\[chat\] (.*)} {#chat Talk %1}", r"#gag {^\[chat\]}")
        self.game.send("[chat] \033[35mAda\033[m: 你好\r\n" + STORY + "The end\r\n")
        self.tty.until("The end")
        for size, rows in (((80, 24), 3), ((200, 60), 8), ((10, 3), 0), ((120, 40), 5)):
            self.tty.resize(*size)
            top = "\n" * (rows - 1) + "Ada: 你好\n── ↑ Talk " + "─" * (size[0] - 10) + "\n"
            self.tty.until(lambda screen: screen.startswith(top) if rows else "Talk" not in screen)
        self.assertIn("\033[35mAda", self.tty.screen(colours=True))
        self.tty.type("#unchat talk")
        self.tty.until(lambda screen: "Ada" not in screen)

    def test_the_wheel_scrolls_what_lies_under_it(self):
        self.play("#action {^line} {#chat Story}")
        self.tty.write(WHEEL_UP % (5, 2))
        self.assertNotIn("lines below", self.tty.until("line 297 of the story\n── ↑ Story · more below"))
        self.tty.write(WHEEL_UP % (5, 12))
        self.tty.until("lines below")

    def test_search_finds_as_you_type_and_keeps_the_place(self):
        for size in ((80, 24), (200, 60)):
            self.play(size=size)
            self.tty.type("#search")
            self.tty.until("Search:")
            self.tty.write("LINE 12")
            self.tty.until("line 129")
            self.tty.press(*["Up"] * 11)
            self.assertIn("line 12 of", self.tty.until("No older match"))
            self.assertRegex(self.tty.screen(colours=True), r"48;5;208mline 12\033")
            self.tty.write("x")
            self.tty.until("No match")
            self.tty.press("Escape")
            self.assertIn("line 12 of", self.tty.until(lambda screen: "Search:" not in screen))

    def test_ctrl_f_moves_within_the_line_and_searches_at_its_end(self):
        self.play()
        self.tty.press("a", "c", "C-a", "C-f", "b", "C-f", "C-f")
        self.tty.until("Search:")
        self.tty.write("line 20 of")
        self.tty.until("line 20 of the story")
        self.tty.press("Escape")
        self.tty.until(lambda screen: "Search:" not in screen)
        self.tty.press("Enter")
        self.game.expect("abc\r\n")

    def test_alt_keys_switch_worlds_and_each_keeps_its_line(self):
        self.play()
        other = self.server()
        self.tty.type(f"#session other 127.0.0.1 {other.port}")
        other.send("Elsewhere\r\n")
        self.tty.until("Elsewhere")
        self.tty.write("wave")
        for key, text in (("M-1", "line 299"), ("M-n", "Elsewhere"), ("M-n", "line 299"),
                          ("M-p", "Elsewhere"), ("M-1", "line 299")):
            self.tty.press(key)
            self.tty.until(text)
        self.tty.press("M-9", "C-u")
        self.tty.type("nod")
        self.game.expect("nod\r\n")
        self.tty.press("M-2", "Enter")
        other.expect("wave\r\n")
        self.assertNotIn(b"nod", other.heard)

    def test_a_search_does_not_find_its_own_command(self):
        self.play()
        self.tty.type("#search line 20 of")
        self.tty.until("line 20 of the story")

    def test_selecting_frees_the_mouse_and_holds_a_link_whole(self):
        address = "https://example.org/" + "long/" * 30 + "end"
        self.play()
        self.tty.press("F2")
        self.game.send(f"See {address}.\r\n")
        self.tty.until("end.")
        self.tty.type("#select")
        self.assertNotIn("│", self.tty.until("Select with"))
        self.assertIn(address, self.tty.tmux("capture-pane", "-p", "-J"))
        self.assertFalse(self.reports_mouse())
        self.tty.press("Escape")
        self.tty.until("│")
        self.assertTrue(self.reports_mouse())

    def test_the_practice_world_has_gauges(self):
        self.terminal("demo", size=(80, 24)).until("HP 50/50")

    def test_a_world_out_of_view_is_marked_and_knows_its_size(self):
        self.play()
        other = self.server()
        self.tty.type("#session inn %s %d" % other.address)
        other.send("Second world\r\n")
        self.tty.until("Second world")
        self.game.send(b"\xff\xfd\x1fMeanwhile\r\n")
        self.game.expect(b"\xff\xfa\x1f\0\x50\0\x16")
        self.assertNotIn("Meanwhile", self.tty.until("•  2 inn"))
        self.tty.press("M-1")
        self.assertNotIn("•", self.tty.until("Meanwhile"))
        other.accept().close()
        self.tty.until("✗")
        self.tty.press("M-2")
        self.tty.until("2 inn  closed")
