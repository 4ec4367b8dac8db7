sources = files(
  'database.c',
  'keys.c',
  'row.c',
  'schema.c',
  'store.c',
  'tables.c',
  'variables.c',
  'whole.c',
  'writer.c',
)
uses = [layer['map'], gio, sqlite]
