sources += files(
  'maze.c',
)
