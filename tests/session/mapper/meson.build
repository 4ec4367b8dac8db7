unit_tests += files(
  'automap_test.c',
  'explore_test.c',
  'game.c',
  'lattice_test.c',
  'live_cases_test.c',
  'scene.c',
  'simulation_test.c',
  'town.c',
  'walker_test.c',
)
script_tests += files(
)
