sources = files(
  'database.c',
  'keys.c',
  'row.c',
  'schema.c',
  'store.c',
  'tables.c',
  'whole.c',
  'writer.c',
)
uses = [layer['map'], gio, sqlite]
