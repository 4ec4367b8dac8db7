sources = files(
  'charset.c',
  'line.c',
  'print.c',
  'reader.c',
  'sgr.c',
  'width.c',
)
uses = [layer['base']]
