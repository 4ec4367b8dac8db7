fs = import('fs')

test_env = environment({
  'WEND': wend.full_path(),
  'WEND_SOURCE': meson.project_source_root(),
  'PYTHONDONTWRITEBYTECODE': '1',
  'G_SLICE': 'always-malloc',
  # LeakSanitizer misreads the thread-local block of a module that GIO loads.
  'ASAN_OPTIONS': 'intercept_tls_get_addr=0',
  'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
})

# Each tests/LAYER/meson.build adds to `unit_tests` (C, one program a layer) and `script_tests`
# (Python, against the built program).
script_tests = files('layers_test.py')
foreach row : layer_rows
  foreach name : row
    unit_tests = []
    subdir(name)
    if unit_tests.length() > 0
      program = executable(
        name + '-tests',
        unit_tests + files('support/test.c'),
        dependencies: layer[name],
        build_by_default: false,
      )
      test(name, program, protocol: 'tap', env: test_env, timeout: 600)
    endif
  endforeach
endforeach

foreach script : script_tests
  test(
    fs.stem(script),
    python,
    args: [files('support/tap.py'), script],
    depends: [wend, manual, command_reference],
    protocol: 'tap',
    env: test_env,
    timeout: 600,
  )
endforeach

subdir('bench')
subdir('fuzz')
