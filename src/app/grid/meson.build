sources += files(
  'grid_files.c',
  'main.c',
)
