script_tests += files(
  'bots_test.py',
  'demo_play_test.py',
  'demo_server_test.py',
  'lua_map_test.py',
  'recipes_test.py',
  'rehearsal_test.py',
  'spaces_test.py',
)
