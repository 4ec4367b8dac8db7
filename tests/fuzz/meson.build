fuzz_targets = static_library(
  'fuzz-targets',
  files('formats.c', 'libfuzzer.c', 'maze.c', 'session.c', 'targets.c', 'text.c', 'wire.c', '../session/probe.c'),
  dependencies: [layer['app'], zlib],
  build_by_default: false,
)

corpus_test = executable('fuzz-tests', 'corpus_test.c', link_with: fuzz_targets, dependencies: glib,
                         include_directories: headers, build_by_default: false)
test('fuzz', corpus_test, protocol: 'tap', env: test_env, timeout: 600)

if get_option('fuzzer')
  executable('fuzzer', link_whole: fuzz_targets, link_args: '-fsanitize=fuzzer')
endif
