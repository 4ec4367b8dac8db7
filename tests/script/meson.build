unit_tests += files(
  '../session/probe.c',
  'reference_test.c',
)
