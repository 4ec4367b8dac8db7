sources = files(
  'commands.c',
  'feature.c',
  'game.c',
  'hazard.c',
  'labyrinth.c',
  'move.c',
  'outskirts.c',
  'phrases.c',
  'server.c',
  'view.c',
  'ways.c',
  'world.c',
)
uses = [layer['map'], layer['text'], gio, libtelnet]
