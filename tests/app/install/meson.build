script_tests += files(
  'examples_test.py',
  'package_test.py',
  'reference_test.py',
  'usage_test.py',
)

command_reference = executable(
  'command-reference',
  'command_reference.c',
  dependencies: layer['app'],
  build_by_default: false,
)

run_target(
  'clone-test',
  command: [python, files('../../support/tap.py', 'clone_test.py')],
  env: test_env,
)
