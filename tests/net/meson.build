unit_tests += files(
  'connection_test.c',
  'peer.c',
  'tls_test.c',
)
