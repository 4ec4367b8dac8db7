sources = files(
)
uses = [layer['session'], ncurses]
