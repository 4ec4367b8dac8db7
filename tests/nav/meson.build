unit_tests += files(
)
script_tests += files(
  'teach_test.py',
  'tinymux_test.py',
)
subdir('maze')
