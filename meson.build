project(
  'wend',
  'c',
  version: '0.1.0',
  meson_version: '>=0.61',
  default_options: ['c_std=gnu17', 'warning_level=2', 'buildtype=release'],
)

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_GNU_SOURCE',
  cc.get_supported_arguments(
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wmissing-prototypes',
    '-Wwrite-strings',
    '-Wformat=2',
    '-Wno-format-nonliteral',
    '-Wvla',
    '-Wno-missing-field-initializers',
  ),
  language: 'c',
)

expat = dependency('expat', include_type: 'system')
glib = dependency('glib-2.0', version: '>=2.72', include_type: 'system')
gio = dependency('gio-2.0', include_type: 'system')
jansson = dependency('jansson', include_type: 'system')
libtelnet = dependency('libtelnet', include_type: 'system')
libzip = dependency('libzip', include_type: 'system')
lua = dependency('lua5.4', 'lua-5.4', 'lua', version: ['>=5.4', '<5.5'], include_type: 'system')
ncurses = dependency('ncursesw', include_type: 'system')
pcre2 = dependency('libpcre2-8', include_type: 'system')
sqlite = dependency('sqlite3', include_type: 'system')
zlib = dependency('zlib', include_type: 'system')
libm = cc.find_library('m', required: false)

python = find_program('python3')

headers = include_directories('include')

# A layer may include only layers on earlier rows. tests/layers_test.py reads this table.
layer_rows = [
  ['base'],
  ['wire', 'text', 'map'],
  ['match'],
  ['nav'],
  ['session'],
  ['store', 'script', 'net', 'ui', 'demo'],
  ['app'],
]

# Each src/LAYER/meson.build sets `sources`, and `uses`: the layers and libraries that it needs.
layer = {}
foreach row : layer_rows
  foreach name : row
    subdir('src' / name)
    uses += [glib]
    archive = static_library(name, sources, include_directories: headers, dependencies: uses)
    layer += {name: declare_dependency(link_with: archive, include_directories: headers, dependencies: uses)}
  endforeach
endforeach

wend = executable('wend', 'src/app/main.c', dependencies: layer['app'], install: true)

subdir('src/app/install')
subdir('tests')
