sources = files(
  'error.c',
  'suggest.c',
)
uses = []
