sources = files(
  'connection.c',
  'dial.c',
)
uses = [layer['base'], gio]
