sources += files(
  'context_commands.c',
  'map_commands.c',
  'nav_settings.c',
  'pack_commands.c',
  'picture_settings.c',
  'places.c',
  'walk_commands.c',
  'words.c',
)
