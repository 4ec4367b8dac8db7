sources += files(
  'answer.c',
  'inspect.c',
  'map_main.c',
  'output.c',
  'query.c',
  'query_copy.c',
  'reach.c',
  'request.c',
  'transfer.c',
)
