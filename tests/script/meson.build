unit_tests += files(
  '../session/mapper/scene.c',
  '../session/probe.c',
  'bot.c',
  'numerals_test.c',
  'tasks_test.c',
  'walking_test.c',
  'reference_test.c',
)
script_tests += files('lua_test.py')
