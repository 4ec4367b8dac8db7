sources = files(
  'extensions.c',
)
uses = [layer['wire'], layer['match'], layer['nav']]
subdir('mapper')
subdir('maze')
