sources = files(
  'files.c',
  'html.c',
  'kept_store.c',
  'log.c',
  'open_world.c',
  'options.c',
  'passwords.c',
  'play.c',
  'play_main.c',
  'recording.c',
  'remembered.c',
  'replay_main.c',
  'report.c',
  'runner.c',
  'shared_maps.c',
  'shipped.c',
  'tape.c',
  'world_commands.c',
  'world_lua.c',
)

# fs.relative_to needs meson 1.3.
installed_data = get_option('prefix') / get_option('datadir') / 'wend'
build_config = configuration_data()
foreach macro, places : {
  'SOURCE_FROM_BUILD': [meson.project_build_root(), meson.project_source_root()],
  'DATA_FROM_BIN': [get_option('prefix') / get_option('bindir'), installed_data],
}
  way = run_command('realpath', '--canonicalize-missing', '--relative-to', places, check: true)
  build_config.set_quoted(macro, way.stdout().strip())
endforeach
build_config.set_quoted('INSTALLED_DATA', installed_data)
build_config.set_quoted('WEND_VERSION', meson.project_version())
configure_file(output: 'build_config.h', configuration: build_config)

uses = [layer['session'], layer['store'], layer['script'], layer['net'], layer['ui'], layer['demo'], gio]
uses += declare_dependency(include_directories: include_directories('.'))
subdir('headless')
subdir('grid')
subdir('map')
subdir('maze')
subdir('demo')
