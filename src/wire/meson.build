sources = files(
  'framer.c',
  'identity.c',
  'message.c',
  'wire.c',
)
uses = [layer['base'], libtelnet, zlib, jansson]

configure_file(output: 'client_version.h', configuration: {'WEND_VERSION': '"@0@"'.format(meson.project_version())})
uses += declare_dependency(include_directories: include_directories('.'))
