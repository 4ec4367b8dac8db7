unit_tests += files(
)
script_tests += files(
)
subdir('formats')
