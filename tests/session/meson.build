unit_tests += files(
  'context_test.c',
  'files_test.c',
  'keys_test.c',
  'language_test.c',
  'login_test.c',
  'map_edit_test.c',
  'panes_test.c',
  'probe.c',
  'protocol_test.c',
  'receive_test.c',
  'send_test.c',
  'triggers_test.c',
  'walking_test.c',
)
script_tests += files(
)
subdir('mapper')
