unit_tests += files(
  'reader_test.c',
)
script_tests += files(
  'maze_test.py',
)
