sources = files(
  'database.c',
  'keys.c',
  'migrate.c',
  'repair.c',
  'row.c',
  'schema.c',
  'store.c',
  'tables.c',
  'variables.c',
  'whole.c',
  'writer.c',
)
uses = [layer['map'], gio, sqlite]
