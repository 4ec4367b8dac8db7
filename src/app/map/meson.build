sources += files(
  'answer.c',
  'export.c',
  'import.c',
  'inspect.c',
  'map_main.c',
  'output.c',
  'progress.c',
  'query.c',
  'query_copy.c',
  'reach.c',
  'request.c',
)
