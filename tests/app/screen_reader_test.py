"""Linear output for a screen reader, on a real terminal."""
from endtoend import EndToEnd

ASK_TERMINAL_TYPE = b"\xff\xfa\x18\x01\xff\xf0"
MAZE = "┌─┬─┐\r\n│♚　　│\r\n├─┼　┤\r\n│★　　│\r\n└─┴─┘\r\n"


class ScreenReader(EndToEnd):
    def test_words_without_art_or_colour(self):
        server = self.server()
        terminal = self.terminal(*server.address, "--screen-reader", size=(200, 30))
        server.send("╔════╗\r\n║ \x1b[31mNews\x1b[0m ║\r\n-=-=-=-\r\n===== 山路 - north =====\r\n")
        server.send(MAZE + "Done\r\n")
        screen = terminal.until("Done")
        self.assertEqual([row.rstrip() for row in screen.strip().splitlines()], [
            "News", "山路 - north",
            "A maze, 2 wide and 2 high. You are at 0,0. The exit is at 0,1. "
            "The way there takes 3 steps: 1 e, 1 s, 1 w. #walk maze:exit walks it.", "Done"])
        self.assertNotIn("\x1b", terminal.screen(colours=True))
        terminal.type("#walk maze:exit")
        server.expect("e\r\n")
        terminal.type("#stop")
        terminal.until("Walk stopped")

    def test_a_password_is_hidden(self):
        server = self.server()
        terminal = self.terminal(*server.address, "--screen-reader")
        server.send(b"\xff\xfb\x01Password: \xff\xf9")
        terminal.until("Password:")
        terminal.type("s3cret")
        server.expect("s3cret\r\n")
        server.send(b"\xff\xfc\x01\r\nWelcome\r\n")
        self.assertNotIn("s3cret", terminal.until("Welcome"))

    def test_the_game_is_told_for_as_long_as_the_world_remembers(self):
        server = self.server()
        for options, bits in (["--screen-reader"], 845), ([], 845), (["--no-screen-reader"], 781), ([], 781):
            terminal = self.terminal(*server.address, *options)
            server.send(b"\xff\xfd\x18" + ASK_TERMINAL_TYPE * 3)
            server.expect(f"MTTS {bits}")
            terminal.type("#quit")
            server.hang_up()
            terminal.until("exit status 0")
