unit_tests += files(
  'charset_test.c',
  'print_test.c',
  'reader_test.c',
)
