sources += files(
  'answer.c',
  'inspect.c',
  'map_main.c',
  'output.c',
  'query.c',
  'reach.c',
  'request.c',
  'transfer.c',
)
