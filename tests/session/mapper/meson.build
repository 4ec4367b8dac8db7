unit_tests += files(
  'game.c',
  'simulation_test.c',
  'town.c',
)
script_tests += files(
)
