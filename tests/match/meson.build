unit_tests += files(
  'pattern_test.c',
  'set_test.c',
)
