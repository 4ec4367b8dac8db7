sources += files(
  'box.c',
  'columns.c',
  'legend.c',
  'maze.c',
  'node.c',
  'reader.c',
)
