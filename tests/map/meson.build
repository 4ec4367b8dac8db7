unit_tests += files(
  'context_test.c',
  'map_test.c',
  'plan_property_test.c',
  'plan_test.c',
  'sketch.c',
)
script_tests += files(
)
subdir('formats')
subdir('grid')
