unit_tests += files(
  'message_test.c',
  'wire_test.c',
)
