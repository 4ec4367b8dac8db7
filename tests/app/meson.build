unit_tests += files(
  '../session/probe.c',
  'week_test.c',
)
script_tests += files(
  'fixtures_test.py',
  'headless_test.py',
  'kept_test.py',
  'limits_test.py',
  'recording_test.py',
  'saved_files_test.py',
  'screen_reader_test.py',
  'startup_test.py',
  'transport_test.py',
  'unattended_test.py',
  'worlds_test.py',
)
subdir('install')
subdir('map')
subdir('demo')
