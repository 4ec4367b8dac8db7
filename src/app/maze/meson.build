sources += files(
  'main.c',
  'solution.c',
)
