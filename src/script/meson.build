sources = files(
  'engine.c',
  'events.c',
  'explorer.c',
  'faults.c',
  'game.c',
  'grid.c',
  'hooks.c',
  'lattice.c',
  'lines.c',
  'map_context.c',
  'map_planner.c',
  'map_push.c',
  'map_read.c',
  'map_records.c',
  'map_rooms.c',
  'modules.c',
  'nodes.c',
  'numerals.c',
  'reference.c',
  'state.c',
  'tasks.c',
  'values.c',
  'walking.c',
)
uses = [layer['session'], lua, libm]

lua_library = configuration_data()
lua_source = import('fs').read('library.lua')
lua_library.set_quoted('LUA_LIBRARY', lua_source.replace('\\', '\\\\').replace('\n', '\\n'))
configure_file(output: 'lua_library.h', configuration: lua_library)
uses += declare_dependency(include_directories: include_directories('.'))
