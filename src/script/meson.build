sources = files(
  'game.c',
  'modules.c',
  'reference.c',
  'values.c',
)
uses = [layer['session'], lua, libm]
